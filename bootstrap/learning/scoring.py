"""Which templates are right, and in which direction."""

from math import exp, log

from bootstrap.language.reading import form_of
from bootstrap.learning.state import State
from bootstrap.records import Candidate, Seed, Template


def to_verify(state: State, limit: int) -> list[str]:
    ranked = sorted(state.pool, key=lambda p: (-len(state.pool[p].anchors()), p))
    return [
        p for p in ranked[:limit] if p not in state.judgements and state.pool[p].documents() > 1
    ]


def judge(state: State, seed: Seed, number: int) -> list[Candidate]:
    out = []
    for pattern, verdict in state.judgements.items():
        if pattern not in state.pool:
            continue
        support = state.pool[pattern]
        f, b = verdict.forward.entails, verdict.backward.entails
        anchors = [state.anchors[i] for i in support.anchors()]
        score = 1 / (1 + exp(-(max(f, b) / 2 + log(len(anchors) + 1) - 2)))
        evidence = tuple(a.stated[pattern][1] for a in anchors[:3])
        template = Template(
            seed=seed,
            template=support.wording,
            form=form_of(pattern),
            pattern=pattern,
            relation="paraphrase"
            if min(f, b) > 0
            else "entails_seed"
            if f > b
            else "entailed_by_seed",
            score=round(score, 3),
            anchors=len(anchors),
            round=state.accepted.get(pattern, number),
            modality=support.modality,
            evidence=evidence,
        )
        status = "seed" if pattern in state.seeds else "accepted" if score > 0.6 else "rejected"
        out.append(Candidate(template, status, "", tuple(a.key for a in anchors), {"f": f, "b": b}))
    return sorted(out, key=lambda c: (-c.template.score, c.template.pattern))
