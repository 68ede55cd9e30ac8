"""Find the statements of a relation, sure and doubtful."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from bootstrap.backends.base import Clause, Query, Source
from bootstrap.documents.records import Sentence
from bootstrap.jobs.relations import EXTRACT, SWEEP, Claimed, Passages, Sweep
from bootstrap.jobs.shared import Slice
from bootstrap.language.matching import Matcher, Rules
from bootstrap.scoring.statements import Statement
from workers.context import Situated, in_passage, in_source, read_in_context
from workers.jobs import handles
from workers.jobs.shared import sentences_in
from workers.tools import Tools

# Longer sentences do not recur by chance on pages about different people.
_MAX_STOCK_CHARACTERS = 50

_matcher: Callable[[Rules], Matcher] = lru_cache(8)(Matcher)


@handles(EXTRACT)
async def extract(tools: Tools, batches: list[Passages]) -> list[Claimed]:
    results = []
    for batch in batches:
        matcher = _matcher(batch.rules)
        situated = (each for passage in batch.passages for each in in_passage(passage))
        worth = [each for each in situated if matcher.tier(each.sentence.text) is not None]
        results.append(_statements(tools, matcher, worth))
    return results


@handles(SWEEP)
async def sweep(tools: Tools, slices: list[Slice[Sweep]]) -> list[Claimed]:
    results = []
    for piece in slices:
        matcher, wanted = _matcher(piece.sought.rules), piece.sought
        tiered = (
            s for s in sentences_in(tools.source, piece) if matcher.tier(s.text) in wanted.tiers
        )
        worth = (s for s in tiered if not wanted.home or matcher.home(s.text) == wanted.home)
        copies = (copy for one in worth for copy in _copies(tools.source, piece.query, one))
        results.append(_statements(tools, matcher, [in_source(tools.source, s) for s in copies]))
    return results


def _statements(tools: Tools, matcher: Matcher, situated: Sequence[Situated]) -> Claimed:
    readings = read_in_context(situated, tools.parser)
    claims = [(reading, claim) for reading in readings for claim in matcher.claims(reading)]
    return Claimed(
        len(situated), [Statement(r.mention(c.join), c.precision, c.promise) for r, c in claims]
    )


def _copies(source: Source, query: Query, sentence: Sentence) -> list[Sentence]:
    """A sample holds "He died in Paris." once, but it states another fact on each page."""
    if len(sentence.text) > _MAX_STOCK_CHARACTERS or not sentence.text.startswith(("He ", "She ")):
        return [sentence]
    found = source.scan(Query((Clause((sentence.text,)), *query.clauses)))
    return [copy for copy in found if copy.hash == sentence.hash]
