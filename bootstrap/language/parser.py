"""spaCy's tagger and parser alone, behind a cache."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from bootstrap.errors import AnchorlineError
from bootstrap.language.cache import Cache
from bootstrap.language.parse import Parse
from bootstrap.language.words import PREFIXED

_UNUSED = ["ner", "lemmatizer", "attribute_ruler", "senter"]
# The fastest batch: smaller ones pay more overhead, and larger ones leave the processor's cache.
BATCH_SENTENCES = 96
# spaCy keeps every string that it sees, so the model is loaded afresh past this many.
MAX_STRINGS = 600_000


class Parser:
    def __init__(self, model: str, cache_folder: Path) -> None:
        self._model = model
        self._cache = Cache(cache_folder, f"{model} 1", Parse)

    def parse(self, sentences: Sequence[str]) -> list[Parse]:
        return self._cache.get(sentences, self.parse_afresh)

    def parse_afresh(self, sentences: list[str]) -> list[Parse]:
        if len(self._nlp.vocab.strings) > MAX_STRINGS:
            del self._nlp
        return [_record(doc) for doc in self._nlp.pipe(sentences, batch_size=BATCH_SENTENCES)]

    @cached_property
    def _nlp(self) -> Any:
        import spacy
        from thinc.api import NumpyOps, set_current_ops

        # NumPy's BLAS is about three times as fast as the BLIS that Thinc bundles.
        set_current_ops(NumpyOps(use_blis=False))
        try:
            nlp: Any = spacy.load(self._model, exclude=_UNUSED)
        except OSError as error:
            raise AnchorlineError(
                f"Cannot load the parser model {self._model!r}: {error} "
                "Set parser_model to an installed spaCy package or a model's folder."
            ) from error
        # Split in three, "co-founded" is parsed as three verbs.
        nlp.tokenizer.token_match = PREFIXED.match
        return nlp


def _record(doc: Any) -> Parse:
    return Parse(
        [token.text for token in doc],
        [token.idx for token in doc],
        [token.tag_ for token in doc],
        [token.dep_ for token in doc],
        [token.head.i for token in doc],
    )
