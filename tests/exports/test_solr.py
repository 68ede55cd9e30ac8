"""`python -m benchmarks.exports synonyms` loads these rules into OpenSearch."""

import pytest

from bootstrap.api.export import export_bytes
from bootstrap.exports import solr
from tests.stored import store_run, template, verb


def rules(*templates):
    return b"".join(solr.write(templates)).decode().splitlines()


def test_if_win_entails_play_a_search_for_play_finds_win():
    seed = ("win", "play")
    halves = [
        verb("win", "won", "seed", seed=seed),
        verb("play", "played", "seed", seed=seed, relation="entailed_by_seed"),
    ]
    assert b"".join(export_bytes(store_run([(seed, halves, [])]), "solr")) == b"play => play, win\n"


def test_a_paraphrase_goes_both_ways_and_a_query_has_one_rule():
    found = verb("buy", "bought"), verb("annex", "annexed", relation="entails_seed")
    assert rules(*(c.template for c in found)) == [
        "acquire => acquire, buy, annex",
        "buy => buy, acquire",
    ]


@pytest.mark.parametrize(
    ("text", "pattern", "phrase"),
    [
        ("X took over Y", "take/V(subj:X, over:Y)", "take over"),
        ("X took control of Y", "take/V(subj:X, obj:control/N(of:Y))", "take control of"),
        ("X bought a stake in Y", "buy/V(subj:X, obj:stake/N(in:Y))", "buy a stake in"),
        ("X's takeover of Y", "takeover/N(of:Y, by:X)", "takeover of"),
        ("X is the owner of Y", "owner/N(be:X, of:Y)", "owner of"),
    ],
)
def test_the_phrase_is_what_leads_from_x_to_y(text, pattern, phrase):
    assert rules(template(text, pattern, "entails_seed")) == [f"acquire => acquire, {phrase}"]


@pytest.mark.parametrize(
    ("text", "pattern"),
    [
        ("Y was sold to X", "sell/V(obj:Y, to:X)"),
        ("Y joined X", "join/V(subj:Y, obj:X)"),
        ("Y is a unit of X", "unit/N(be:Y, of:X)"),
        ("X and Y", "X and Y"),
        ("X a=>b Y", "a=>b/V(subj:X, obj:Y)"),
    ],
)
def test_swapped_roles_unknown_roles_and_rule_syntax_are_left_out(text, pattern):
    assert rules(template(text, pattern)) == []


def test_a_seed_that_is_a_template_is_searched_by_its_words():
    found = template(
        "X rules Y", "rule/V(subj:X, obj:Y)", "entails_seed", seed=("X is the king of Y",)
    )
    assert rules(found) == ["king of => king of, rule"]
