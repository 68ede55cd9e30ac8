"""What a job function works with. The models stay loaded from job to job."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from more_itertools import flatten
from redis import Redis

from bootstrap.backends.base import Source
from bootstrap.backends.catalog import open_source
from bootstrap.documents.records import Sentence
from bootstrap.errors import AnchorlineError
from bootstrap.hosting import provision
from bootstrap.jobs.shared import SourceState
from bootstrap.language.reading import Reading
from bootstrap.settings import Settings
from workers.frequencies import Frequencies
from workers.models.parser import Parser
from workers.models.verifier import Verifier
from workers.results import Results

_frequencies: Callable[..., Frequencies] = lru_cache(1)(Frequencies)


@dataclass
class Tools:
    settings: Settings
    redis: Redis
    state: SourceState | None = None
    """That of the job in hand."""
    _opened: tuple[SourceState, Source] | None = None

    @property
    def source(self) -> Source:
        assert self.state is not None
        if self._opened is None or self._opened[0] != self.state:
            source = open_source(self.settings, self.state.name)
            self._opened = self.state, source.at(self.state.version)
        return self._opened[1]

    @property
    def frequencies(self) -> Frequencies:
        return _frequencies(self.source)

    @cached_property
    def parser(self) -> Parser:
        model = provision.parser_model(self.settings.parser_model)
        return Parser(model, self.settings.path("cache"))

    @cached_property
    def verifier(self) -> Verifier:
        if self.settings.verifier == "none":
            raise AnchorlineError("This needs a verifier, and verifier is `none`. Name a model.")
        return Verifier(self.settings.verifier, self.settings.path("cache"))

    @cached_property
    def results(self) -> Results:
        return Results(self.settings)

    def readings(
        self, groups: Sequence[Sequence[Sentence]], *, entities: bool = True
    ) -> list[list[Reading]]:
        """`read` for each group. The parser is quicker on one large batch than on many small."""
        read = {r.sentence: r for r in self.read(list(flatten(groups)), entities=entities)}
        return [[read[sentence] for sentence in group] for group in groups]

    def read(self, sentences: Sequence[Sentence], *, entities: bool = True) -> list[Reading]:
        parses = self.parser.parse([sentence.text for sentence in sentences], entities=entities)
        return list(map(Reading, sentences, parses))
