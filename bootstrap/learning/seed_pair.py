"""What the seed says of itself: how its two verbs relate, and whether it is symmetric."""

from collections.abc import Sequence

from bootstrap.language.verifier import Verdict
from bootstrap.language.wording import fill, swap_slots
from bootstrap.learning import shapes
from bootstrap.learning.entailment import as_sentence
from bootstrap.learning.state import State

# A symmetric relation's anchors turn up reversed at least this often, for each time they repeat.
MIN_REVERSED_SHARE = 0.2
# But so do those of `defeat`, through rematches. The verifier tells the two apart: its log odds
# that "X married Y" entails "X and Y married each other" outweigh those that it contradicts
# "Y married X", less this margin.
RECIPROCAL_MARGIN = 1.0


def questions(state: State) -> list[tuple[str, str]]:
    """What to ask the verifier before the first round."""
    first, *rest = (as_sentence(wording) for wording in state.seeds.values())
    seed = state.wording(state.seed)
    reversals = [(first, as_sentence(swap_slots(seed))), (first, as_sentence(_reciprocal(seed)))]
    return reversals + [pair for second in rest for pair in ((second, first), (first, second))]


def standard(state: State) -> str:
    """The wording that templates are judged against. A symmetric seed's has no order."""
    seed = state.wording(state.seed)
    return _reciprocal(seed) if state.symmetric else seed


def _reciprocal(wording: str) -> str:
    return fill(wording, "X and Y", "each other")


def settle(state: State, answers: Sequence[Verdict]) -> None:
    mirrored, reciprocal, *between = answers
    state.reversible = reciprocal.entails > mirrored.contradicts - RECIPROCAL_MARGIN
    if not between:
        return
    first, second = map(repr, state.seeds.values())
    forward, backward = (verdict.entails > 0 for verdict in between)
    if forward and backward:
        state.seed_note = f"{first} and {second} are paraphrases."
    elif forward:
        state.second_relation, state.seed_note = "entails_seed", f"{second} entails {first}."
    elif backward:
        state.second_relation, state.seed_note = "entailed_by_seed", f"{first} entails {second}."
    else:
        opposite = all(verdict.contradicts > 0 for verdict in between)
        state.second_relation = None
        state.seed_note = (
            f"{first} and {second} are {'opposite' if opposite else 'unrelated'}, so only the "
            "first is used. To learn both, give each as a seed of its own."
        )


def is_symmetric(state: State) -> bool:
    same, swapped = (
        len(state.pool[pattern].anchors(whole=True)) if pattern in state.pool else 0
        for pattern in (state.seed, shapes.mirror(state.seed))
    )
    return state.reversible and swapped >= max(MIN_REVERSED_SHARE * same, 1)
