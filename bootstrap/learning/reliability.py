"""How far to trust the templates and the pairs of a `facts` run."""

from collections.abc import Iterable, Mapping
from math import log

Pmi = Mapping[tuple[str, str], float]
"""For each pair's key and pattern."""

# One-to-one relations give about 1.0, with namesakes and parse errors; acquisitions over 1.1.
MAX_YS_PER_X = 1.08


def precision(right: float, tried: int) -> float:
    """Matches with the right Y over matches with any Y (Ravichandran and Hovy 2002).

    One more trial is counted as half right, so that two lucky matches are not certainty.
    """
    return (right + 0.5) / (tried + 1)


def pmi(together: int, pair: int, template: int, sentences: int) -> float:
    """Pointwise mutual information, discounted where counts are low (Pantel and Ravichandran 2004)."""
    pair, template = max(pair, together), max(template, together)
    rarer = min(pair, template)
    discount = together / (together + 1) * rarer / (rarer + 1)
    return max(log(together * sentences / (pair * template)), 0.0) * discount


def template_reliability(table: Pmi, pairs: Mapping[str, float]) -> dict[str, float]:
    """Espresso (Pantel and Pennacchiotti 2006): the mean over pairs of scaled PMI × reliability."""
    top = max(table.values(), default=0.0) or 1.0
    found: dict[str, float] = {}
    for (pair, pattern), value in table.items():
        found[pattern] = found.get(pattern, 0.0) + value / top * pairs[pair] / len(pairs)
    return found


def pair_reliability(table: Pmi, templates: Mapping[str, float]) -> dict[str, float]:
    """The mirror image of `template_reliability`."""
    return template_reliability({(p, pair): v for (pair, p), v in table.items()}, templates)


def is_one_to_one(pairs: Iterable[tuple[str, str]]) -> bool:
    """Whether an X has one Y, as a person has one birth year."""
    distinct = set(pairs)
    return len(distinct) <= MAX_YS_PER_X * len({x for x, _ in distinct})
