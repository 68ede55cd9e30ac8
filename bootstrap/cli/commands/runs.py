from typing import Any

import click

from bootstrap.cli.options import emit, format_option, say, setting_options


@click.command()
@click.argument("names", metavar="[RUN]...", nargs=-1)
@click.option("--delete", metavar="RUN", help="Delete this run.")
@format_option
@setting_options()
def runs(
    names: tuple[str, ...], delete: str | None, format_name: str | None, **settings: Any
) -> None:
    """List runs, show those that are named, or delete one."""
    from bootstrap.api.runs import delete_run, runs
    from bootstrap.cli.progress import summarise

    if delete is not None:
        delete_run(delete, **settings)
        return
    found = runs(*names, **settings)
    emit(found, format_name)
    for run in found if names else ():
        summarise(run)
    if not found:
        say("There are no runs yet. Start one with `anchorline learn`.")
