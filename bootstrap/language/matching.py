"""Run what is known of a relation over a sentence: its templates, and then the long tail."""

from collections.abc import Iterator
from enum import IntEnum
from itertools import permutations
from math import exp, log1p
from typing import Literal

from more_itertools import map_reduce
from msgspec import Struct

from bootstrap.backends.base import Clause, Query
from bootstrap.language.fillers.filler import Filler
from bootstrap.language.fillers.names import words_of
from bootstrap.language.patterns import shapes
from bootstrap.language.patterns.queries import template_query
from bootstrap.language.reading import Join, Reading
from bootstrap.language.sieve import Sieve, could_fill, reach
from bootstrap.language.signature import Signature
from bootstrap.language.syntax.parse import Token
from bootstrap.language.words import all_forms

# The cheap scorer of the long tail, in log odds. What it weighs is measured within a run. The
# weights were fitted to the verifier's own verdicts on 13 relations, and to no labels.
_PROMISE = {
    "bias": -1.0,
    "precision": 2.5,
    "cue": 1.4,
    "outline": 1.3,
    "refuted": -1.6,
    "misfit": -1.8,
    "words": -0.25,
    "distance": -0.4,
}
# A claim with less promise than this, or behind so many others of its sentence, is not made.
MIN_PROMISE, DOUBTS_PER_SENTENCE = 0.07, 6
# In a long text no verdict is left for a claim with less than this.
LIKELY_PROMISE = 0.12
# How many words apart names may stand: from a template's word in nine of its ten matches, from a
# cue in as many promising doubts, and from each other where no word joins them.
NEAR_A_WORD, NEAR_A_CUE, NEAR_EACH_OTHER = 4, 6, 2

Doubts = Literal["all", "likely", "none"]

YEARS = Clause(tuple(map(str, range(1000, 2100))))


class Relation(Struct, frozen=True):
    """What a run knows of its relation, apart from its templates."""

    signature: Signature = Signature()
    hypotheses: tuple[str, ...] = ()
    """The wordings that state it. Without any, the verifier is never asked."""
    symmetric: bool = False
    one_to_one: bool = False
    """Whether an X has one Y, as a person has one birth year."""
    third: str = ""
    """The role of the seed's Z, if it has one."""
    cues: tuple[str, ...] = ()
    """Words that make an unknown path worth a verdict."""
    outlines: tuple[tuple[str, float], ...] = ()
    """Shapes of pattern that are worth one whatever their words, each with its precision."""


class Rule(Struct, frozen=True, array_like=True):
    pattern: str
    precision: float
    """The share of its matches that state the relation."""
    sure: bool = True
    """Whether a match counts without a verdict of its own."""
    own: bool = False
    """Whether it is the user's, and so holds for any types that the signature admits."""


class Rules(Struct, frozen=True):
    relation: Relation
    rules: tuple[Rule, ...]
    refuted: tuple[str, ...] = ()
    """Templates whose matches hardly ever state the relation."""
    barred: tuple[str, ...] = ()
    """Templates that a review rejected. A pair that one joins is not asked about in another way."""
    doubts: Doubts = "all"
    """Which doubtful matches are wanted. The fewer, the fewer sentences need a parse."""


class Tier(IntEnum):
    """Why a sentence is worth a parse, best reason first."""

    NEAR = 0
    """It has the words of a sure template, with names beside them."""
    WORDED = 1
    WORDLESS = 2
    """It has the marks or prepositions of one."""
    CUED = 3
    TYPED = 4
    """It only has fillers, which the index cannot search for."""


class Claim(Struct, frozen=True):
    join: Join
    precision: float | None
    """None if only the verifier can tell."""
    promise: float = 1.0
    """The chance that the verifier will then find the relation in it."""


def _keys(reading: Reading, join: Join) -> frozenset[str]:
    return frozenset(reading.filler.beside(*pair).key for pair in permutations((join.x, join.y)))


def _would_find(query: Query, spaced: str) -> bool:
    phrases = (phrase for clause in query.clauses if clause != YEARS for phrase in clause.phrases)
    found = [f" {' '.join(words_of(phrase))} " in spaced for phrase in phrases]
    return not found or any(found)


