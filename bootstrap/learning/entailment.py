"""From the verifier's verdicts to the chance of an entailment, and its direction."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from bootstrap.language.verifier import Verdict
from bootstrap.language.wording import fill
from bootstrap.learning.logistic import Signals, model, weigh
from bootstrap.records import Relation

VERDICT_SIGNALS = (
    "forward",
    "backward",
    "strongest",
    "forward contradiction",
    "backward contradiction",
)

PairRelation = Literal["paraphrase", "entails", "entailed_by", "opposite", "unrelated"]


class Judgement(Struct, frozen=True, array_like=True):
    forward: Verdict
    """From the template to the seed, or from the premise to the hypothesis."""
    backward: Verdict

    def reversed(self) -> "Judgement":
        return Judgement(self.backward, self.forward)


def as_sentence(template: str) -> str:
    return fill(template, "X", "Y")


def verdict_signals(judgement: Judgement) -> Signals:
    forward, backward = judgement.forward, judgement.backward
    entails = forward.entails, backward.entails
    values = *entails, max(entails), forward.contradicts, backward.contradicts
    return dict(zip(VERDICT_SIGNALS, values, strict=True))


def relation_of(models: Mapping[Relation, Mapping[str, float]], signals: Signals) -> Relation:
    """The likeliest direction of a template that is right."""
    return max(models, key=lambda relation: weigh(models[relation], signals))


def pair_signals(premise: str, hypothesis: str, judgement: Judgement) -> Signals:
    """A premise tends to say more than its hypothesis, and so to have words that it lacks."""
    one, other = set(premise.lower().split()), set(hypothesis.lower().split())
    return verdict_signals(judgement) | {
        "words dropped": min(len(one - other), 4),
        "words added": min(len(other - one), 4),
    }


def entailment_score(premise: str, hypothesis: str, judgement: Judgement, corpus: Signals) -> float:
    signals = pair_signals(premise, hypothesis, judgement) | corpus
    return round(weigh(model("entails with a source" if corpus else "entails"), signals), 4)


def pair_relation(score: float, reverse_score: float, judgement: Judgement) -> PairRelation:
    if max(score, reverse_score) < 0.5:
        opposite = min(judgement.forward.contradicts, judgement.backward.contradicts) > 0
        return "opposite" if opposite else "unrelated"
    if min(score, reverse_score) >= 0.5:
        return "paraphrase"
    return "entails" if score > reverse_score else "entailed_by"
