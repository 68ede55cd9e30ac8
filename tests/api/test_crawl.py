import json

import pytest

from bootstrap import AnchorlineError, crawl, delete_source, search
from tests.servers import Server, article
from tests.support import http, mistake, records


@pytest.fixture
def site(service):
    pages = {f"/{n}": article(f"Pelham bought ship {n}.") for n in range(40)}
    with Server(pages | {"/": article("This is the front page.", *pages)}) as server:
        yield server
    delete_source("crawled")


def test_the_function_and_the_command_share_a_crawl_on_the_workers(site):
    seen = []
    first = crawl("crawled", site.url, max_pages=5, delay=0, progress=seen.append)
    assert (first.documents, first.waiting, seen[-1]) == (5, 36, first)
    (second,) = records("crawl", "crawled", site.url, "--delay", 0)
    assert (second["documents"], second["waiting"]) == (36, 0)
    assert len(search("crawled", "bought")) == 40
    assert len(site.paths) == len(set(site.paths))


def test_a_crawl_is_started_watched_and_cancelled_over_http(service, site):
    path, body = "/api/sources/crawled/crawl", {"urls": [site.url], "delay": 60}
    assert http(service, "POST", path, body).status == 202
    assert http(service, "POST", path, body).status == 409
    assert json.loads(http(service, "GET", path).data)["status"] == "running"
    assert json.loads(http(service, "POST", f"{path}/cancel").data)["status"] == "cancelled"
    assert b'"cancelled"' in http(service, "GET", f"{path}/events").data
    assert http(service, "GET", "/api/sources/other/crawl").status == 404


def test_mistakes_are_named_before_anything_starts():
    assert "not an http or https URL" in mistake("crawl", "crawled", "ftp://example.org/")
    with pytest.raises(AnchorlineError, match="max_pages cannot be 0"):
        crawl("crawled", "http://127.0.0.1/", max_pages=0)
