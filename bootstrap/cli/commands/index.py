import sys
from typing import Any

import click

from bootstrap.cli.options import WEB_SETTINGS, counted, emit, format_option, say, setting_options


@click.command()
@click.argument("name")
@click.argument("paths", metavar="PATH_OR_URL...", nargs=-1, required=True)
@click.option("--text-field", help="The field or column that holds the text. Default: text.")
@click.option("--selector", help="A CSS selector for the text of HTML pages.")
@click.option("--keep", metavar="FIELD", multiple=True, help="Store this field with each document.")
@click.option("--replace", is_flag=True, help="Replace the earlier documents at the same URLs.")
@format_option
@setting_options(*WEB_SETTINGS)
def index(name: str, paths: tuple[str, ...], format_name: str | None, **options: Any) -> None:
    """Create or extend a source from files, folders, globs or URLs."""
    from bootstrap.api.index import index
    from bootstrap.documents.raw import describe_drops

    report = index(name, *paths, progress=True, **options)
    documents = counted(report.documents, "document")
    say(f"Added {documents} and {counted(report.sentences, 'sentence')} to {name}.")
    for line in describe_drops(report.drops, report.examples):
        say(f"Left out: {line}")
    if report.replaced:
        say(f"Removed {counted(report.replaced, 'earlier document')} at the same URLs.")
    for note in report.notes:
        say(note)
    if format_name or not sys.stdout.isatty():
        emit([report], format_name)