class Matcher:
    def __init__(self, rules: Rules) -> None:
        self.relation, signature = rules.relation, rules.relation.signature
        self._rules = {shapes.spelled(rule.pattern): rule for rule in rules.rules}
        self._outlines = dict(self.relation.outlines)
        self._refuted, self._barred = set(rules.refuted), set(rules.barred)
        sure = [rule.pattern for rule in rules.rules if rule.sure]
        worded = [pattern for pattern in sure if shapes.main_word(pattern)]
        self._worded = Sieve(worded, signature)
        self._wordless = Sieve((pattern for pattern in sure if pattern not in worded), signature)
        groups = map_reduce(sure, self._query)
        self._homes = {query: Sieve(group, signature) for query, group in groups.items()}
        self._asks = bool(self.relation.hypotheses) and rules.doubts != "none"
        self._thrifty = rules.doubts == "likely"
        self._any_path = rules.doubts == "all" or not self.relation.hypotheses
        self._cues = {form for cue in self.relation.cues if self._asks for form in all_forms(cue)}
        doubtful = [rule.pattern for rule in rules.rules if not rule.sure]
        self._open = self._asks and bool(
            self.relation.outlines or not all(map(shapes.main_word, doubtful))
        )

    def tier(self, text: str) -> Tier | None:
        signature, worded = self.relation.signature, self._worded
        if not could_fill(text, signature, described=signature.x.described):
            return None
        words, names = set(words_of(text)), signature.names
        if worded(text, words):
            return Tier.NEAR if reach(text, worded.words, names) <= NEAR_A_WORD else Tier.WORDED
        if self._wordless(text, words):
            return Tier.WORDLESS
        cues = words & self._cues
        if cues and (not self._thrifty or reach(text, cues, names) <= NEAR_A_CUE):
            return Tier.CUED
        if self._open and self._thrifty:
            return Tier.TYPED if names == 2 and reach(text, set(), 2) <= NEAR_EACH_OTHER else None
        return Tier.TYPED if self._open else None

    @property
    def queries(self) -> list[Query]:
        """One for each word of a sure template. They find all of the first three tiers."""
        return list(self._homes)

    @property
    def cued(self) -> Query | None:
        return Query((Clause(tuple(sorted(self._cues))),)) if self._cues else None

    def home(self, text: str) -> Query | None:
        """The one of `queries` that is to read a sentence, which several of them may hold."""
        words = words_of(text)
        distinct, spaced = set(words), f" {' '.join(words)} "
        passed = (query for query, sieve in self._homes.items() if sieve(text, distinct))
        # A sieve lets other words stand inside a phrase, and the index does not.
        return next((query for query in passed if _would_find(query, spaced)), None)

    def _query(self, pattern: str) -> Query:
        signature = self.relation.signature
        years = (YEARS,) if signature.x.years or signature.y.years else ()
        return Query(template_query(pattern).clauses[:1] or years)

    def claims(self, reading: Reading) -> Iterator[Claim]:
        """At most one for each pair of fillers."""
        signature = self.relation.signature
        pairs: dict[tuple[Token, Token], list[Join]] = {}
        for join in reading.joins(signature.x.admits, signature.y.admits, paths=self._is_worth):
            pairs.setdefault((join.x, join.y), []).append(join)
        claims = {pair: self._claim(reading, joins) for pair, joins in pairs.items()}
        made = [c for (x, y), c in claims.items() if c and not self._yields(c, claims.get((y, x)))]
        yield from (sure := [claim for claim in made if claim.precision is not None])
        answered = {claim.join.x for claim in sure if self.relation.one_to_one}
        # A pronoun lets one pair be joined twice, so pairs are told apart by their keys.
        barred = [j for joins in pairs.values() for j in joins if j.pattern in self._barred]
        closed = {_keys(reading, join) for join in (*barred, *(claim.join for claim in sure))}
        doubts = [
            c
            for c in made
            if c.precision is None
            and c.join.x not in answered
            and _keys(reading, c.join) not in closed
        ]
        yield from sorted(doubts, key=lambda c: -c.promise)[:DOUBTS_PER_SENTENCE]

    def _is_worth(self, pair: tuple[Filler, Filler]) -> bool:
        """A path between fillers of unusual types has little promise."""
        return self._any_path or self.relation.signature.misfit(*pair) < 1

    def _yields(self, claim: Claim, mirrored: Claim | None) -> bool:
        """Whether the claim on the same pair in the other order makes this one needless."""
        if mirrored is None:
            return False
        if (claim.precision is None) != (mirrored.precision is None):
            return claim.precision is None
        weaker = (claim.promise, claim.join.y.i) < (mirrored.promise, claim.join.x.i)
        return self.relation.symmetric and weaker

    def _claim(self, reading: Reading, joins: list[Join]) -> Claim | None:
        signature, first = self.relation.signature, joins[0]
        x, y = reading.filler.beside(first.x, first.y), reading.filler.beside(first.y, first.x)
        typical = signature.is_typical(x, y)
        known = [
            (rule, join)
            for join in joins
            if (rule := self._rules.get(shapes.spelled(join.pattern)))
            and (signature.has_object or not join.omits_object)
        ]
        for rule, join in sorted(known, key=lambda pair: -pair[0].precision):
            typed = typical if shapes.main_word(rule.pattern) else signature.is_leading(x, y)
            if rule.sure and (typed or rule.own or not self.relation.hypotheses):
                return Claim(join, rule.precision)
        readable = [j for _, j in known] or [j for j in joins if not shapes.is_loose(j.pattern)]
        if not (self._asks and readable):
            return None
        promise = self._promise(joins, [rule for rule, _ in known], x, y)
        least = LIKELY_PROMISE if self._thrifty else MIN_PROMISE
        return Claim(readable[0], None, promise) if promise >= least else None

    def _promise(self, joins: list[Join], rules: list[Rule], x: Filler, y: Filler) -> float:
        patterns, (first, second) = [join.pattern for join in joins], sorted((x.span, y.span))
        signals = {
            "bias": 1,
            "precision": max((rule.precision for rule in rules), default=0),
            "cue": any(word.lower in self._cues for join in joins for word in join.words),
            "outline": max(self._outlines.get(shapes.outline(p), 0) for p in patterns),
            "refuted": not self._refuted.isdisjoint(patterns),
            "misfit": self.relation.signature.misfit(x, y),
            "words": min(len(shapes.content_words(pattern)) for pattern in patterns),
            "distance": log1p(max(second[0] - first[1], 0) / 6),
        }
        return round(1 / (1 + exp(-sum(_PROMISE[name] * v for name, v in signals.items()))), 3)
