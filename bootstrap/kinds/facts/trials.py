"""Try a template beside each known X, and see how often it gives the known Y."""

from collections.abc import Sequence
from math import log1p

from msgspec import structs

from bootstrap.jobs.relations import TRY, Focus, Trial
from bootstrap.kinds.kind import CurrentRound
from bootstrap.kinds.relations.candidates import LIKELY, scored, without_repeats
from bootstrap.kinds.relations.rules import SURE_PRECISION
from bootstrap.kinds.relations.state import Example, State, Support
from bootstrap.language.patterns import shapes
from bootstrap.language.patterns.queries import template_query
from bootstrap.language.reading import Mention
from bootstrap.records import Candidate, Seed
from bootstrap.scoring.reliability import is_one_to_one, precision

# Each trial costs about eighty parses.
TEMPLATES_TRIED, LEADING_TEMPLATES = 16, 4
SENTENCES_PER_SEED, SENTENCES_PER_FACT, FACTS_TRIED = 16, 2, 80
# After this many trials, more would hardly move a template's precision.
ENOUGH_TRIALS = 15
# What joins only one pair is as likely to be about that pair as about the relation.
MIN_PAIRS = 2
# As shares of the best template's precision. A term has many classes, so less is asked of it.
SURE_SHARE, TERM_SHARE = 0.8, 0.33
# With the verifier's word for it, a template fails only if its trials plainly refute it.
REFUTED_SHARE, TRIALS_TO_REFUTE = 0.35, 5
# The others are measured against the clearest template, so it is as sure as any.
CLEAREST_PRECISION = 0.9


async def try_templates(state: State, patterns: Sequence[str], this: CurrentRound) -> None:
    """Each on this round's examples, but for those that it alone found."""
    # Most pairs of terms occur once, so as examples they could only confirm their own sentence.
    on_seeds = state.relation.signature.is_between_terms or not state.measures
    number = 0 if on_seeds else this.number
    fresh = {key: e for key, e in state.examples.items() if e.round == number}
    # Where most Xs have a full name, one with a single word could be any of several.
    full = {key: e for key, e in fresh.items() if " " in e.x.key}
    fresh = full if number and 2 * len(full) > len(fresh) else fresh
    unsettled = (
        p
        for p in patterns
        if p not in state.trials or (number and len(state.trials[p]) < ENOUGH_TRIALS)
    )
    chosen = sorted(unsettled, key=lambda p: (-len(state.support[p].anchors), len(p), p))
    chosen = [p for p in chosen[:TEMPLATES_TRIED] if fresh and state.support[p].anchors]
    this.work.phase(f"trying {len(chosen)} templates")
    limit = SENTENCES_PER_FACT if number else SENTENCES_PER_SEED
    judges = [{k: e for k, e in fresh.items() if e.found_by != (p,)} for p in chosen]
    focuses = [Focus(state.relation.signature, pattern, limit=limit) for pattern in chosen]
    xs = [tuple(example.x for example in own.values())[:FACTS_TRIED] for own in judges]
    tried = await this.work.each(TRY, list(map(Trial, focuses, xs)))
    for pattern, own, found in zip(chosen, judges, tried, strict=True):
        this.parsed(found.parsed)
        shares = {key: _agreement(example, found.mentions) for key, example in own.items()}
        trials = state.trials.setdefault(pattern, {})
        trials |= {key: share for key, share in shares.items() if share is not None}
    state.relation = structs.replace(state.relation, one_to_one=_is_one_to_one(state))


def _agreement(example: Example, mentions: Sequence[Mention]) -> float | None:
    """One word of a name, such as "Robert", is too often somebody else."""
    key = example.x.key
    about = [
        mention
        for mention in mentions
        if mention.mood != "negated"
        and (mention.x.key == key or (" " in mention.x.key and mention.x.means(key)))
    ]
    return sum(m.y.means(example.y.key) for m in about) / len(about) if about else None


def _precision(state: State, pattern: str) -> float:
    trials = state.trials.get(pattern, {})
    return precision(sum(trials.values()), len(trials))


def fittest(state: State) -> list[str]:
    """Of the templates that were tried, those that give many pairs and little else come first."""
    power = 1 if state.relation.signature.y.takes_terms else 2
    tried = (pattern for pattern in state.trials if pattern in state.support)
    fit = {p: _breadth(state.support[p]) * _precision(state, p) ** power for p in tried}
    return sorted(fit, key=lambda pattern: (-fit[pattern], len(pattern), pattern))


