"""Find the sentences that could join a pair, and choose the ones worth parsing."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Generic, TypeVar

from bootstrap.backends.base import Clause
from bootstrap.documents.records import Sentence
from bootstrap.documents.subject import subject_name
from bootstrap.language.fillers import Filler
from bootstrap.language.names import name_key, same_name, words_of
from bootstrap.language.words import inflect, lemmas

_PRONOUNS = {"he": ("he", "his", "him"), "she": ("she", "her"), "it": ("it", "its")}
_ALL_PRONOUNS = tuple(word for words in _PRONOUNS.values() for word in words)
_CACHED_FILLERS = 10_000

Value = TypeVar("Value")


class FillerIndex(Generic[Value]):
    """Looks a filler up under any variant of its name."""

    def __init__(self, values: Mapping[Filler, Value]) -> None:
        self._by_word: dict[str, list[tuple[str, Value]]] = {}
        for filler, value in values.items():
            for word in _edges(filler):
                self._by_word.setdefault(word, []).append((filler.key, value))

    def find(self, filler: Filler) -> Value | None:
        near = (entry for word in _edges(filler) for entry in self._by_word.get(word, ()))
        return next((value for key, value in near if filler.means(key)), None)


def _edges(filler: Filler) -> list[str]:
    words = filler.key.split()
    return list(dict.fromkeys(words[-1:] + words[:1]))


@lru_cache(_CACHED_FILLERS)
def spellings_of(filler: Filler) -> tuple[str, ...]:
    """A term and its plural, or a name and the word that it is shortened to."""
    *start, last = filler.key.split() or [""]
    if filler.kind == "noun":
        return tuple(dict.fromkeys([filler.key, " ".join([*start, inflect(last, "NNS")])]))
    if filler.kind != "name" or not start or "of" in start:
        return (filler.key,)
    # A surname, or the word that is not ordinary in a name such as "Pelham Freight".
    short = next((word for word in (last, start[0]) if _is_distinctive(word)), None)
    return (short,) if short else (filler.key,)


def _is_distinctive(word: str) -> bool:
    return len(word) > 3 and word.isalpha() and not lemmas(word, "NOUN") + lemmas(word, "ADJ")


def clause_for(filler: Filler) -> Clause:
    """A name can also be the subject of the page, and a pronoun in the sentence.

    A name of one word, such as "France", is in too many titles for that to be quick.
    """
    if filler.kind != "name" or " " not in filler.key:
        return Clause(spellings_of(filler))
    return Clause(spellings_of(filler), title=filler.key, stand_ins=_ALL_PRONOUNS)


def words_between(sentence: Sentence, x: Filler, y: Filler) -> list[str] | None:
    """The fewest words that lie between the two. None if either is missing."""
    words = words_of(sentence.text)
    gaps = [
        words[min(one[1], other[1]) : max(one[0], other[0])]
        for one in places_of(x, sentence, words)
        for other in places_of(y, sentence, words)
        if one[1] <= other[0] or other[1] <= one[0]
    ]
    return min(gaps, key=len, default=None)


def places_of(filler: Filler, sentence: Sentence, words: Sequence[str]) -> list[tuple[int, int]]:
    spellings, page = [filler.key, *spellings_of(filler)], sentence.page
    if page.stand_ins and same_name(name_key(subject_name(page.title)), filler.key):
        spellings += _PRONOUNS[page.stand_ins[0]]
    places = []
    for spelling in map(str.split, dict.fromkeys(spellings)):
        if spelling and spelling[0] in words:
            starts, size = [i for i, word in enumerate(words) if word == spelling[0]], len(spelling)
            places += [(i, i + size) for i in starts if words[i : i + size] == spelling]
    return places
