import pytest

from bootstrap.documents.records import Page, Sentence
from bootstrap.language.reading import Reading

BUY = "buy/V(subj:X, obj:Y)"


@pytest.fixture
def read(parser):
    def reading(text, title="", stand_ins=()):
        page = Page(1, "page", title, (), stand_ins)
        return Reading(Sentence(0, text, 0, page), parser.parse([text])[0])

    return reading


@pytest.mark.parametrize(
    "text",
    [
        "Google bought YouTube.",
        "Google Inc. has bought YouTube.",
        "YouTube was bought by Google in 2006.",
        "YouTube, which Google bought in 2006, is popular.",
        "Google, which bought YouTube in 2006, is large.",
        "Google bought Android and YouTube.",
        "Google bought a video site, YouTube, in 2006.",
        "Google grew quickly and bought YouTube.",
        "Google managed to buy YouTube.",
        "After buying YouTube, Google grew quickly.",
        "Google said it had bought YouTube.",
    ],
)
def test_syntax_is_undone(read, text):
    found = read(text).between("google", "youtube")
    assert [(m.pattern, m.wording, m.modality) for m in found] == [(BUY, "X bought Y", "asserted")]


@pytest.mark.parametrize(
    ("text", "wording"),
    [
        ("YouTube was sold to Google.", "Y was sold to X"),
        ("Investors sold YouTube to Google.", "Y was sold to X"),
        ("Google took YouTube over.", "X took over Y"),
        ("YouTube is owned by Google.", "X owns Y"),
        ("Google's takeover of YouTube surprised many.", "X's takeover of Y"),
        ("The takeover of YouTube by Google surprised many.", "X's takeover of Y"),
        ("YouTube, a subsidiary of Google, grew.", "Y is a subsidiary of X"),
        ("Google is the parent company of YouTube.", "X is the parent company of Y"),
        ("Google took control of YouTube.", "X took control of Y"),
        ("Google and YouTube merged.", "X and Y merged"),
        ("Last year, Google co-founded YouTube.", "X co-founded Y"),
        ("The Google-owned YouTube grew.", "X-owned Y"),
    ],
)
def test_wording(read, text, wording):
    assert wording in [mention.wording for mention in read(text).between("google", "youtube")]


@pytest.mark.parametrize(
    ("text", "modality"),
    [
        ("Google agreed to buy YouTube.", "planned"),
        ("Google may buy YouTube.", "planned"),
        ("Will Google buy YouTube?", "planned"),
        ("If Google buys YouTube, prices will rise.", "planned"),
        ("Google did not buy YouTube.", "negated"),
        ("Google never bought YouTube.", "negated"),
        ("Google failed to buy YouTube.", "negated"),
        ("Google denied that it had bought YouTube.", "negated"),
    ],
)
def test_modality(read, text, modality):
    assert [mention.modality for mention in read(text).matches(BUY)] == [modality]


def test_a_template_never_leaves_out_an_object(read):
    found = read("Google bought Android from YouTube.").between("google", "youtube")
    assert not [mention for mention in found if "/V" in mention.pattern]


def test_a_pronoun_stands_for_the_subject_of_its_page(read):
    text = "In 1990 she bought Tidewell Ferries."
    (found,) = read(text, "Ada Marsh (investor)", ("she",)).matches(BUY)
    assert (found.x.text, found.y.text) == ("Ada Marsh", "Tidewell Ferries")
    assert text[slice(*found.evidence.x_span)] == "she"
    assert read(text, "Harbour news").matches(BUY) == []


@pytest.mark.parametrize(
    ("text", "verb", "x", "y"),
    [
        ("Heavy smoking causes lung cancer.", "cause", "heavy smoking", "lung cancer"),
        ('Orwell wrote "Animal Farm" in London.', "write", "orwell", "animal farm"),
    ],
)
def test_anchors_beyond_names(read, text, verb, x, y):
    (found,) = read(text).matches(f"{verb}/V(subj:X, obj:Y)")
    assert (found.x.key, found.y.key) == (x, y)
