"""spaCy's tagger, parser and entity recogniser, behind a cache."""

import re
from collections.abc import Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from more_itertools import chunked, flatten

from bootstrap.errors import AnchorlineError
from bootstrap.language.fillers.technical import familiar
from bootstrap.language.syntax.casing import plain_case
from bootstrap.language.syntax.fragments import fragments, joined
from bootstrap.language.syntax.parse import Parse
from bootstrap.language.words import PREFIXED
from workers.cache import Cache
from workers.models.versions import version_of

if TYPE_CHECKING:  # It loads spaCy, which a run whose parses are cached never needs.
    from workers.models.parser_network import Network

_UNUSED = ["lemmatizer", "attribute_ruler", "senter"]
# The fastest batch: smaller ones pay more overhead, and larger ones leave the processor's cache.
BATCH_SENTENCES = 96
# spaCy keeps every string that it sees, so the model is loaded afresh after this many new ones.
MAX_NEW_STRINGS = 500_000
# The tokenizer remembers how it split this many words. Its default, 10,000, fills in a second.
CACHED_WORDS = 200_000
_ION = r"[A-Z][A-Za-z]{0,2}\d?\+$"
_DASH = r"(?<=\b\d{4})-(?=[A-Z])|(?<=\w)(?:--+|[–—])(?=\w)"
# A participle or an adjective that takes the word before it as its argument.
_PARTICIPLE = r"(?<=[\w).])-(?=(?:[a-z]+(?:ed|ing|dent|ive|ific|tant)|born|built|held|made|run)$)"


class Parser:
    def __init__(self, model: str, cache_folder: Path) -> None:
        self._model = model
        self._caches = {
            entities: Cache(
                cache_folder, f"{version_of(model)} 2{'' if entities else ' bare'}", Parse
            )
            for entities in (True, False)
        }

    def parse(self, sentences: Sequence[str], *, entities: bool = True) -> list[Parse]:
        """Entities have a network of their own, and only fillers need them."""
        return self._caches[entities].get(sentences, partial(self.parse_afresh, entities=entities))

    def parse_afresh(self, sentences: list[str], *, entities: bool = True) -> list[Parse]:
        if self._network.new_strings > MAX_NEW_STRINGS:
            del self._network
        parts = [fragments(plain_case(sentence)) for sentence in sentences]
        # A batch takes as many steps as its longest sentence.
        ordered = sorted({text for group in parts for text, _ in group}, key=lambda t: (len(t), t))
        found = flatten(self._parse_batch(b, entities) for b in chunked(ordered, BATCH_SENTENCES))
        parses = dict(zip(ordered, found, strict=True))
        return [
            joined(sentence, group, [parses[text] for text, _ in group])
            for sentence, group in zip(sentences, parts, strict=True)
        ]

    def _parse_batch(self, texts: list[str], entities: bool) -> list[Parse]:
        written = self._network.tokenise(texts)
        words = [_strings(doc, "ORTH") for doc in written]
        docs = list(map(_familiar, written, words)) if self._network.is_general else written
        self._network.annotate(docs, entities)
        return list(map(_record, words, written, docs))

    @cached_property
    def _network(self) -> "Network":
        import spacy
        from thinc.api import NumpyOps, set_current_ops

        from workers.models.parser_network import Network

        # NumPy's BLAS is about three times as fast as the BLIS that Thinc bundles.
        set_current_ops(NumpyOps(use_blis=False))
        try:
            nlp: Any = spacy.load(self._model, exclude=_UNUSED)
        except OSError as error:
            raise AnchorlineError(
                f"Cannot load the parser model {self._model!r}: {error} "
                "Set parser_model to an installed spaCy package or a model's folder."
            ) from error
        _keep_compounds_whole(nlp)
        nlp.tokenizer.max_cache_size = CACHED_WORDS
        return Network(nlp)


def _keep_compounds_whole(nlp: Any) -> None:
    """Split at each hyphen, "co-founded" is parsed as three verbs, and "COX-2" as a sum."""
    others = [infix for infix in nlp.Defaults.infixes if "--" not in infix]
    nlp.tokenizer.infix_finditer = re.compile("|".join([*others, _DASH, _PARTICIPLE])).finditer
    nlp.tokenizer.token_match = re.compile(f"(?i:{PREFIXED.pattern})|{_ION}").match
    nlp.tokenizer.url_match = None


def _familiar(doc: Any, written: list[str]) -> Any:
    """With a word that the parser knows in place of each term of science."""
    words = familiar(written)
    if words == written:
        return doc
    return type(doc)(doc.vocab, words, doc.to_array("SPACY").astype(bool).tolist())


def _record(words: list[str], written: Any, doc: Any) -> Parse:
    offsets = doc.to_array("HEAD").astype("int64").tolist()
    heads = [i + offset for i, offset in enumerate(offsets)]
    starts, entities = (
        written.to_array("IDX").tolist(),
        [(e.start, e.end, e.label_) for e in doc.ents],
    )
    return Parse(words, starts, _strings(doc, "TAG"), _strings(doc, "DEP"), heads, entities)


def _strings(doc: Any, attribute: str) -> list[str]:
    """Making a document's tokens one by one would take a tenth of its parse."""
    return list(map(doc.vocab.strings.__getitem__, doc.to_array(attribute).tolist()))
