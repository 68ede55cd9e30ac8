from typing import Any

import click

from bootstrap.cli.options import SERVICE_SETTINGS, emit, format_option, setting_options


@click.command()
@click.argument("template")
@click.option("--source", required=True, help="The source to search.")
@click.option("--limit", type=int, default=20, show_default=True, help="The most to give.")
@format_option
@setting_options(*SERVICE_SETTINGS)
def similar(template: str, format_name: str | None, **arguments: Any) -> None:
    """Find what takes the same arguments as a verb, or as a template such as 'X solves Y'."""
    from bootstrap.api.similar import similar

    emit(similar(template, **arguments), format_name)
