"""`facts` runs, `apply` and `ask`, on invented people, crops and matches."""

import json
from itertools import product

import pytest

from bootstrap import AnchorlineError, apply, ask, export, index, learn
from tests.support import http, mistake, records

PEOPLE = [f"{first} {last}" for first, last in zip(
    "Edda Ivo Marta Oskar Lena Tomas Greta Anton Nora Felix Clara Hugo".split(),
    "Varn Tull Okonik Brandvold Szeller Quist Halloway Drexler Imbrey Cast Rusk Weyland".split(),
    strict=True,
)]  # fmt: skip
BORN = {name: str(1801 + 7 * place) for place, name in enumerate(PEOPLE)}
SEEDS = [(name.split()[1], BORN[name]) for name in PEOPLE[:3]]
CLASSES = {
    "trees": ["birch", "maple", "cedar"],
    "metals": ["iron", "copper", "zinc"],
    "crops": ["wheat", "barley", "rice"],
    "diseases": ["malaria", "cholera", "typhus"],
}
CLUBS = "Arsenal Chelsea Everton Fulham Burnley Watford Brentford Southampton".split()


def indexed(name, folder, texts):
    path = folder / f"{name}.jsonl"
    path.write_text("\n".join(json.dumps({"text": text}) for text in texts))
    index(name, path)
    return name


def pairs(facts):
    return {(fact.x, fact.y) for fact in facts}


def life(place, name):
    year = int(BORN[name])
    yield f"It is known that {name} moved to the coast in {year + 30}."
    yield f"{name} died in {year + 70} at the age of seventy."
    if place < 8:
        yield f"{name} was born on 3 May {year} in the north of the country."
        yield f"As the records show, {name} was born in {year}."
    # No seed is written this way, so only facts that feed back can find it.
    if place >= 3:
        yield f"The hall is the work of the architect {name} ({year}–{year + 70})."


@pytest.fixture(scope="module")
def lives(service, tmp_path_factory):
    texts = [text for place, name in enumerate(PEOPLE) for text in life(place, name)]
    return indexed("lives", tmp_path_factory.mktemp("lives"), texts)


@pytest.fixture(scope="module")
def births(lives):
    return learn(*SEEDS, source=lives, kind="facts", name="births")


def test_facts_feed_back_and_find_a_template_that_no_seed_shows(births):
    assert {template.template: template.round for template in births}["X (Y -)"] == 2
    assert pairs(export("births", "anchors")) == set(BORN.items())


def test_seeds_in_another_letter_case_give_the_same_facts(lives):
    run = learn(*[(x.lower(), y) for x, y in SEEDS], source=lives, kind="facts").run
    assert pairs(export(run.id, "anchors")) == set(BORN.items())


def test_hearst_patterns_are_learned_and_read_lists(service, tmp_path):
    texts = []
    for plural, (first, second, third) in CLASSES.items():
        texts += [f"The report is about {plural} such as {first}, {second} and {third}."]
        texts += [f"We have all read about {first} and other {plural} in the news."]
    texts += ["The report is about things such as birch, iron and wheat."]
    source = indexed("classes", tmp_path, texts)
    learned = learn("birch,tree", "iron,metal", source=source, kind="facts")
    assert {"Y such as X", "X and other Y"} <= {template.template for template in learned}
    found = pairs(export(learned.run.id, "anchors"))
    assert found == {(x, plural[:-1]) for plural, members in CLASSES.items() for x in members}


def test_between_terms_a_vague_wording_is_not_taken_for_the_clearest(service, tmp_path):
    texts = []
    for plural, members in CLASSES.items():
        for place, member in enumerate(members):
            texts += [f"In region {place} the {plural} include {member}."]
            texts += [f"Survey {place} found that the local {plural} include {member}."]
            texts += [f"Report {place} is about {plural} such as {member}."]
            texts += [f"As we know, {member} is a {plural[:-1]}."]
    learned = learn(
        "birch,tree", "iron,metal", source=indexed("vague", tmp_path, texts), kind="facts"
    )
    assert any(note.startswith("In 'X is a Y'") for note in learned.run.notes)
    assert "Y such as X" in {template.template for template in learned}


def test_a_small_budget_reads_a_rare_template_beside_a_common_one(service, tmp_path):
    texts = [f"{name} was born in {BORN[name]}." for name in PEOPLE[:8]]
    texts += [f"The birth of {name} in {BORN[name]} was a joy." for name in PEOPLE]
    texts += [f"Ada Penn was born in 1900, says paper {number}." for number in range(9_000)]
    source = indexed("crowded", tmp_path, texts)
    run = learn(*SEEDS, source=source, kind="facts", max_sentences=600).run
    assert any("left unread" in note for note in run.notes)
    assert {(name, BORN[name]) for name in PEOPLE[8:]} <= pairs(export(run.id, "anchors"))


