"""What the two slots of a relation hold."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct, structs

from bootstrap.language.fillers import YEAR, Filler
from bootstrap.language.names import name_key, words_of
from bootstrap.language.surface import GAP, is_inflected_verb
from bootstrap.language.wording import fill
from bootstrap.language.words import lemmas

Shape = Literal["name", "noun", "year", "date", "amount"]

# A shape that fills a slot less often than this is a slip of the parser.
MIN_SHAPE_SHARE = 0.15
_SOME_YEAR = "1950"
_AMOUNT = re.compile(r"\W?\d[\d.,]*(?:%| [a-z ]+)?")


class Slots(Struct, frozen=True):
    x: tuple[Shape, ...]
    y: tuple[Shape, ...]

    @classmethod
    def of(cls, pairs: Iterable[tuple[str, str]]) -> "Slots":
        """The shapes that these examples have."""
        examples = list(pairs)
        return cls(_usual([x for x, _ in examples]), _usual([y for _, y in examples]))

    @property
    def has_terms(self) -> bool:
        return "noun" in self.x + self.y

    @property
    def needs_year(self) -> bool:
        return ("year",) in (self.x, self.y)


def shape_of(text: str) -> Shape:
    if YEAR.fullmatch(text):
        return "year"
    if YEAR.search(text) and len(text.split()) <= 3:
        return "date"
    if _AMOUNT.fullmatch(text):
        return "amount"
    return "noun" if text.split()[-1].islower() else "name"


def typed_filler(text: str, shape: Shape) -> Filler:
    """What a user typed, with the key that it would have in a sentence."""
    if shape == "name":
        return Filler(text, name_key(text), "name", (0, 0))
    words = words_of(text)
    if shape == "noun":
        words[-1:] = lemmas(words[-1], "NOUN")[:1] or words[-1:]
    elif year := YEAR.search(text):
        words = [year[0]]
    return Filler(text, " ".join(words), "date" if shape == "year" else shape, (0, 0))


def fitted(filler: Filler, shapes: tuple[Shape, ...]) -> Filler | None:
    """The filler as a slot shows it: a term in the singular, and a date as its year if need be."""
    if filler.kind == "date" and "date" not in shapes:
        dated = "year" in shapes and YEAR.fullmatch(filler.key)
        return structs.replace(filler, text=filler.key) if dated else None
    if filler.kind not in shapes:
        return None
    if filler.kind == "noun" and len(filler.key.split()) == len(filler.text.split()):
        return structs.replace(filler, text=filler.key) if filler.text.isascii() else filler
    return filler


def as_sentence(wording: str, slots: Slots) -> str:
    """Plain English for the verifier: 'X (born … on Y)' is 'X was born in 1950.'

    No seed fills the slots, as the model may know too much about it.
    """
    words = wording.replace(" (", " was ").replace(")", "").replace(f" {GAP}", "").split()
    slot = "Y" if slots.y == ("year",) else "X" if slots.x == ("year",) else ""
    if slot in words[1:]:
        place = words.index(slot)
        before = words[place - 1]
        kept = [] if before == "on" else [before]
        words[place - 1 : place] = [*kept, "in"] if not kept or is_inflected_verb(before) else kept
    return fill(" ".join(words), *(_SOME_YEAR if name == slot else name for name in "XY"))


def _usual(texts: list[str]) -> tuple[Shape, ...]:
    counts = Counter(shape_of(text) for text in texts if text.strip())
    return tuple(sorted(shape for shape, n in counts.items() if n >= MIN_SHAPE_SHARE * len(texts)))
