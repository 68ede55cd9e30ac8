import pytest
from hypothesis import given
from hypothesis import strategies as st
from yarl import URL

from bootstrap.web.addresses import is_public, page_url, site_of


@pytest.mark.parametrize(
    "address",
    "127.0.0.1 10.1.2.3 172.16.0.1 192.168.0.1 169.254.1.1 100.64.0.1 0.0.0.0 224.0.0.1 ::1 "
    ":: fe80::1 fd00::1 fec0::1 ::ffff:10.0.0.1 64:ff9b::a00:1 2002:7f00:1:: ::10.0.0.1".split(),
)
def test_private_addresses_are_known_in_every_wrapping(address):
    assert not is_public(address)


def test_a_number_that_only_a_resolver_reads_as_an_address_is_refused():
    assert not is_public("2130706433")


@pytest.mark.parametrize("address", ["93.184.216.34", "2606:2800::1", "64:ff9b::5db8:d822"])
def test_public_addresses(address):
    assert is_public(address)


@pytest.mark.parametrize(
    ("link", "expected"),
    [
        ("HTTP://Example.org:80", "http://example.org/"),
        (" ../b c#top", "https://example.org/b%20c"),
        ("//user:secret@example.org/?q=1", "https://example.org/?q=1"),
        ("javascript:void(0)", "None"),
        ("ftp://example.org/", "None"),
        ("http://example.org:99999/", "None"),
    ],
)
def test_a_page_has_one_spelling(link, expected):
    assert str(page_url(link, URL("https://example.org/news/a"))) == expected


@given(st.sampled_from(["", "http://", "//", "https://a.org/"]), st.text(max_size=30))
def test_any_link_gives_a_web_url_or_nothing(start, rest):
    if url := page_url(start + rest, URL("https://example.org/")):
        assert url.scheme in ("http", "https") and site_of(URL(str(url))) == site_of(url)
