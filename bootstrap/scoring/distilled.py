"""A cheap copy of the verifier, fitted to its verdicts on one text (Hinton et al. 2015).

It is a logistic regression on a match's wording and types, and starts from the match's promise.
"""

from collections.abc import Mapping, Sequence
from math import log

import numpy as np

from bootstrap.language.patterns import shapes
from bootstrap.language.reading import Mention
from bootstrap.scoring.statements import Statement

# Each weight is held to zero as firmly as by four verdicts.
_PRIOR = 1.0
# Adagrad (Duchi et al. 2011) has settled after so many steps.
_STEPS, _RATE = 150, 0.5
_MAX_WORDS, _MAX_WORDS_BETWEEN = 3, 8


def traits(mention: Mention) -> list[str]:
    x, y, pattern = mention.x, mention.y, mention.pattern
    first, second = sorted((x.span, y.span))
    between = mention.evidence.sentence.count(" ", first[1], second[0])
    shape = pattern, shapes.outline(pattern), ""
    return [
        *shape,
        *(f"{x.type} {y.type} {each}" for each in shape),
        *(f"word {word}" for word in shapes.content_words(pattern)),
        *(f"{n} {min(len(f.text.split()), _MAX_WORDS)}" for n, f in (("x", x), ("y", y))),
        f"{first == x.span} {min(between, _MAX_WORDS_BETWEEN)}",
        mention.mood,
    ]


class Distilled:
    def __init__(self, doubts: Sequence[Statement]) -> None:
        ids: dict[str, int] = {}
        rows = [[ids.setdefault(t, len(ids)) for t in traits(each.mention)] for each in doubts]
        self._traits = np.array([trait for row in rows for trait in row])
        self._owners = np.repeat(np.arange(len(rows)), list(map(len, rows)))
        self._odds = np.array([log(each.promise / (1 - each.promise)) for each in doubts])

    def chances(self, passed: Mapping[int, bool]) -> list[float]:
        """That the verifier would pass each doubt, given its verdicts on those at some places."""
        places = np.array(sorted(passed))
        known, truth = np.isin(self._owners, places), np.array([passed[p] for p in places])
        traits, owners = self._traits[known], np.searchsorted(places, self._owners[known])
        used, traits = np.unique(traits, return_inverse=True)
        weights, squares = np.zeros(len(used)), np.full(len(used), 1e-8)
        for _ in range(_STEPS):
            errors = truth - _chance(self._odds[places] + np.bincount(owners, weights[traits]))
            slope = np.bincount(traits, errors[owners]) - _PRIOR * weights
            squares += slope**2
            weights += _RATE * slope / np.sqrt(squares)
        every = np.bincount(used, weights, self._traits.max() + 1)[self._traits]
        found: list[float] = (
            _chance(self._odds + np.bincount(self._owners, every)).round(3).tolist()
        )
        return found


def _chance(odds: np.ndarray) -> np.ndarray:
    return np.asarray(1 / (1 + np.exp(-odds)))
