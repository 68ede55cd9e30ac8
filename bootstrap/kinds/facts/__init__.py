"""`facts` runs: from example pairs to their templates (Ravichandran and Hovy 2002), and on."""

from collections.abc import Sequence

from bootstrap.errors import AnchorlineError, NotFoundError
from bootstrap.kinds.facts.seeds import begin as begin
from bootstrap.kinds.facts.seeds import why_nothing
from bootstrap.kinds.facts.trials import forget_loose, try_templates, with_trials
from bootstrap.kinds.kind import CurrentRound, Results
from bootstrap.kinds.relations import steps
from bootstrap.kinds.relations.anchors import match as match
from bootstrap.kinds.relations.state import VERSION as VERSION
from bootstrap.kinds.relations.state import State
from bootstrap.kinds.relations.steps import query as query
from bootstrap.kinds.relations.steps import results as results
from bootstrap.language.fillers.names import words_of
from bootstrap.records import Candidate, Seed
from bootstrap.scoring.lineage import What

STATE = State
NOVELTY: What = "template"
MAX_FILLER_CHARACTERS = 100
# Facts are what the run is for, so its last reading gets this many times the budget of its rounds.
FACTS_SHARE = 2


def clean_seed(cells: Sequence[str]) -> Seed:
    seed = tuple(" ".join(cell.split()) for cell in cells)
    if len(seed) != 2 or not all(words_of(c) and len(c) <= MAX_FILLER_CHARACTERS for c in seed):
        raise AnchorlineError(
            f"The seed {','.join(cells)[:80]!r} is not a pair of names, terms or dates. "
            "Write it like Mozart,1756, and put quotes around a name that holds a comma."
        )
    return seed


def group(seeds: Sequence[Seed]) -> list[tuple[Seed, ...]]:
    return [tuple(seeds)]


async def measure(state: State, accepted: list[Candidate], this: CurrentRound) -> list[Candidate]:
    await steps.gather_evidence(state, accepted, this)
    await try_templates(state, list(state.measures), this)
    forget_loose(state)
    candidates = with_trials(state, this.seeds[0])
    if this.number == 1 and not any(found.yields_facts for found in candidates):
        raise NotFoundError(why_nothing(state))
    return candidates


async def finish(
    state: State, accepted: list[Candidate], results: Results, this: CurrentRound
) -> Results:
    budget = FACTS_SHARE * this.work.options.max_sentences
    if state.relation.signature.is_between_terms:
        budget //= 2  # Their sentences cost twice as much, and their best facts recur.
    return await steps.read_source(state, accepted, results, this, budget)
