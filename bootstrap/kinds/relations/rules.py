"""From a run's candidates, as the reviews leave them, to the rules that find its facts."""

from collections import Counter
from collections.abc import Container, Iterable, Sequence

from msgspec import Struct, msgpack, structs

from bootstrap.kinds.relations.candidates import LIKELY
from bootstrap.language.fillers.filler import YEAR, kind_of
from bootstrap.language.matching import Relation, Rule, Rules
from bootstrap.language.patterns import shapes
from bootstrap.language.signature import Signature, SlotTypes
from bootstrap.records import Candidate
from bootstrap.scoring.signatures import MIN_SHARE

# At this measured precision a verdict on each match would cost more than it mends.
SURE_PRECISION, SURE_WITHOUT_A_WORD = 0.75, 0.9
# Below this, it would find too little.
MIN_PRECISION = 0.25


def rules_of(relation: Relation, candidates: Sequence[Candidate], barred: Container[str]) -> Rules:
    standing = [found for found in candidates if found.template.pattern not in barred]
    rules = tuple(filter(None, map(_rule, standing)))
    known = {rule.pattern for rule in rules}
    cues = {*relation.cues, *(shapes.main_word(r.pattern) for r in rules if r.precision >= 0.5)}
    gone = [found.template.pattern for found in candidates if found.template.pattern in barred]
    return Rules(
        structs.replace(relation, cues=tuple(sorted(cues - {"", *map(shapes.main_word, gone)}))),
        rules,
        tuple(c.template.pattern for c in standing if c.template.pattern not in known),
        tuple(gone),
    )


def sure_patterns(accepted: Iterable[Candidate]) -> list[str]:
    return [rule.pattern for rule in map(_rule, accepted) if rule and rule.sure]


def _rule(found: Candidate) -> Rule | None:
    template = found.template
    # The seed and what a review accepts have a score of 1. Without a verifier, none is measured.
    if found.yields_facts and (template.score == 1 or "matches read" not in found.signals):
        return Rule(template.pattern, template.score, own=template.score == 1)
    precision = found.signals["precision"] if "matches read" in found.signals else 0
    if precision < MIN_PRECISION:
        return None
    needed = SURE_PRECISION if shapes.main_word(template.pattern) else SURE_WITHOUT_A_WORD
    likely = found.yields_facts and template.score >= LIKELY
    return Rule(template.pattern, precision, likely and precision >= needed)


class _Stored(Struct):
    """All that is needed of a track's state. That of the first release has no relation."""

    relation: Relation | None = None


def relation_of(state: bytes, candidates: Sequence[Candidate]) -> Relation:
    """For a run of the first release, what its evidence shows, with fillers of no type."""
    if state and (relation := msgpack.decode(state, type=_Stored).relation):
        return relation
    evidence = [e for found in candidates if found.yields_facts for e in found.template.evidence]
    signature = Signature(_like([e.x for e in evidence]), _like([e.y for e in evidence]))
    return Relation(signature, one_to_one=any(c.signals.get("one_to_one") for c in candidates))


def _like(fillers: Sequence[str]) -> SlotTypes:
    counts = Counter(map(kind_of, fillers))
    kinds = sorted(kind for kind, count in counts.items() if count >= MIN_SHARE * len(fillers))
    return SlotTypes(tuple(kinds), years=bool(fillers) and all(map(YEAR.fullmatch, fillers)))
