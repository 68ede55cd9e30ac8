import pytest

from bootstrap.documents.subject import stand_ins


@pytest.mark.parametrize(
    ("title", "sentences", "expected"),
    [
        ("Edda Varn", ["Edda Varn (born 1950) is a painter.", "She lives in Oslo."], ("she",)),
        ("Ivo Tull", ["Ivo Tull (b. 1950) is a painter."], ("he",)),
        ("Ivo Tull", ["He died in Oslo."], ("he",)),
        ("Ivo Tull", ["Born in Oslo, Tull studied law."], ("he",)),
        ("Acme Works", ["Acme Works is a company in Oslo."], ("it", "company")),
        ("Prices rise again", ["He said that they would."], ()),
        ("ACME CHIEF QUITS", ["He said so on Monday."], ()),
    ],
)
def test_what_stands_for_the_title(title, sentences, expected):
    assert stand_ins(title, sentences) == expected
