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
# The tokenizer remembers how it split this many words. Its default, 10,000, fills in a second.
CACHED_WORDS = 200_000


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
        nlp.tokenizer.max_cache_size = CACHED_WORDS
        tok2vec = dict(nlp.pipeline).get("tok2vec")
        if tok2vec and tok2vec.model.has_ref("embed"):
            _embed_each_word_once(tok2vec.model.get_ref("embed"))
        return nlp


def _embed_each_word_once(embedding: Any) -> None:
    """Hash embeddings ignore context, and most words of a batch are repeats."""
    from thinc.api import Model, Ragged, chain

    def forward(model: Any, words: Any, is_train: bool) -> tuple[Any, None]:
        places: dict[tuple[int, ...], int] = {}
        rows = [places.setdefault(row, len(places)) for row in map(tuple, words.data.tolist())]
        distinct = model.ops.asarray(list(places), dtype="uint64")
        vectors = model.layers[0].predict(Ragged(distinct, model.ops.asarray1i([len(places)])))
        return Ragged(vectors.data[rows], words.lengths), None

    if [layer.name for layer in embedding.layers[:2]] == ["extract_features", "list2ragged"]:
        embedding.layers[2:-1] = [Model("once", forward, layers=[chain(*embedding.layers[2:-1])])]


def _record(doc: Any) -> Parse:
    columns = doc.to_array(["ORTH", "TAG", "DEP", "IDX", "HEAD"]).T
    words, tags, deps = ([doc.vocab.strings[key] for key in keys] for keys in columns[:3].tolist())
    starts, offsets = columns[3:].astype("int64").tolist()
    return Parse(words, starts, tags, deps, [i + offset for i, offset in enumerate(offsets)])
