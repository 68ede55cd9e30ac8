"""What the text and the verifier say for a template, as numbers that a score can weigh."""

from math import log, log1p
from statistics import fmean

from bootstrap.kinds.relations.state import Measure, State
from bootstrap.language.patterns import shapes
from bootstrap.scoring.logistic import Signals
from bootstrap.scoring.reliability import precision
from bootstrap.scoring.statements import MIN_ENTAILS

# What stands for a verdict that was not worth asking for.
_UNASKED = -4.0
RIVALS = 40
# In a first round or a small source few templates are measured, and their mean says little.
MIN_RIVALS = 2.0
# These prepositions mostly give a time or a place, and not a participant.
_CIRCUMSTANCES = frozenset(
    {"after", "as", "at", "before", "in", "near", "on", "through", "under", "with"}
)


def all_signals(state: State) -> dict[str, Signals]:
    found = {
        pattern: _of_text(state, pattern)
        | _of_shape(state, pattern)
        | (_of_verifier(measure) if measure.forward else {})
        for pattern, measure in state.measures.items()
    }
    # The verifier passes far more for some seeds than for others, so a verdict is held against
    # the run's best. Between common nouns, it passes most.
    best = sorted(signals.get("strongest", 0) for signals in found.values())[-RIVALS:]
    run = {
        "rivals": max(fmean(best or [0]), MIN_RIVALS),
        "terms": state.relation.signature.is_between_terms,
    }
    return {pattern: signals | run for pattern, signals in found.items()}


def _of_text(state: State, pattern: str) -> Signals:
    support, mirror = state.support[pattern], state.support.get(shapes.mirror(pattern))
    against = len(mirror.anchors) if mirror and not state.relation.symmetric else 0
    return {
        "anchors": log1p(len(support.anchors)),
        "order": min(log((len(support.anchors) + 1) / (against + 1)), 0),
        "documents": log1p(min(support.documents, 8)),
        "shared fillers": support.familiar / (support.seen + 1),
    }


def _of_shape(state: State, pattern: str) -> Signals:
    frame = shapes.frame_of(pattern)
    roles = {role for role, _ in frame.roles} if frame else set()
    own = {role for seed in state.seeds if (f := shapes.frame_of(seed)) for role, _ in f.roles}
    return {
        "nested": bool(frame and frame.inner),
        "vague": shapes.is_light(pattern) or not shapes.main_word(pattern),
        "circumstance": bool((roles - own) & _CIRCUMSTANCES) and "be" not in roles,
        "seed's verb": shapes.family(pattern) in map(shapes.family, state.seeds),
        "reversed": bool(frame and ("subj", "Y") in frame.roles) and not state.relation.symmetric,
        "description": "be" in roles,
    }


def _of_verifier(measure: Measure) -> Signals:
    forward, backward = fmean(measure.forward), fmean(measure.backward or [_UNASKED])
    passed = [verdict >= MIN_ENTAILS for verdict in measure.matches]
    matches = fmean(measure.matches or [min(forward, 0)])
    return {
        "forward": forward,
        "backward": backward,
        "strongest": max(min(forward, matches + 1), backward),
        "matches": matches,
        "second half": min(fmean(measure.second) - matches, 0) if measure.second else 0,
        "precision": precision(sum(passed), len(passed)) if passed else 0.0,
        "matches read": len(passed),
    }
