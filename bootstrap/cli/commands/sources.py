from typing import Any

import click

from bootstrap.cli.options import counted, emit, format_option, say, setting_options


@click.command()
@click.argument("names", metavar="[NAME]...", nargs=-1)
@click.option("--delete", metavar="NAME", help="Delete this source. Its runs are kept.")
@click.option("--remove", metavar="URL...", multiple=True, help="Take these out of NAME.")
@format_option
@setting_options()
def sources(
    names: tuple[str, ...],
    delete: str | None,
    remove: tuple[str, ...],
    format_name: str | None,
    **settings: Any,
) -> None:
    """List sources, show those that are named, delete one, or remove documents from one."""
    from bootstrap.api.sources import delete_source, remove_documents, sources

    if remove and (delete is not None or not names):
        raise click.UsageError("Write it like: anchorline sources NAME --remove URL...")
    if delete is not None:
        delete_source(delete, **settings)
    elif remove:
        removed = remove_documents(*names, *remove, **settings)
        say(f"Removed {counted(removed, 'document')} from {names[0]}.")
    elif found := sources(*names, **settings):
        emit(found, format_name)
    else:
        say("There are no sources yet. Create one with `anchorline index NAME PATH`.")
