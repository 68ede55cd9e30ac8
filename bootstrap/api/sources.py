"""List, search and delete sources."""

from typing import Any

from msgspec import Struct

from bootstrap.backends.base import Query, SourceInfo
from bootstrap.backends.catalog import open_source, source_names
from bootstrap.errors import AnchorlineError
from bootstrap.language.names import words_of
from bootstrap.settings import load_settings


class Hit(Struct, frozen=True):
    sentence: str
    url: str


def sources(*names: str, **settings: Any) -> list[SourceInfo]:
    """The sources with these names, or all of them."""
    loaded = load_settings(**settings)
    return [open_source(loaded, name).info() for name in names or source_names(loaded)]


def delete_source(name: str, **settings: Any) -> None:
    open_source(load_settings(**settings), name).delete()


def search(name: str, *words: str, limit: int | None = None, **settings: Any) -> list[Hit]:
    """The sentences that hold all the words, each once. With `limit`, a fair sample of them."""
    source = open_source(load_settings(**settings), name)
    terms = [term for word in words for term in word.split() if words_of(term)]
    if not terms:
        raise AnchorlineError(
            f"{' '.join(words)!r} holds no word to search for. Give at least one."
        )
    query = Query.of(*terms)
    sentences = source.sample(query, source.count(query) if limit is None else limit)
    return [Hit(sentence.text, sentence.page.url) for sentence in sentences]
