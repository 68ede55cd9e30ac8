"""`templates` runs: TEASE (Szpektor et al. 2004), in a loop, with a verifier inside it."""

from collections import Counter
from collections.abc import Sequence

from msgspec import msgpack

from bootstrap.errors import AnchorlineError, NotFoundError
from bootstrap.language.anchor_queries import clause_for
from bootstrap.language.frames import read_frame
from bootstrap.language.phrases import as_template, clean_phrase
from bootstrap.language.queries import spellings, template_query
from bootstrap.language.wording import fill
from bootstrap.learning.anchors import AnchorSet, add_anchors
from bootstrap.learning.leads import leads_of
from bootstrap.learning.pool import add_sighting
from bootstrap.learning.profiles import Profile
from bootstrap.learning.scoring import judge, to_verify
from bootstrap.learning.state import Judgement, State
from bootstrap.records import Seed
from bootstrap.runs.jobs import COUNT, EXPLORE, INTERPRET, MATCH, VERIFY, AnchorQuery, Slice
from bootstrap.runs.tracks import Step, Track
from bootstrap.runs.work import Work
from bootstrap.sources.base import Query

SLICE_SENTENCES = 200
SEED_SLICES = 10
FINDERS = 10


def clean_seed(cells: Sequence[str]) -> Seed:
    if not 1 <= len(cells) <= 2 or not all(cells):
        raise AnchorlineError(
            f"The seed {','.join(cells)!r} is not one or two verbs. Write it like acquire,buy."
        )
    return tuple(dict.fromkeys(map(clean_phrase, cells)))


def group(seeds: Sequence[Seed]) -> list[tuple[Seed, ...]]:
    return [(seed,) for seed in seeds]


async def advance(track: Track, work: Work) -> Step:
    seed, number = track.seeds[0], track.round + 1
    state = msgpack.decode(track.state, type=State) if track.state else await _begin(seed, work)
    counts: Counter[str] = Counter()
    known = len(state.anchors)
    await _find_anchors(state, work, number, counts)
    await _explore(state, work, counts)
    await _verify(state, work, number)
    candidates = judge(state, seed, number)
    accepted = [c.template for c in candidates if c.status == "accepted"]
    new = [t for t in accepted if t.pattern not in state.accepted]
    state.accepted |= {t.pattern: number for t in new}
    state.finders = [
        c.template.pattern for c in candidates if c.yields_facts and c.status != "seed"
    ][:FINDERS]
    work.spent["sentences"] = work.spent.get("sentences", 0) + counts["sentences parsed"]
    return Step(
        state=msgpack.encode(state),
        candidates=candidates,
        leads=leads_of(state.anchors, candidates),
        new_anchors=len(state.anchors) - known,
        new_templates=len(new),
        added_score=sum(t.score for t in new),
        total_score=sum(t.score for t in accepted),
        counts=counts,
        exhausted=len(state.anchors) == known,
    )


async def _begin(seed: Seed, work: Work) -> State:
    patterns = await work.each(INTERPRET, seed)
    state = State(dict(zip(patterns, map(as_template, seed), strict=True)))
    await _profile(state, patterns, work)
    if not any(profile.hits for profile in state.profiles.values()):
        raise NotFoundError(
            f"No sentence holds {' or '.join(map(repr, seed))}. Add more text, or try a commoner verb."
        )
    return state


async def _profile(state: State, patterns: Sequence[str], work: Work) -> None:
    new = [pattern for pattern in patterns if pattern not in state.profiles]
    queries = [template_query(pattern) for pattern in new]
    await work.gather(queries)
    for pattern, hits in zip(new, await work.each(COUNT, queries), strict=True):
        state.profiles[pattern] = Profile(hits, -(-hits // SLICE_SENTENCES))


async def _find_anchors(state: State, work: Work, number: int, counts: Counter[str]) -> None:
    work.phase("finding anchors")
    await _profile(state, state.finders, work)
    slices = []
    for pattern in [*state.seeds, *state.finders]:
        profile = state.profiles[pattern]
        more = SEED_SLICES if pattern in state.seeds else 2
        slices += [
            Slice(pattern, part, profile.parts)
            for part in range(profile.read, min(profile.read + more, profile.parts))
        ]
    mentions = []
    for piece, found in await work.map(MATCH, slices):
        state.profiles[piece.pattern].add(found.parsed, found.mentions)
        counts["sentences parsed"] += found.parsed
        mentions += [m for m in found.mentions if m.modality != "negated"]
    add_anchors(state.anchors, mentions, number)


def _anchor_query(state: State, anchor: AnchorSet) -> AnchorQuery:
    frames = filter(None, map(read_frame, [*state.seeds, *anchor.found_by]))
    words = {word for frame in frames for word in spellings(frame.frames()[-1])}
    return AnchorQuery(anchor.x, anchor.y, tuple(sorted(words)))


async def _explore(state: State, work: Work, counts: Counter[str]) -> None:
    places = {_anchor_query(state, a): i for i, a in enumerate(state.anchors) if not a.explored}
    work.phase(f"querying {len(places)} anchors")
    await work.gather([Query((clause_for(query.x), clause_for(query.y))) for query in places])
    for query, found in await work.map(EXPLORE, list(places)):
        anchor = state.anchors[places[query]]
        anchor.explored, anchor.context, anchor.seed_share = True, found.context, found.seed_share
        counts[f"dropped: {found.dropped}" if found.dropped else "anchors used"] += 1
        counts["sentences parsed"] += found.parsed
        for mention in found.mentions:
            add_sighting(state.pool, mention, places[query], anchor)


async def _verify(state: State, work: Work, number: int) -> None:
    patterns = to_verify(state, 60)
    work.phase(f"verifying {len(patterns)} templates")
    seed = fill(state.seeds[state.seed], *state.arguments)
    texts = [fill(state.pool[pattern].wording, *state.arguments) for pattern in patterns]
    verdicts = await work.each(VERIFY, [pair for t in texts for pair in ((t, seed), (seed, t))])
    for pattern, forward, backward in zip(patterns, verdicts[::2], verdicts[1::2], strict=True):
        state.judgements[pattern] = Judgement(forward, backward)
