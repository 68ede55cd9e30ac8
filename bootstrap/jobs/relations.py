"""The jobs that read sentences for the mentions of a relation."""

from msgspec import Struct

from bootstrap.backends.base import Query
from bootstrap.documents.records import Sentence
from bootstrap.jobs.shared import JobType, Slice
from bootstrap.language.fillers.filler import Filler
from bootstrap.language.matching import Rules, Tier
from bootstrap.language.reading import Mention
from bootstrap.language.signature import Signature
from bootstrap.scoring.statements import Statement


class Matches(Struct, frozen=True):
    parsed: int
    mentions: list[Mention]
    hits: int = 0
    """For an anchor, the sentences that hold both of its fillers."""


class Claimed(Struct, frozen=True):
    parsed: int
    statements: list[Statement]


class Focus(Struct, frozen=True):
    """The mentions between typical fillers: of one pattern, around one word, or else all."""

    signature: Signature
    pattern: str = ""
    word: str = ""
    limit: int | None = None
    """The most sentences to parse. Those that are likeliest to have a mention are chosen."""
    loose: bool = False
    """Whether any surface pattern is wanted where there is no frame."""


class AnchorQuery(Struct, frozen=True):
    x: Filler
    y: Filler
    limit: int
    """The most sentences to parse."""
    loose: bool = False


class Trial(Struct, frozen=True):
    """What does one template put beside each of these Xs?"""

    focus: Focus
    xs: tuple[Filler, ...]


class Passage(Struct, frozen=True):
    """Consecutive sentences of one document."""

    sentences: list[Sentence]
    before: list[Sentence] = []
    """Those just before them, in which a pronoun may have its antecedent."""
    abbreviations: dict[str, str] = {}


class Passages(Struct, frozen=True):
    passages: list[Passage]
    rules: Rules


class Sweep(Struct, frozen=True):
    rules: Rules
    tiers: tuple[Tier, ...]
    home: Query | None = None
    """Only the sentences of these tiers and this home are read, so no two sweeps read the same."""


class Interpretation(Struct, frozen=True):
    pattern: str
    wording: str
    """Without a Z."""
    third: str = ""
    """The role of its Z."""


INTERPRET = JobType("interpret", str, Interpretation, batch=50)
"""From a clean phrase."""
RESPELL = JobType("respell", tuple[str, str], tuple[str, str], batch=20, cached=True)
"""From a typed pair to the same in the source's letter case."""
MATCH = JobType("match", Slice[Focus], Matches, batch=6, cached=True)
EXPLORE = JobType("explore", AnchorQuery, Matches, batch=100, cached=True)
TRY = JobType("try", Trial, Matches, batch=5, cached=True)
SWEEP = JobType("sweep", Slice[Sweep], Claimed, cached=True)
EXTRACT = JobType("extract", Passages, Claimed)
