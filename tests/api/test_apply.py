"""What a run on acquire,buy finds in sentences that it has not seen."""

from itertools import product

import pytest

from bootstrap import apply, learn


def pairs(run, text, **options):
    return {(fact.x, fact.y) for fact in apply(run, text=text, **options)}


def test_a_run_says_the_types_that_it_read(acquisitions):
    assert all("organization" in template.y_type for template in acquisitions)
    assert any("X is read as organization" in note for note in acquisitions.run.notes)


def test_a_fact_has_its_seed_types_details_and_template(acquisitions):
    text = "Harlow Foods Inc. bought Brenner Holdings for $40 million in 2019."
    (fact,) = apply("acquisitions", text=text)
    assert (fact.seed, fact.x_type, fact.y_type) == (("acquire", "buy"), *["organization"] * 2)
    details = {(detail.role, detail.text, detail.type) for detail in fact.details}
    assert details == {("for", "$40 million", "amount"), ("in", "2019", "date")}
    assert fact.evidence[0].template == "X bought Y"


def test_a_wording_that_the_run_never_saw_is_judged_in_its_sentence(acquisitions):
    text = "Harlow Foods became the new owner of Brenner Holdings through a purchase."
    assert pairs("acquisitions", text) == {("Harlow Foods", "Brenner Holdings")}


@pytest.mark.parametrize(
    "text",
    [
        "Harlow Foods received a letter.",
        "Harlow Foods sued Brenner Holdings over its shares.",
        "Harlow Foods's takeover of Brenner Holdings came to nothing.",
        "Harlow Foods's takeover of Brenner Holdings ended in failure.",
        "Harlow Foods's takeover of Brenner Holdings ran aground.",
    ],
)
def test_what_is_not_a_purchase_is_no_fact(acquisitions, text):
    assert pairs("acquisitions", text) == set()


@pytest.mark.parametrize("case", [str.title, str.upper])
def test_a_headline_states_a_fact(acquisitions, case):
    text = case("Harlow Foods buys Brenner Holdings")
    assert pairs("acquisitions", text) == {(case("Harlow Foods"), case("Brenner Holdings"))}


def test_a_deed_stays_one_whatever_is_said_of_its_effects(acquisitions):
    text = "Harlow Foods's takeover of Brenner Holdings did not please its staff."
    assert pairs("acquisitions", text) == {("Harlow Foods", "Brenner Holdings")}


def test_a_run_that_finds_almost_nothing_does_not_say_converged(service):
    run = learn("found", source="sample").run
    assert run.stop_reason != "converged"
    assert any(note.startswith("Warning: ") and "both slots filled" in note for note in run.notes)


def test_a_misspelt_half_is_named_and_left_out(service):
    notes = learn("sell,purchse", source="sample", max_rounds=1).run.notes
    assert notes[0].startswith("Warning: No sentence holds 'purchse'")
    assert not any("entails" in note for note in notes)


def test_doubts_that_get_no_verdict_are_counted(acquisitions):
    text, told = "Harlow Foods became the new owner of Brenner Holdings through a purchase.", []
    assert pairs("acquisitions", text, max_verdicts=0) == set()
    pairs(
        "acquisitions", [text, text.replace("Harlow", "Tarn")], max_verdicts=1, remark=told.append
    )
    assert "doubtful matches" in told[0]


def test_a_long_text_has_more_doubts_settled_than_it_has_verdicts(acquisitions):
    firms = [
        f"{a}{b}" for a, b in product("Har Bren Tar Mor Kel".split(), "low ner wick den".split())
    ]
    deals = {(f"{x} Foods Inc", f"{y} Holdings Ltd") for x, y in product(firms, firms) if x != y}
    texts = [f"{x} became the new owner of {y} through a purchase." for x, y in sorted(deals)]
    found = pairs("acquisitions", texts, max_verdicts=200)
    assert len(found & deals) > 300
    assert found <= deals


def test_a_pronoun_finds_its_name_through_a_chain_of_sentences(acquisitions):
    text = "Harlow Foods Inc. had a good year. It grew fast. It bought Brenner Holdings."
    assert pairs("acquisitions", text) == {("Harlow Foods Inc.", "Brenner Holdings")}
