import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bootstrap.backends.base import Clause, Query
from bootstrap.backends.catalog import open_source
from bootstrap.backends.live import is_live, mark_live
from bootstrap.backends.live.base import MAX_QUERY_CHARS, search_texts
from bootstrap.errors import AnchorlineError
from bootstrap.settings import load_settings


@pytest.mark.parametrize(
    ("name", "setting"),
    [
        ("wikipedia", "CONTACT"),
        ("mediawiki", "MEDIAWIKI_URL"),
        ("searxng", "SEARXNG_URL"),
        ("brave", "BRAVE_API_KEY"),
    ],
)
def test_a_missing_setting_is_named(name, setting, tmp_path):
    with pytest.raises(AnchorlineError, match=f"ANCHORLINE_{setting}"):
        mark_live(load_settings(home=tmp_path), name)


def test_an_index_named_like_a_service_is_not_live(tmp_path):
    settings = load_settings(home=tmp_path, contact="ops@example.org")
    open_source(settings, "wikipedia", create=True)
    assert not is_live(settings, "wikipedia")


def test_every_query_is_searched_before_any_second_spelling():
    queries = [
        Query((Clause(("buy", "bought")), Clause(("from",)))),
        Query.of("O'Brien", "New York"),
    ]
    assert search_texts(queries) == ['"buy" "from"', '"O\'Brien" "New York"', '"bought" "from"']


@given(st.lists(st.text(max_size=200) | st.sampled_from(["!google", ":fr", 'a" OR insource:/x/'])))
def test_text_from_pages_never_becomes_search_syntax(phrases):
    for text in search_texts([Query.of(*phrases)]):
        assert len(text) <= MAX_QUERY_CHARS
        assert re.fullmatch(r"""(?:"\w[\w'’. -]*" ?)+""", text)
