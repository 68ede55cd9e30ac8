from pathlib import Path
from typing import Any

import click

from bootstrap.cli.options import emit, format_option, setting_options


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--name", default="", help="A new name for the run.")
@format_option
@setting_options()
def load(file: Path, name: str, format_name: str | None, **settings: Any) -> None:
    """Add a run from a file that `save` wrote."""
    from bootstrap.api.archive import load

    emit([load(file, name, **settings)], format_name)
