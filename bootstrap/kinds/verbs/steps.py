"""The reading that a `verbs` round does: templates to pairs, and pairs to templates."""

from collections.abc import Mapping, Sequence

from bootstrap.backends.base import Query
from bootstrap.jobs.sampling import Sample, cut
from bootstrap.jobs.shared import VERIFY
from bootstrap.jobs.verbs import CONNECT, MEET, PairSample
from bootstrap.jobs.work import Work
from bootstrap.kinds.kind import CurrentRound
from bootstrap.kinds.verbs.state import Finder, VerbPair, VerbState, pair_key, verbs_in
from bootstrap.language.verbs.connectors import connector_query
from bootstrap.language.verbs.forms import verb_clause
from bootstrap.language.verbs.prompts import plain_prompt
from bootstrap.scoring.verb_similarity import heaviest

# In each round: the templates that find pairs, and the sentences parsed for them together.
FINDERS = 6
FINDER_SENTENCES = 7_000
# A template such as "X or Y" is read in many slices, as few of its sentences need a parse. Each
# slice costs a search through all of them, so smaller ones would cost more than their parse.
SLICE_SENTENCES = 3_000
MAX_SLICES = 24
# The sentences parsed for each pair that is queried.
PAIR_SENTENCES = 50
SEED_SENTENCES = 200


async def find_pairs(state: VerbState, templates: Mapping[str, float], this: CurrentRound) -> None:
    """Read on in the best templates' sentences. The better a template, the larger its share."""
    this.work.phase("finding pairs")
    unread = {p: score for p, score in templates.items() if not state.has_read(p)}
    patterns = heaviest(unread, FINDERS)
    new = {p: connector_query(p) for p in patterns if p not in state.finders}
    for sample in await cut(this.work, new, SLICE_SENTENCES, fetch=False):
        state.finders[sample.sought] = Finder(sample.parts)
    # One slice shows how much of a template's text needs a parse.
    await _read(state, dict.fromkeys(new, 1), this)
    quota = min(FINDER_SENTENCES, this.sentences_left // 2)
    total, more = sum(templates[pattern] ** 2 for pattern in patterns), {}
    for pattern in patterns:
        finder, share = state.finders[pattern], templates[pattern] ** 2 / total
        more[pattern] = min(round(quota * share * finder.read / (finder.parsed + 1)), MAX_SLICES)
    await _read(state, more, this)


async def _read(state: VerbState, wanted: Mapping[str, int], this: CurrentRound) -> None:
    slices = []
    for pattern, more in wanted.items():
        finder = state.finders[pattern]
        taken = Sample(pattern, connector_query(pattern), finder.parts).slices(
            more, skip=finder.read
        )
        finder.read += len(taken)
        slices += taken
    for piece, found in await this.work.map(CONNECT, slices):
        finder = state.finders[piece.sought]
        finder.parsed += found.parsed
        this.parsed(found.parsed)
        for key in (pair_key(*pair) for pair in found.pairs):
            finder.pairs[key] = finder.pairs.get(key, 0) + 1


async def query_pairs(
    state: VerbState, found_by: Mapping[str, list[str]], this: CurrentRound
) -> None:
    """Find what connects each pair. One that no template found is a seed."""
    work = this.work
    work.phase(f"querying {len(found_by)} pairs")
    samples = [
        PairSample(*verbs_in(key), PAIR_SENTENCES if patterns else SEED_SENTENCES)
        for key, patterns in found_by.items()
    ]
    await work.gather([Query((verb_clause(s.x), verb_clause(s.y))) for s in samples])
    pairs = []
    for sample, meeting in await work.map(MEET, samples):
        patterns = tuple(found_by[pair_key(sample.x, sample.y)])
        number = this.number if patterns else 0
        pairs.append(VerbPair(sample.x, sample.y, number, patterns, meeting.folded()))
        this.parsed(meeting.parsed)
    this.funnel["pairs queried"] += len(pairs)
    if work.options.verify:
        await _verify(pairs, work)
    state.pairs |= {pair.key: pair for pair in pairs}


async def _verify(pairs: Sequence[VerbPair], work: Work) -> None:
    work.phase(f"verifying {len(pairs)} pairs")
    prompts = [plain_prompt(*verbs) for p in pairs for verbs in ((p.x, p.y), (p.y, p.x))]
    verdicts = await work.each(VERIFY, prompts)
    for pair, forward, backward in zip(pairs, verdicts[::2], verdicts[1::2], strict=True):
        pair.verdicts = forward, backward
