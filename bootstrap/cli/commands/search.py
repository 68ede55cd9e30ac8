from typing import Any

import click

from bootstrap.cli.options import emit, format_option, say, setting_options


@click.command()
@click.argument("name")
@click.argument("words", metavar="WORD...", nargs=-1, required=True)
@click.option("--limit", type=click.IntRange(1), help="Give a fair sample of this size.")
@format_option
@setting_options()
def search(name: str, words: tuple[str, ...], format_name: str | None, **options: Any) -> None:
    """Show the sentences that hold all the words."""
    from bootstrap.api.sources import search

    hits = search(name, *words, **options)
    emit(hits, format_name)
    if not hits:
        say(f"No sentence in {name} holds all of: {', '.join(words)}. Try fewer words.")