def test_seeds_that_the_source_lacks_are_explained(lives):
    with pytest.raises(AnchorlineError, match="0 sentences hold both halves of a seed"):
        learn("Mozart,1756", source=lives, kind="facts")
    assert "not a pair" in mistake("learn", "Mozart", "--kind", "facts", "--source", lives)


def test_apply_gives_only_what_is_asserted_unless_asked(births, tmp_path):
    path = tmp_path / "new.txt"
    path.write_text(
        "Rita Holm was born in 1950. Holm was born on 2 June 1950 in a small town. "
        "Karl Moss was not born in 1960. Was Paul Lund born in 1970? "
        "Anna Berg may have been born in 1980."
    )
    (fact,) = records("apply", "births", path)
    assert (fact["x"], fact["y"], len(fact["evidence"])) == ("Rita Holm", "1950", 2)
    every = {f.x: f.modality for f in apply("births", path, modality="planned,negated")}
    assert (every["Karl Moss"], every["Anna Berg"]) == ("negated", "planned")


def test_apply_merges_facts_across_requests(births, tmp_path):
    padding = "and it is said that the house is still there " * 8
    lines = [f"Rita Holm (1950–2001) built house {n}, {padding}today." for n in range(3_000)]
    (path := tmp_path / "long.txt").write_text("\n\n".join(lines))
    assert path.stat().st_size > 1_100_000
    assert [(fact.x, fact.y) for fact in apply("births", path)] == [("Rita Holm", "1950")]


def test_apply_to_the_source_gives_the_run_s_facts(births, lives):
    assert apply("births", source=lives) == export("births", "anchors")


def test_the_same_words_state_a_fact_on_each_page(births, tmp_path):
    names = ["Rita Holm", "Anna Berg"]
    pages = [{"title": n, "text": f"{n} is a painter. She was born in 1950."} for n in names]
    (path := tmp_path / "pages.jsonl").write_text("\n".join(map(json.dumps, pages)))
    index("profiles", path)
    assert pairs(apply("births", source="profiles")) == {(name, "1950") for name in names}


def test_apply_and_ask_over_http(births, service):
    applied = http(
        service, "POST", "/api/runs/births/apply", {"text": "Rita Holm was born in 1950."}
    )
    assert [fact["y"] for fact in json.loads(applied.data)] == ["1950"]
    answered = http(service, "POST", "/api/runs/births/ask", {"y": "1808"})
    assert [fact["x"] for fact in json.loads(answered.data)] == ["Ivo Tull"]


@pytest.mark.parametrize(
    ("action", "body"),
    [
        ("apply", {}),
        ("apply", {"path": "notes.txt"}),
        ("apply", {"text": "Words.", "modality": "rumoured"}),
        ("ask", {"x": "Varn", "y": "1801"}),
        ("ask", {"x": "?"}),
    ],
)
def test_bad_requests_are_refused(births, service, action, body):
    assert http(service, "POST", f"/api/runs/births/{action}", body).status == 400


def test_ask_takes_a_name_as_people_type_it(births):
    assert [fact["y"] for fact in records("ask", "births", "--x", "hugo weyland")] == ["1878"]
    assert pairs(ask("births", x="Tull")) == {("Ivo Tull", "1808")}
    assert ask("births", x="Nobody") == []


def test_what_a_review_rejects_finds_nothing(lives, service):
    run = learn(*SEEDS, source=lives, kind="facts").run
    for what, key in (("template", "X ( Y -"), ("anchor", "oskar brandvold|1822")):
        review = {"track": 0, "what": what, "key": key, "accepted": False}
        assert http(service, "POST", f"/api/runs/{run.id}/reviews", review).status < 300
    assert {fact.x for fact in apply(run.id, source=lives)} == {*PEOPLE[:8]} - {"Oskar Brandvold"}


def test_winning_answers_who_played_but_playing_never_answers_who_won(service, tmp_path):
    texts = [
        text
        for one, other in product(CLUBS[:4], CLUBS[4:])
        for text in (
            f"{one} played against {other} in the league on Saturday.",
            f"The fans were glad that {one} won against {other} at the weekend.",
        )
    ]
    texts += [
        "Leeds won against Liverpool in the cup.",
        "Derby played against Liverpool in the cup.",
    ]
    source = indexed("matches", tmp_path, texts)
    run = learn("play against", "win against", source=source).run
    played = ask(run.id, y="Liverpool", seed="play against")
    assert {fact.x for fact in played} == {"Leeds", "Derby"}
    assert [fact.x for fact in ask(run.id, y="Liverpool", seed="win against")] == ["Leeds"]
