"""Mentions become facts: merged across the variants of a name, scored and ranked."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from math import exp, log

from msgspec import Struct, structs

from bootstrap.language.fillers.filler import Filler, shown
from bootstrap.language.fillers.names import same_name
from bootstrap.language.matching import Relation
from bootstrap.language.reading import Mention
from bootstrap.language.syntax.modality import STRENGTH
from bootstrap.records import Anchor, Detail, Seed
from bootstrap.scoring.documents import independent

EVIDENCE_PER_FACT = 3


class Fact(Struct):
    x: Filler
    y: Filler
    z: str
    mentions: list[Mention]

    @property
    def key(self) -> str:
        return f"{self.x.key}|{self.y.key}" + f"|{self.z.lower()}" * bool(self.z)

    @property
    def patterns(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(mention.pattern for mention in self.mentions))


def verdict(x: Filler, y: Filler, reviews: Mapping[str, bool]) -> bool | None:
    """What the user said of a pair, under these names or else under variants of them."""
    if (exact := reviews.get(f"{x.key}|{y.key}")) is not None:
        return exact
    said = ((key.partition("|"), accepted) for key, accepted in reviews.items())
    return next((ok for keys, ok in said if _same(x, keys[0]) and _same(y, keys[2])), None)


def merge(mentions: Iterable[Mention], relation: Relation) -> list[Fact]:
    """Full names go first, so that "Smith" can join "Jo Smith" but never unite two Smiths."""
    facts: list[Fact] = []
    by_words: defaultdict[tuple[str, str, str], list[Fact]] = defaultdict(list)
    for mention in sorted(_spelled_out(list(mentions)), key=_fullest_first):
        x, y, z = mention.x, mention.y, _third(mention, relation.third)
        orders = [(x, y), (y, x)] if relation.symmetric else [(x, y)]
        known = (
            fact
            for one, other in orders
            for words in product(_edge_words(one), _edge_words(other), [z.lower()])
            for fact in by_words[words]
            if _same(fact.x, one.key) and _same(fact.y, other.key)
        )
        if (fact := next(known, None)) is None:
            facts.append(fact := Fact(x, y, z, []))
            for words in product(_edge_words(x), _edge_words(y), [z.lower()]):
                by_words[words].append(fact)
        fact.mentions.append(mention)
    return facts


def _spelled_out(mentions: list[Mention]) -> Iterable[Mention]:
    """An abbreviation that one document defines holds in the others, unless they disagree."""
    meanings: defaultdict[str, dict[str, Filler]] = defaultdict(dict)
    for filler in (f for mention in mentions for f in (mention.x, mention.y) if f.short):
        meanings[filler.short][filler.key] = filler
    sure = {short: next(iter(each.values())) for short, each in meanings.items() if len(each) == 1}
    for mention in mentions:
        x, y = sure.get(mention.x.text, mention.x), sure.get(mention.y.text, mention.y)
        if x is mention.x and y is mention.y:
            yield mention
        elif x.key != y.key:
            yield structs.replace(mention, x=x, y=y)


def _third(mention: Mention, role: str) -> str:
    return next((detail.text for detail in mention.details if role and detail.role == role), "")


def _fullest_first(mention: Mention) -> tuple[int, str, str, str, str]:
    x, y, evidence = mention.x.key, mention.y.key, mention.evidence
    return -len(x) - len(y), x, y, evidence.sentence, mention.pattern


def _edge_words(filler: Filler) -> list[str]:
    words = filler.key.split()
    return sorted({words[0], words[-1]}) if filler.kind == "name" and words else [filler.key]


def _same(one: Filler, key: str) -> bool:
    return one.key == key or (one.kind == "name" and same_name(one.key, key))


def rank(
    facts: Iterable[Fact], relation: Relation, reviews: Mapping[str, bool], seed: Seed
) -> list[tuple[Fact, Anchor]]:
    """Best first. Where an X has one Y, rival Ys share its score. A review makes a score 0 or 1."""
    weighed = [(f, *_weigh(f), reviews.get(f.key, verdict(f.x, f.y, reviews))) for f in facts]
    totals: defaultdict[tuple[str, str], float] = defaultdict(float)
    for fact, weight, best, review in weighed:
        totals[fact.x.key, best[0].mood] += 0 if review is False else weight
    ranked = []
    for fact, weight, best, review in weighed:
        rivals = totals[fact.x.key, best[0].mood] if relation.one_to_one else 0
        score = (1 - exp(-weight)) * (weight / rivals if rivals else 1)
        anchor = _anchor(fact, score if review is None else float(review), best, relation, seed)
        ranked.append(((-anchor.score, -weight, best[0].y.span, fact.key), fact, anchor))
    return [(fact, anchor) for _, fact, anchor in sorted(ranked, key=lambda row: row[0])]


def _weigh(fact: Fact) -> tuple[float, list[Mention]]:
    """Minus the log of the chance that all independent documents mislead, and the best mentions."""
    mood = min((mention.mood for mention in fact.mentions), key=STRENGTH.index)
    stated = sorted((m for m in fact.mentions if m.mood == mood), key=lambda m: -m.chance)
    pages = {mention.fingerprint: mention.chance for mention in reversed(stated)}
    strongest = sorted(pages.values(), reverse=True)[: independent(pages)]
    sentences: dict[str, Mention] = {}
    for mention in stated:
        sentences.setdefault(mention.evidence.sentence, mention)
    return -sum(log(1 - chance) for chance in strongest), list(sentences.values())


def _anchor(
    fact: Fact, score: float, best: Sequence[Mention], relation: Relation, seed: Seed
) -> Anchor:
    details: dict[tuple[str, str], Detail] = {}
    for detail in (d for mention in best for d in mention.details if d.role != relation.third):
        # One price is "for" in "bought Y for" and the object in "paid for Y".
        if all(detail.text != kept.text for kept in details.values()):
            details.setdefault((detail.role, detail.type), detail)
    assert best[0].mood != "doubtful"
    signature = relation.signature
    return Anchor(
        seed=seed,
        x=shown(fact.x, signature.x.years),
        y=shown(fact.y, signature.y.years),
        z=fact.z if relation.third else None,
        x_type=fact.x.type,
        y_type=fact.y.type,
        score=round(score, 3),
        modality=best[0].mood,
        details=tuple(details.values()),
        evidence=tuple(mention.evidence for mention in best[:EVIDENCE_PER_FACT]),
    )
