from typing import Any

import click

from bootstrap.cli import options
from bootstrap.cli.options import emit, format_option, modality_option, say, setting_options


@click.command()
@click.argument("run")
@click.option("--x", metavar="TEXT", help="Find the Ys of this X.")
@click.option("--y", metavar="TEXT", help="Find the Xs of this Y.")
@click.option("--source", help="Look in this source instead of the run's own.")
@click.option("--seed", default="", help="Use only this seed of a templates run.")
@modality_option
@format_option
@setting_options(*options.SERVICE_SETTINGS, *options.WEB_SETTINGS)
def ask(run: str, format_name: str | None, **arguments: Any) -> None:
    """Fill in the other slot of a run's relation."""
    from bootstrap.api.ask import ask

    answers = ask(run, **arguments)
    emit(answers, format_name)
    if not answers:
        slot = "x" if arguments["x"] else "y"
        say(
            f"No template of {run} has {arguments[slot]!r} as its {slot.upper()}. Try the other "
            "slot, a shorter name, or --modality planned,negated."
        )
