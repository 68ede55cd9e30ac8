from hypothesis import given
from hypothesis import strategies as st

from bootstrap.language.fillers.filler import Filler
from bootstrap.language.reading import Mention
from bootstrap.records import Evidence
from bootstrap.scoring.distilled import Distilled
from bootstrap.scoring.statements import Statement, with_narrower_places

SENTENCE = "Jo was born in Seoul, Korea."
JO = Filler("Jo", "jo", "name", "person", (0, 2))


def mention(pattern="X of Y", place="Seoul", chance=0.0):
    start = SENTENCE.index(place)
    y = Filler(place, place.lower(), "name", "place", (start, start + len(place)))
    evidence = Evidence(SENTENCE, "", "Jo", place)
    return Mention(pattern, pattern, JO, y, "asserted", evidence, (1,), SENTENCE, (), chance)


def doubts(*patterns):
    return [Statement(mention(pattern), None, 0.3) for pattern in patterns]


def test_verdicts_on_a_wording_carry_over_to_its_other_matches():
    scorer = Distilled(doubts(*["X of Y"] * 21, *["X near Y"] * 21))
    chances = scorer.chances(dict.fromkeys(range(20), True) | dict.fromkeys(range(21, 41), False))
    assert chances[20] > 0.85
    assert chances[41] < 0.15


def test_verdicts_on_a_word_carry_over_to_a_wording_that_has_none():
    asked = ["native/N(be:X, of:Y)"] * 20 + ["visitor/N(be:X, of:Y)"] * 20
    scorer = Distilled(doubts(*asked, "native/N(be:X, from:Y)", "visitor/N(be:X, from:Y)"))
    *_, native, visitor = scorer.chances({place: place < 20 for place in range(40)})
    assert native > visitor + 0.2


@given(st.lists(st.booleans(), min_size=30, max_size=60))
def test_the_chance_of_one_wording_is_near_its_share_of_passes(passed):
    chances = Distilled(doubts(*["X of Y"] * len(passed))).chances(dict(enumerate(passed)))
    assert abs(chances[0] - sum(passed) / len(passed)) < 0.05


def test_a_town_has_at_least_the_chance_of_its_country():
    town, country = mention(), mention(place="Korea", chance=0.7)
    found = with_narrower_places([country], [town, country])
    assert {each.y.text: each.chance for each in found} == {"Seoul": 0.7, "Korea": 0.7}


def test_a_country_gains_nothing_from_its_town():
    town = mention(chance=0.7)
    assert with_narrower_places([town], [town, mention(place="Korea")]) == [town]
