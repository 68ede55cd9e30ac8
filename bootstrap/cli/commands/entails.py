from typing import Any

import click

from bootstrap.cli.options import SERVICE_SETTINGS, emit, format_option, setting_options


@click.command()
@click.argument("pair", metavar="[PREMISE HYPOTHESIS]", nargs=-1)
@click.option(
    "--pairs", metavar="FILE", help="A table with a premise and a hypothesis on each row."
)
@click.option("--source", help="Add this source's evidence to the verifier's.")
@format_option
@setting_options(*SERVICE_SETTINGS)
def entails(pair: tuple[str, ...], format_name: str | None, **arguments: Any) -> None:
    """Say whether one template entails another."""
    from bootstrap.api.entails import entails
    from bootstrap.cli.progress import report_pairs

    emit(entails(*pair, progress=report_pairs, **arguments), format_name)
