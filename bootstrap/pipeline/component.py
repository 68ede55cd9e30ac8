"""Sets `doc._.relations` from the pipeline's own parse, with no service and no verifier."""

from collections.abc import Iterator
from contextlib import closing
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace
from spacy.language import Language
from spacy.tokens import Doc, Span

from bootstrap.errors import AnchorlineError, check_format
from bootstrap.kinds.relations.extractor import Extractor
from bootstrap.language.matching import Matcher
from bootstrap.language.reading import Mention, Reading
from bootstrap.pipeline.document import Document
from bootstrap.questions.extraction import extractors
from bootstrap.records import Detail, Modality, Seed
from bootstrap.scoring.statements import Statement, questions, settled
from bootstrap.settings import Settings
from bootstrap.store.archive import load_archive
from bootstrap.store.runs import Store

FORMAT_VERSION = 1
_KEY, _FILE = "anchorline", "relations.json"
_ANNOTATORS = frozenset(
    "curated_transformer entity_ruler ner parser tagger tok2vec transformer".split()
)


class Relation(NamedTuple):
    """One statement. Each span has its filler's type as its label."""

    x: Span
    y: Span
    template: str
    score: float
    modality: Modality
    seed: Seed
    x_type: str
    y_type: str
    x_name: str
    """As `apply` gives it, with an abbreviation spelled out or a term in the singular."""
    y_name: str
    z: str | None
    details: tuple[Detail, ...]


class _Stamp(msgspec.Struct):
    version: int


class _Saved(_Stamp):
    relations: list[Extractor]


class Component:
    def __init__(self, nlp: Language, run: str, seed: str) -> None:
        """A pipeline that is loaded from disk brings its rules, so the run's file may be gone."""
        self._nlp, self._run, self._seed = nlp, run, seed
        if Path(run).is_file():
            self.relations = _saved_run(run, seed)
        _register()

    @cached_property
    def relations(self) -> list[Extractor]:
        return _saved_run(self._run, self._seed)

    @cached_property
    def _matchers(self) -> list[tuple[Extractor, Matcher]]:
        return [
            (relation, Matcher(replace(relation.rules, doubts="none")))
            for relation in self.relations
        ]

    def __call__(self, doc: Doc) -> Doc:
        if len(doc) and not (doc.has_annotation("DEP") and doc.has_annotation("TAG")):
            raise AnchorlineError(
                "The text has no parse. Add anchorline after a pipeline's tagger and parser."
            )
        _register()  # A process of `nlp.pipe` may have got this object by pickle.
        # Plain values, so that the document can still be saved and sent between processes.
        found = [*doc.user_data.get(_KEY, ()), *self._found(Document(doc, self._annotate))]
        doc.user_data[_KEY] = list(dict.fromkeys(found))
        return doc

    def _annotate(self, doc: Doc) -> Doc:
        for name, part in self._nlp.pipeline:
            if self._nlp.get_pipe_meta(name).factory in _ANNOTATORS:
                doc = part(doc)
        return doc

    def _found(self, document: Document) -> Iterator[bytes]:
        for place, text in enumerate(document.texts):
            for relation, matcher in self._matchers:
                if matcher.tier(text) is None:
                    continue
                for mention in relation.narrowing.apply(_sure(matcher, document.reading(place))):
                    for fact in relation.facts([mention]):
                        spans = [document.bounds(place, f) for f in (mention.x, mention.y)]
                        said = mention.evidence.template, fact.score, fact.modality, fact.seed
                        fillers = fact.x_type, fact.y_type, fact.x, fact.y, fact.z
                        yield msgspec.json.encode((spans, (*said, *fillers), fact.details))

    def to_bytes(self, **options: Any) -> bytes:
        return msgspec.json.encode(_Saved(FORMAT_VERSION, self.relations))

    def from_bytes(self, data: bytes, **options: Any) -> "Component":
        check_format("The pipeline", msgspec.json.decode(data, type=_Stamp).version, FORMAT_VERSION)
        self.relations = msgspec.json.decode(data, type=_Saved).relations
        vars(self).pop("_matchers", None)
        return self

    def to_disk(self, path: str | Path, **options: Any) -> None:
        Path(path).mkdir(exist_ok=True)
        Path(path, _FILE).write_bytes(self.to_bytes())

    def from_disk(self, path: str | Path, **options: Any) -> "Component":
        return self.from_bytes(Path(path, _FILE).read_bytes())


def _sure(matcher: Matcher, reading: Reading) -> Iterator[Mention]:
    """The statements that need no verdict."""
    for claim in matcher.claims(reading):
        statement = Statement(reading.mention(claim.join), claim.precision)
        if not questions(statement, matcher.relation):
            yield from filter(None, [settled(statement, matcher.relation)])


def _saved_run(path: str, seed: str) -> list[Extractor]:
    if not Path(path).is_file():
        raise AnchorlineError(
            f"There is no saved run at {path!r}. Write one with `anchorline save RUN FILE`, "
            'and give it as config={"run": FILE}.'
        )
    with TemporaryDirectory() as home:
        run = load_archive(settings := Settings(home=home), Path(path))
        with closing(Store(settings)) as store:
            return extractors(store, run, seed)


def _register() -> None:
    if not Doc.has_extension("relations"):
        Doc.set_extension("relations", getter=relations_of)


def relations_of(doc: Doc) -> list[Relation]:
    found = []
    for (x, y), values, details in map(msgspec.json.decode, doc.user_data.get(_KEY, ())):
        plain = Relation._make((x, y, *values, msgspec.convert(details, tuple[Detail, ...])))
        x, y = Span(doc, x[0], x[1], plain.x_type), Span(doc, y[0], y[1], plain.y_type)
        found.append(plain._replace(x=x, y=y, seed=tuple(plain.seed)))
    return found
