from typing import Any

import click

from bootstrap.cli.options import SERVICE_SETTINGS, emit, format_option, setting_options


@click.command()
@click.argument("verbs", metavar="[VERB1 VERB2]", nargs=-1)
@click.option("--pairs", metavar="FILE", help="A table with two verbs on each row.")
@click.option("--source", help="Count patterns here. Without it, only the verifier is asked.")
@format_option
@setting_options(*SERVICE_SETTINGS)
def relate(verbs: tuple[str, ...], format_name: str | None, **arguments: Any) -> None:
    """Say how two verbs are related, and whether the first entails the second."""
    from bootstrap.api.relate import relate
    from bootstrap.cli.progress import report_pairs

    emit(relate(*verbs, progress=report_pairs, **arguments), format_name)
