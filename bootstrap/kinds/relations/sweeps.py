"""The order in which a source is read for facts, so that a budget ends where they are fewest."""

from collections.abc import Sequence
from math import inf

from more_itertools import interleave_longest
from msgspec import Struct, structs

from bootstrap.backends.base import Clause, Query
from bootstrap.jobs.relations import Sweep
from bootstrap.jobs.sampling import Sample, cut
from bootstrap.jobs.shared import Slice
from bootstrap.jobs.work import Work
from bootstrap.kinds.relations.doubts import Allowance
from bootstrap.language.matching import YEARS, Matcher, Rules, Tier

# Up to about a second's work.
SWEEP_SENTENCES = 700
# A search for marks has many hits, of which few are parsed, so its jobs are larger.
SCAN_SENTENCES = 10_000

_SURE = Tier.NEAR, Tier.WORDED, Tier.WORDLESS


class Stage(Struct, frozen=True):
    """Queries that are read in turns. A rare word is read whole: no common one crowds it out."""

    rules: Rules
    tiers: tuple[Tier, ...]
    samples: list[Sample[Query | None]]
    """Each seeks the sentences of one home."""

    @property
    def only_doubts(self) -> bool:
        return Tier.CUED in self.tiers

    def slices(self) -> list[Slice[Sweep]]:
        return [
            Slice(Sweep(self.rules, self.tiers, each.sought), each.query, each.part, each.parts)
            for each in interleave_longest(*(sample.slices() for sample in self.samples))
        ]

    def hits_after(self, read: int) -> int:
        """About how many sentences are left after so many slices."""
        sizes = {sample.query: sample.hits / sample.parts for sample in self.samples if sample.hits}
        return round(sum(sizes[each.query] for each in self.slices()[read:]))


async def plan(
    rules: Rules, allowance: Allowance, work: Work, about: Sequence[Clause], budget: float
) -> list[Stage]:
    """The sure templates' sentences, the likeliest first if not all can be read, then the cues'."""
    matcher = Matcher(rules)
    queries: dict[Query | None, Query] = {home: home for home in matcher.queries}
    if matcher.cued and allowance.left > 0:
        queries[None] = matcher.cued
    narrowed = {home: Query((*about, *query.clauses)) for home, query in queries.items()}
    samples = await cut(work, narrowed, _size, fetch=budget == inf)
    sure, cued = ([s for s in samples if bool(s.sought) is homed] for homed in (True, False))
    hits = sum(sample.hits for sample in sure)
    rules = structs.replace(
        rules, doubts=allowance.doubts(min(budget, sum(s.hits for s in samples)))
    )
    in_two = hits > budget and rules.relation.signature.names
    tiers = [(Tier.NEAR, Tier.WORDLESS), (Tier.WORDED,)] if in_two else [_SURE]
    return [*(Stage(rules, each, sure) for each in tiers), Stage(rules, (Tier.CUED,), cued)]


def _size(home: Query | None) -> int:
    return SCAN_SENTENCES if home and home.clauses in ((), (YEARS,)) else SWEEP_SENTENCES
