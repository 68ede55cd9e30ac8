from typing import Any

import click

from bootstrap.cli.options import emit, format_option, say, setting_options


@click.command()
@click.argument("names", metavar="[NAME]...", nargs=-1)
@click.option("--delete", metavar="NAME", help="Delete this source. Its runs are kept.")
@format_option
@setting_options()
def sources(
    names: tuple[str, ...], delete: str | None, format_name: str | None, **settings: Any
) -> None:
    """List sources, show those that are named, or delete one."""
    from bootstrap.api.sources import delete_source, sources

    if delete is not None:
        delete_source(delete, **settings)
    elif found := sources(*names, **settings):
        emit(found, format_name)
    else:
        say("There are no sources yet. Create one with `anchorline index NAME PATH`.")
