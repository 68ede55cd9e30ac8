from typing import Any

import click

from bootstrap.cli import options
from bootstrap.cli.options import emit, format_option, modality_option, say, setting_options


@click.command()
@click.argument("run")
@click.argument("paths", metavar="[PATH]...", nargs=-1)
@click.option("--source", help="Read this whole source instead of files.")
@click.option("--seed", default="", help="Use only this seed of a templates run.")
@click.option("--text-field", help="The field or column that holds the text.")
@modality_option
@format_option
@setting_options(*options.SERVICE_SETTINGS, *options.WEB_SETTINGS)
def apply(run: str, paths: tuple[str, ...], format_name: str | None, **arguments: Any) -> None:
    """Extract facts from new text with a run's templates."""
    from bootstrap.api.apply import apply

    facts = apply(run, *paths, remark=say, **arguments)
    emit(facts, format_name)
    if not facts:
        say(
            f"No template of {run} finds a fact here. `anchorline export {run}` lists them, and "
            "--modality planned,negated also gives what is not asserted."
        )
