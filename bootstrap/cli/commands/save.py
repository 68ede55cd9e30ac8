from pathlib import Path
from typing import Any

import click

from bootstrap.cli.options import say, setting_options


@click.command()
@click.argument("run")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@setting_options()
def save(run: str, file: Path, **settings: Any) -> None:
    """Write a whole run to one file, for `load` on another machine."""
    from bootstrap.api.archive import save

    save(run, file, **settings)
    say(f"Saved {run} to {file}.")
