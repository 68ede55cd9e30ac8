"""What a job is, and the jobs that every kind of run shares. `workers.jobs` carries them out."""

from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from msgspec import Struct

from bootstrap.backends.base import Query
from bootstrap.language.verdict import Verdict

Item = TypeVar("Item")
Result = TypeVar("Result")
Sought = TypeVar("Sought")

QUEUE_NAME = "anchorline"
HASH_SPACE = 2**63


@dataclass(frozen=True)
class JobType(Generic[Item, Result]):
    """A job takes a batch of items and gives one result for each. It is safe to run twice."""

    name: str
    item: type[Item]
    result: type[Result]
    batch: int = 1
    """Items in a job: about a second's work, so that the queue costs little and stays fair."""
    cached: bool = False
    """Whether a worker keeps the results. They must depend only on the item and the source."""


class SourceState(Struct, frozen=True):
    name: str
    version: int


class Order(Struct, frozen=True):
    """The JSON argument of every RQ job."""

    source: SourceState | None
    items: list[Any]
    reply_to: str


class Reply(Struct, frozen=True):
    job_id: str
    results: list[Any] = []
    error: str = ""
    status: int = 0
    """That of an `AnchorlineError`, which ends the run. Zero if an item is to blame."""


class Slice(Struct, Generic[Sought], frozen=True):
    """One of `parts` equal ranges of hashes, and so a fair sample of a query's sentences."""

    sought: Sought
    """What the job looks for in those sentences, such as a pattern."""
    query: Query
    part: int
    parts: int

    @property
    def bounds(self) -> tuple[int, int]:
        """Hashes above the first number, up to and with the second."""
        width = -(-HASH_SPACE // self.parts)
        return self.part * width - 1, (self.part + 1) * width - 1


class Comparison(Struct, frozen=True):
    words: list[str]
    others: list[str]


PATTERN = JobType("pattern", str, str, batch=50)
"""From a written template to its pattern, or to nothing if it has none."""
COUNT = JobType("count", Query, int, batch=200, cached=True)
VERIFY = JobType("verify", tuple[str, str], Verdict, batch=96)
"""From a premise and a hypothesis to a verdict."""
RESEMBLE = JobType("resemble", Comparison, list[list[float]], batch=100, cached=True)
LIKEST = JobType("likest", tuple[tuple[str, ...], int], list[str], batch=100, cached=True)
"""From some words, and a limit, to the lemmas that most resemble them."""
