import pytest
from hypothesis import given
from hypothesis import strategies as st

from bootstrap.language.fillers.filler import shown
from bootstrap.language.matching import Matcher, Relation, Rule, Rules, Tier
from bootstrap.language.signature import Signature, SlotTypes

NAME, TERM = SlotTypes(("name",)), SlotTypes(("term",))
YEARS = Signature(NAME, SlotTypes(("date",), years=True))
NAMES, TERMS = Signature(NAME, NAME), Signature(TERM, TERM)
PROFILE = "Edda Varn", ("she",)
BOUGHT = "buy/V(subj:X, obj:Y)"


def matcher_of(signature, *patterns):
    return Matcher(Rules(Relation(signature), tuple(Rule(pattern, 1) for pattern in patterns)))


@pytest.fixture
def pairs(read):
    def find(pattern, signature, text, page=()):
        matcher, reading = matcher_of(signature, pattern), read(text, *page)
        claims = matcher.claims(reading) if matcher.tier(text) is not None else ()
        found = (reading.mention(claim.join) for claim in claims)
        return [(shown(m.x), shown(m.y, signature.y.years)) for m in found]

    return find


@pytest.mark.parametrize(
    "dates", ["1756–1791", "27 January 1756 - 1791", "German: Tül; January 27, 1756 — 1791"]
)
def test_life_dates_match_however_they_are_written(pairs, dates):
    text = f"It was by Ivo van Tull ({dates}), a painter."
    assert pairs("X ( Y -", YEARS, text) == [("Ivo van Tull", "1756")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("She died of a fever on 3 May 1950 in Oslo.", [("Edda Varn", "Oslo")]),
        ("Varn (a painter) died in Oslo.", [("Edda Varn", "Oslo")]),
        ("She died young and was buried in Oslo.", []),
        ("The son of Varn died in Oslo.", []),
        ("She died in Ivo's house.", []),
        ("She died in March.", []),
    ],
)
def test_a_gap_stays_inside_its_clause(pairs, text, expected):
    assert pairs("X died … in Y", NAMES, text, PROFILE) == expected


@pytest.mark.parametrize(
    ("pattern", "text"),
    [
        ("Y such as X", "They grow several crops such as wheat, barley, and oats."),
        ("X and other Y", "They grow wheat, barley, oats, and other crops."),
    ],
)
def test_a_list_gives_a_fact_for_each_item(pairs, pattern, text):
    assert pairs(pattern, TERMS, text) == [("wheat", "crop"), ("barley", "crop"), ("oat", "crop")]


@pytest.mark.parametrize(
    ("text", "bought"),
    [
        ("Acme Corp bought Fountain Oil and Gas Inc.", ["Fountain Oil and Gas Inc."]),
        ("Acme Corp bought Bell Inc and Dorr Inc last year.", ["Bell Inc", "Dorr Inc"]),
        ("Acme Corp bought Dorr Aviation <DAV> last year.", ["Dorr Aviation"]),
    ],
)
def test_company_names_are_whole(pairs, text, bought):
    assert [y for _, y in pairs(BOUGHT, NAMES, text)] == bought


def test_templates_of_one_word_share_a_search_and_a_sentence_has_one_home():
    matcher = matcher_of(NAMES, "die/V(subj:X, in:Y)", "die/V(subj:X, at:Y)", BOUGHT)
    died, bought = matcher.queries
    assert {"died", "dies"} <= set(died.clauses[0].phrases)
    assert matcher.home("Ivo Varn bought Dorr.") == bought
    assert matcher.home("Ivo Varn bought Dorr and died in Oslo.") == died


def test_a_sentence_is_not_left_to_a_search_that_cannot_find_it():
    matcher = matcher_of(NAMES, "X and other Y", BOUGHT)
    assert matcher.home("Acme and Bolt bought the other Dorr plant.") == matcher.queries[1]


def test_names_beside_a_template_s_word_put_a_sentence_first():
    tier = matcher_of(NAMES, BOUGHT).tier
    assert tier("Acme Corp then bought Dorr Aviation.") == Tier.NEAR
    assert tier("In Oslo, Varn said that all who were there had bought some more.") == Tier.WORDED


WORDS = st.sampled_from("Ivo Varn She was born died in on of 1756 May 3 ( ) – ; , 's a".split())


@given(st.lists(WORDS, max_size=14), st.sampled_from([YEARS, NAMES]))
def test_the_quick_filter_never_loses_a_match(read, words, signature):
    text = " ".join(words)
    for join in read(text, *PROFILE).joins(signature.x.admits, signature.y.admits, paths=None):
        assert matcher_of(signature, join.pattern).tier(text) is not None


def test_a_sentence_of_over_500_characters_is_read(pairs):
    opening = "; ".join(
        f"the yard built {count} ferries in {1900 + count}" for count in range(2, 20)
    )
    text = f"In those years {opening}; and then Norvale bought Tidewell."
    assert len(text) > 500
    assert pairs(BOUGHT, NAMES, text) == [("Norvale", "Tidewell")]
