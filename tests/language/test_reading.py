import pytest

BUY = "buy/V(subj:X, obj:Y)"


def between(reading, x, y):
    joins = reading.joins(lambda one: one.key == x, lambda other: other.key == y, paths=None)
    return list(map(reading.mention, joins))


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
    found = between(read(text), "google", "youtube")
    assert [(m.pattern, m.wording, m.mood) for m in found if "/" in m.pattern] == [
        (BUY, "X bought Y", "asserted")
    ]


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
        ("Google is the largest owner of YouTube.", "X is the largest owner of Y"),
        ("They met Google, a YouTube business partner.", "X is a Y business partner"),
        ("Google took control of YouTube.", "X took control of Y"),
        ("Google and YouTube merged.", "X and Y merged"),
        ("Last year, Google co-founded YouTube.", "X co-founded Y"),
        ("The Google-owned YouTube grew.", "X-owned Y"),
    ],
)
def test_wording(read, text, wording):
    assert wording in [mention.wording for mention in between(read(text), "google", "youtube")]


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
def test_modality(matches, text, modality):
    assert [mention.mood for mention in matches(BUY, text)] == [modality]


def test_a_template_says_that_it_leaves_out_an_object(read):
    found = between(read("Google bought Android from YouTube."), "google", "youtube")
    assert [m.wording for m in found if "/V" in m.pattern] == ["X bought something from Y"]


def test_a_pronoun_stands_for_the_subject_of_its_page(matches):
    text = "In 1990 she bought Tidewell Ferries."
    (found,) = matches(BUY, text, "Ada Marsh (investor)", ("she",))
    assert (found.x.text, found.y.text) == ("Ada Marsh", "Tidewell Ferries")
    assert text[slice(*found.evidence.x_span)] == "she"
    assert matches(BUY, text, "Harbour news") == []


@pytest.mark.parametrize(
    ("text", "verb", "x", "y"),
    [
        ("Heavy smoking causes lung cancer.", "cause", "heavy smoking", "lung cancer"),
        ('Orwell wrote "Animal Farm" in London.', "write", "orwell", "animal farm"),
    ],
)
def test_anchors_beyond_names(matches, text, verb, x, y):
    (found,) = matches(f"{verb}/V(subj:X, obj:Y)", text)
    assert (found.x.key, found.y.key) == (x, y)


@pytest.mark.parametrize(
    ("text", "mood"),
    [
        ("Google is buying YouTube.", "planned"),
        ("Google To Buy YouTube", "planned"),
        ("Had Google bought YouTube, it would lead.", "planned"),
        ("Google will grow by buying YouTube.", "planned"),
        ("It is false that Google bought YouTube.", "negated"),
        ("Google did not succeed in buying YouTube.", "negated"),
        ("Google was forced to buy YouTube.", "asserted"),
        ("Google bought YouTube to reach more viewers.", "asserted"),
        ("Google's purchase of YouTube fell through.", "negated"),
        ("Regulators blocked Google's purchase of YouTube.", "negated"),
        ("Google's purchase of YouTube is scheduled for June.", "planned"),
        ("Google completed its purchase of YouTube.", "asserted"),
        ("Google's purchase of YouTube did not please its staff.", "doubtful"),
    ],
)
def test_the_governing_words_decide(matches, text, mood):
    found = matches(BUY, text) + matches("purchase/N(of:Y, by:X)", text)
    assert [mention.mood for mention in found] == [mood]


@pytest.mark.parametrize(
    ("pattern", "text", "details"),
    [
        (
            BUY,
            "Norvale bought 60 pct of Tidewell Inc of Durango for $40 million in May.",
            [
                ("for", "$40 million", "amount"),
                ("in", "May", "date"),
                ("how much", "60 pct", "amount"),
            ],
        ),
        (
            "export/V(subj:X, to:Y)",
            "France exported wheat to Egypt last week.",
            [("object", "wheat", "term"), ("when", "last week", "date")],
        ),
        (
            "appoint/V(subj:X, obj:Y)",
            "Acme appointed Jo Park as chairman.",
            [("as", "chairman", "term")],
        ),
        (
            "name/V(subj:X, obj:Y)",
            "Acme named Jo Park chief executive.",
            [("as", "chief executive", "term")],
        ),
    ],
)
def test_details(matches, pattern, text, details):
    (found,) = matches(pattern, text)
    assert [(detail.role, detail.text, detail.type) for detail in found.details] == details