def _breadth(support: Support) -> float:
    return len(support.anchors) * log1p(len(support.pages))


def _is_one_to_one(state: State) -> bool:
    leading = fittest(state)[:LEADING_TEMPLATES]
    most = max((len(state.trials[pattern]) for pattern in leading), default=0)
    tested = [_precision(state, p) for p in leading if 2 * len(state.trials[p]) >= most]
    return is_one_to_one(tested) and not state.relation.signature.y.takes_terms


def forget_loose(state: State) -> None:
    """Word order says little of names with many partners (Bhagat and Ravichandran 2008)."""
    if state.loose and state.clearest and not state.relation.one_to_one:
        state.loose = False
        state.support = {p: s for p, s in state.support.items() if not shapes.is_loose(p)}
        state.measures = {p: m for p, m in state.measures.items() if p in state.support}


def with_trials(state: State, seed: Seed) -> list[Candidate]:
    """Every measured template, best first. Where trials say more than the verifier, they decide."""
    best = max((_precision(state, p) for p in fittest(state)[:1]), default=1)
    joined = len({key for support in state.support.values() for key in support.anchors})
    needed = min(MIN_PAIRS, joined)
    judged = [_tried(state, found, best, needed) for found in scored(state, seed)]
    return without_repeats(judged, state, variants=True)


def _tried(state: State, found: Candidate, best: float, needed: int) -> Candidate:
    pattern, relation = found.template.pattern, state.relation
    trials, measured = len(state.trials.get(pattern, ())), _precision(state, pattern)
    told = f"Beside a known X it gives the known Y {measured:.0%} of the time, in {trials} trials."
    share = min(measured / best, 1)
    chance = max(measured, share * trials / (trials + 1))
    if pattern in state.clearest:
        told += " It is the clearest wording of the seeds."
        return _decided(found, max(chance, CLEAREST_PRECISION), told)
    if relation.one_to_one and trials >= TRIALS_TO_REFUTE and share < REFUTED_SHARE:
        return _decided(found, 0, told)
    enough = share >= (TERM_SHARE if relation.signature.y.takes_terms else SURE_SHARE)
    borne_out = enough and min(trials, len(found.anchor_keys)) >= needed
    if relation.hypotheses and relation.signature.is_between_terms:
        return _between_terms(found, borne_out, told)
    if relation.hypotheses and not relation.one_to_one:
        return _unless_wider(found)
    if borne_out and _is_telling(state, found):
        return _decided(found, chance, told)
    # The verifier takes a birthday for a birth, so its word alone is not enough.
    kin = shapes.main_word(pattern) in map(shapes.main_word, state.clearest)
    vouched = relation.hypotheses and (kin or len(found.anchor_keys) >= MIN_PAIRS)
    return _unless_wider(found) if vouched else _decided(found, 0, told)


def _between_terms(found: Candidate, borne_out: bool, told: str) -> Candidate:
    """The verifier passes much between common nouns, so a template without a word needs trials too.

    One of marks alone, such as `X, Y`, joins far too much, and no index can find its sentences.
    """
    pattern, measured = found.template.pattern, found.signals.get("precision", 0)
    if borne_out and measured >= SURE_PRECISION and template_query(pattern).clauses:
        return _decided(found, measured, f"{told} The verifier agrees.")
    if shapes.main_word(pattern):
        return _unless_wider(found)
    return structs.replace(found, status="rejected", reason=f"{told} It has no word to rely on.")


def _is_telling(state: State, found: Candidate) -> bool:
    """Trials alone speak for what the verifier cannot read, such as `X (Y -)`."""
    if not state.relation.hypotheses or not shapes.main_word(found.template.pattern):
        return True
    return found.signals.get("precision", 0) >= 0.5


def _unless_wider(found: Candidate) -> Candidate:
    if found.status == "rejected" or (found.yields_facts and found.template.score >= LIKELY):
        return found
    return structs.replace(found, status="rejected", reason="It may say less than the seeds do.")


def _decided(found: Candidate, chance: float, reason: str) -> Candidate:
    """Accepted, unless its chance is nil."""
    score = min(round(chance, 3), 0.99)
    direction = found.template.relation if found.yields_facts else "paraphrase"
    return structs.replace(
        found,
        template=structs.replace(found.template, score=score, relation=direction),
        status="accepted" if score else "rejected",
        reason=reason,
        signals={name: v for name, v in found.signals.items() if name != "matches read"}
        | {"precision": score},
    )
