"""Which words resemble each other, in the verifier's input embeddings.

That costs a thousandth of a verdict, and so chooses what is worth one. It is no evidence.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from more_itertools import chunked, unique_everseen

from bootstrap.language.words import FUNCTION_WORDS, content_lemmas, forms, lemmas

CACHED_VECTORS = 10_000
# Tokens are in the order of their frequency. After this many, most are names or typos.
COMMON_TOKENS = 50_000
_ROWS_AT_ONCE = 256
_WORD_STARTS = "▁Ġ"


class Lexicon:
    def __init__(self, tokenizer: Any, embeddings: Any) -> None:
        self._tokenizer, self._table = tokenizer, embeddings
        common = self._table[: len(self._table) // 2]
        total = sum(rows.double().sum(0).numpy() for rows in common.split(_ROWS_AT_ONCE))
        self._centre: Any = total / len(common)
        self._vector = lru_cache(CACHED_VECTORS)(self._embed)

    def resemblance(self, words: Sequence[str], others: Sequence[str]) -> list[list[float]]:
        """The cosine of each word with each of the others."""
        columns = np.stack([self._vector(word) for word in others])
        return [(columns @ self._vector(word)).round(3).tolist() for word in words]

    def neighbours(self, groups: Sequence[Sequence[str]]) -> list[Iterator[str]]:
        """For each group, the lemmas that are most like its words together, likest first."""
        targets = [np.sum(list(map(self._vector, words)), 0, np.float32) for words in groups]
        # A part at a time, as the whole table in float32 would take 100 MB of each worker.
        parts = map(self._directions, chunked(self._vocabulary, _ROWS_AT_ONCE))
        cosines = np.hstack([[rows @ target for target in targets] for rows in parts]).round(4)
        spellings = list(self._vocabulary.values())
        orders = (np.argsort(-row, kind="stable") for row in cosines)
        return [unique_everseen(_lemmas(map(spellings.__getitem__, order))) for order in orders]

    def _directions(self, places: list[int]) -> Any:
        rows = self._table[places].float().numpy() - self._centre.astype(np.float32)
        return rows / np.linalg.norm(rows, axis=1, keepdims=True)

    def _embed(self, word: str) -> Any:
        """The mean over the word's inflections that are whole tokens, or else over its pieces."""
        word = word.rpartition("-")[2]
        spellings = forms(word, "VERB" if word in lemmas(word, "VERB") else "NOUN")
        encode = self._tokenizer.encode
        pieces = [encode(f" {text}", add_special_tokens=False).ids for text in (word, *spellings)]
        ids = sorted({piece[0] for piece in pieces if len(piece) == 1}) or pieces[0] or [0]
        vector = self._table[ids].double().mean(0).numpy() - self._centre
        return vector / np.linalg.norm(vector)

    @cached_property
    def _vocabulary(self) -> dict[int, str]:
        tokens = map(self._tokenizer.id_to_token, range(len(self._table)))
        return {
            place: token[1:]
            for place, token in enumerate(tokens)
            if token and token[0] in _WORD_STARTS and token[1:].isalpha() and token[1:].islower()
            if place < COMMON_TOKENS or content_lemmas(token[1:])
        }


def _lemmas(spellings: Iterator[str]) -> Iterator[str]:
    for word in spellings:
        if len(word) > 2 and word not in FUNCTION_WORDS and not word.endswith("ly"):
            yield (content_lemmas(word) or [word.removesuffix("s")])[0]
