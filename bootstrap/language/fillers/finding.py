"""Cut a sentence into phrases, surest kind first, and make each one node of the tree."""

from bisect import bisect_left
from collections.abc import Sequence

from bootstrap.language.fillers.filler import Filler, Kind, filler_of
from bootstrap.language.fillers.name_spans import name_spans, quoted_titles
from bootstrap.language.fillers.name_types import type_of_name
from bootstrap.language.fillers.names import LEGAL_FORMS
from bootstrap.language.fillers.quantities import quantities
from bootstrap.language.fillers.technical import retag
from bootstrap.language.fillers.term_spans import term_spans
from bootstrap.language.fillers.types import LABELS, type_of_label
from bootstrap.language.syntax.parse import Token, gather, topmost

# These name nothing when they stand alone.
_NO_FILLERS = LEGAL_FORMS - {"company", "corporation"} | {"thing", "things"}


def find_phrases(text: str, tokens: list[Token]) -> dict[Token, Filler]:
    """Each phrase, by the token that stands for it."""
    claims = _Claims(text, tokens)
    claims.claim_all()
    return claims.phrases


def filler_at(text: str, span: tuple[int, int], kind: Kind, type: str = "") -> Filler:
    start, end = span
    # The tokeniser parts "LTB(4)" from its last bracket.
    end += text.startswith(")", end) and text.count("(", start, end) > text.count(")", start, end)
    end -= kind == "term" and end == len(text) and text.endswith(".")
    return filler_of(text[start:end], kind, (start, end), type)


class _Claims:
    """A token belongs to the first phrase that claims it."""

    def __init__(self, text: str, tokens: list[Token]) -> None:
        self._text, self._tokens = text, tokens
        self._starts = [token.start for token in tokens]
        self._free = [True] * len(tokens)
        self.phrases: dict[Token, Filler] = {}

    def claim_all(self) -> None:
        text, tokens = self._text, self._tokens
        for span in quoted_titles(text) if '"' in text or "“" in text else ():
            self._claim(self._between(*span), "name", "work")
        for first, end, label in dict.fromkeys(token.entity for token in tokens if token.entity):
            if label not in LABELS:
                self._claim(tokens[first:end], "term", type_of_label(label))
        for span, kind in quantities(text):
            self._claim(self._between(*span), kind)
        retag(tokens)
        for name in list(name_spans(tokens, self._free)):
            self._claim(name, "name", type_of_name(name))
        for term, head in list(term_spans(tokens, self._free)):
            self._claim(term, "term", head=head)
        for token in tokens:
            if token.tag == "CD" and token.dep in ("dobj", "pobj") and token.word[0].isdigit():
                self._claim([token], "amount")

    def _between(self, start: int, end: int) -> Sequence[Token]:
        return self._tokens[bisect_left(self._starts, start) : bisect_left(self._starts, end)]

    def _claim(
        self, phrase: Sequence[Token], kind: Kind, type: str = "", head: Token | None = None
    ) -> None:
        if not phrase or not all(self._free[phrase[0].i : phrase[-1].i + 1]):
            return
        self._free[phrase[0].i : phrase[-1].i + 1] = [False] * len(phrase)
        head = head or topmost(phrase)
        gather(phrase, head)
        if kind != "term" or not head.is_common_noun:
            head.tag = {"name": "NNP", "term": "NN"}.get(kind, "CD")
        filler = filler_at(self._text, (phrase[0].start, phrase[-1].end), kind, type)
        if filler.key and filler.key not in _NO_FILLERS:
            self.phrases[head] = filler
