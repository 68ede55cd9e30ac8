"""`templates` runs: TEASE (Szpektor et al. 2004) in a loop, with types and a verifier."""

from collections.abc import Sequence

from bootstrap.errors import AnchorlineError
from bootstrap.kinds.kind import CurrentRound, Results
from bootstrap.kinds.relations import steps
from bootstrap.kinds.relations.anchors import match as match
from bootstrap.kinds.relations.state import VERSION as VERSION
from bootstrap.kinds.relations.state import Example, State
from bootstrap.kinds.relations.steps import measure as measure
from bootstrap.kinds.relations.steps import results as results
from bootstrap.kinds.templates.seed import begin as begin
from bootstrap.kinds.templates.seed import settle_symmetry
from bootstrap.language.written import clean_phrase
from bootstrap.records import Candidate, Seed
from bootstrap.scoring.lineage import What

STATE = State
NOVELTY: What = "template"
# Templates are what the run is for, so its last reading for facts gets this share of the budget.
FACTS_SHARE = 0.1


def clean_seed(cells: Sequence[str]) -> Seed:
    if not 1 <= len(cells) <= 2 or not all(cells):
        raise AnchorlineError(
            f"The seed {','.join(cells)!r} is not one or two verbs. Write it like acquire,buy."
        )
    return tuple(dict.fromkeys(map(clean_phrase, cells)))


def group(seeds: Sequence[Seed]) -> list[tuple[Seed, ...]]:
    return [(seed,) for seed in seeds]


async def query(state: State, anchors: list[Example], this: CurrentRound) -> None:
    await steps.query(state, anchors, this)
    settle_symmetry(state)


async def finish(
    state: State, accepted: list[Candidate], results: Results, this: CurrentRound
) -> Results:
    budget = round(FACTS_SHARE * this.work.options.max_sentences)
    return await steps.read_source(state, accepted, results, this, budget)
