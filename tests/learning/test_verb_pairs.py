from math import exp

import pytest

from bootstrap.learning.verb_pairs import TOLERANCE, likeness

SEEDS = [{"contradicts": 3.0}, {"contradicts": 6.0}]


def test_a_trait_within_the_range_of_the_seeds_costs_nothing():
    assert likeness({"contradicts": 4.0}, SEEDS) == 1


def test_a_trait_outside_it_lowers_the_score():
    assert likeness({"contradicts": 3 - TOLERANCE["contradicts"]}, SEEDS) == pytest.approx(exp(-1))
