"""Which templates of a `facts` run are tried, and which are trusted."""

from collections import Counter
from collections.abc import Mapping
from math import exp

from bootstrap.language.reading import Mention, form_of
from bootstrap.language.surface import GAP, literals
from bootstrap.learning.fact_state import Example, FactState, Record
from bootstrap.learning.leads import EVIDENCE_PER_ANCHOR
from bootstrap.learning.reliability import pmi, template_reliability
from bootstrap.records import Candidate, Seed, Template

# What joins only one pair is as likely to be about that pair as about the relation.
MIN_PAIRS = 2
# After this many trials, more would hardly move a template's precision.
ENOUGH_TRIALS = 20
# Trials alone accept a template that comes this close to the best one's precision.
SURE_PRECISION = 0.8
# With the verifier's word for it, a template need only be right more often than by accident.
VERIFIED_PRECISION = 0.4
# "X grew up in Y" gets even odds for "X was born in Y"; rewordings get over twenty to one.
MIN_ENTAILS = 1.5
# A term has many classes, so precision says less. Generic templates have a low reliability.
TERM_PRECISION, TERM_RELIABILITY = 0.5, 0.15


class Bench:
    """The evidence for each template, from the examples that the user has not rejected."""

    def __init__(self, state: FactState, rejected: set[str]) -> None:
        self._state = state
        self.examples = [example for example in state.examples if example.key not in rejected]
        self.support: dict[str, dict[str, list[Mention]]] = {}
        for example in self.examples:
            for mention in example.mentions:
                if mention.modality != "negated" and self._usable(mention):
                    pairs = self.support.setdefault(mention.pattern, {})
                    pairs.setdefault(example.key, []).append(mention)
        self._needed = min(MIN_PAIRS, sum(bool(example.mentions) for example in self.examples))

    def _usable(self, mention: Mention) -> bool:
        """The index cannot search for marks. Beside a year they are rare enough to scan for."""
        if form_of(mention.pattern) == "dependency":
            return True
        worded = any(map(str.isalpha, literals(mention.pattern)))
        return mention.modality == "asserted" and (worded or self._state.slots.needs_year)

    def worth_trying(self, limit: int) -> list[str]:
        records = self._state.records
        open_patterns = [
            pattern
            for pattern, pairs in self.support.items()
            if len(pairs) >= self._needed or (len(pairs) and not self._state.accepted)
            if pattern not in records or len(records[pattern].trials) < ENOUGH_TRIALS
            if not (self._state.accepted and self._misleads(pattern))
        ]
        return sorted(open_patterns, key=lambda p: (-len(self.support[p]), len(p), p))[:limit]

    def reliability(self) -> dict[str, float]:
        examples: Mapping[str, Example] = {example.key: example for example in self.examples}
        size = self._state.sentences
        table = {
            (key, pattern): pmi(len(mentions), examples[key].hits, record.hits, size)
            for pattern, record in self._state.records.items()
            for key, mentions in self.support.get(pattern, {}).items()
        }
        return template_reliability(table, {key: e.reliability for key, e in examples.items()})

    def fittest(self) -> list[str]:
        """Those that give many pairs and little else come first."""
        fit = {
            pattern: len(self.support[pattern]) * record.precision**2
            for pattern, record in self._state.records.items()
            if pattern in self.support
        }
        return sorted(fit, key=lambda pattern: (-fit[pattern], len(pattern), pattern))

    def wording(self, pattern: str) -> str:
        votes = Counter(m.wording for mentions in self.support[pattern].values() for m in mentions)
        return max(sorted(votes), key=votes.__getitem__)

    def judge(self, seed: Seed, reviews: Mapping[str, bool]) -> list[Candidate]:
        order, reliability = self.fittest(), self.reliability()
        if not order:
            return []
        best = self._state.records[order[0]].precision
        top = max(reliability.values()) or 1.0
        candidates = [
            self._candidate(pattern, seed, best, reliability[pattern] / top, reviews.get(pattern))
            for pattern in order
        ]
        return sorted(candidates, key=lambda c: (c.status != "accepted", -c.template.score))

    def _candidate(
        self, pattern: str, seed: Seed, best: float, reliability: float, review: bool | None
    ) -> Candidate:
        record, pairs = self._state.records[pattern], self.support[pattern]
        relative = min(record.precision / best, 1.0)
        accepted, reason = self._decide(pattern, record, relative, reliability)
        score = self._score(record, relative)
        if review is not None:
            accepted, reason = review, f"The user {'accepted' if review else 'rejected'} it."
            score = 1.0 if review else score
        template = Template(
            seed=seed,
            template=self.wording(pattern),
            form=form_of(pattern),
            pattern=pattern,
            relation="paraphrase" if record.entails is None else "entails_seed",
            score=round(score, 3),
            anchors=len(pairs),
            round=self._state.accepted.get(pattern, record.round),
            evidence=tuple(found[0].evidence for found in pairs.values())[:EVIDENCE_PER_ANCHOR],
        )
        signals = {
            "precision": round(record.precision, 3),
            "trials": len(record.trials),
            "reliability": round(reliability, 3),
            "one_to_one": float(self._state.one_to_one),
        } | ({} if record.entails is None else {"entails": record.entails})
        status = "accepted" if accepted else "rejected"
        return Candidate(template, status, reason, tuple(pairs), signals)  # type: ignore[arg-type]

    def _score(self, record: Record, relative: float) -> float:
        """Precision, where an X has one Y. Elsewhere other Ys may be right too, so it is relative."""
        measured = (
            record.precision
            if self._state.one_to_one
            else relative * len(record.trials) / (len(record.trials) + 1)
        )
        if record.entails is None:
            return measured
        return (measured + 1 / (1 + exp(-record.entails / 2))) / 2

    def _misleads(self, pattern: str) -> bool:
        """Among names that have many partners, word order says little (Bhagat and Ravichandran 2008)."""
        if self._state.slots.has_terms:
            return GAP in pattern
        return form_of(pattern) == "surface" and not self._state.one_to_one

    def _decide(
        self, pattern: str, record: Record, relative: float, reliability: float
    ) -> tuple[bool, str]:
        pairs = len(self.support[pattern])
        tried = f"It joins {pairs} known pairs, with a precision of {record.precision:.2f}"
        if pairs < self._needed:
            return False, "It joins only one known pair."
        if self._misleads(pattern) and self._state.clearest:
            return False, "An X has many Ys here, and word order alone cannot tell which is meant."
        if record.entails is not None:
            clearest = self.wording(self._state.clearest)
            if record.entails < MIN_ENTAILS:
                return False, f"The verifier does not find that it entails {clearest!r}."
            return relative >= VERIFIED_PRECISION, f"{tried}, and entails {clearest!r}."
        if self._state.slots.has_terms:
            passed = relative >= TERM_PRECISION and reliability >= TERM_RELIABILITY
            return passed, f"{tried} and {reliability:.0%} of the best template's reliability."
        return relative >= SURE_PRECISION, f"{tried}, {relative:.0%} of the best template's."
