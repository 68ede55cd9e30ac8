from pathlib import Path
from typing import Any

import click

from bootstrap.cli.options import emit, format_option, modality_option, setting_options


@click.command()
@click.argument("run")
@click.option("--what", type=click.Choice(["templates", "anchors"]), default="templates")
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="A file.")
@modality_option
@format_option
@setting_options()
def export(run: str, output: Path | None, format_name: str | None, **options: Any) -> None:
    """Write a run's templates or anchors."""
    from bootstrap.api.export import stream_export

    emit(stream_export(run, **options), format_name, output)
