"""Against a real OpenSearch: these are skipped unless `opensearch` is on PATH."""

import functools
import json
import shutil
import tempfile
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from benchmarks.rig import Service, free_port, opensearch_server
from bootstrap import index
from bootstrap.backends import opensearch
from bootstrap.backends.base import Clause, Query
from bootstrap.backends.catalog import open_source
from bootstrap.backends.opensearch import OpenSearchSource
from bootstrap.documents.records import Document
from bootstrap.documents.sentences import split
from bootstrap.errors import ConflictError, UnavailableError
from bootstrap.sample import MIRROR
from bootstrap.settings import load_settings

QUERIES = [
    Query(),
    Query.of("bought"),
    Query.of("VARNELL Systems", "Ostrín"),
    Query.of("company's"),
    Query((Clause(("took over", "signed deal"), slop=3),)),
    Query((Clause(("absent",), title="deal", stand_ins=("the",)),)),
    Query((Clause(()),)),
    Query.of("O'Brien: (x \""),
    Query.of("!!"),
]


@pytest.fixture(scope="module")
def url():
    if not (program := shutil.which("opensearch")):
        pytest.skip("There is no opensearch on PATH.")
    with tempfile.TemporaryDirectory() as folder, opensearch_server(program, Path(folder)) as found:
        yield found[0]


@pytest.fixture(scope="module")
def remote(url, tmp_path_factory):
    """The settings of a running service on OpenSearch."""
    chosen = {"opensearch_url": url, "workers": 2, "allow_private_hosts": True}
    with Service(home := tmp_path_factory.mktemp("remote"), **chosen):
        yield chosen | {"home": home}


def document(number):
    text = f"The firm bought mill number {number} in the spring. It was a good year for all."
    return split(Document(f"https://example.org/{number}", "Mills", text))


def test_it_answers_as_the_local_index_does(remote, sample, monkeypatch):
    monkeypatch.setattr(opensearch, "SCAN_STEP", 50)
    index("Sample", *sorted(path for path in MIRROR.iterdir() if path.is_dir()), **remote)
    ours, local = (
        open_source(load_settings(**remote), "Sample"),
        open_source(load_settings(), sample),
    )
    for query in QUERIES:
        assert ours.count(query) == local.count(query)
        assert ours.sample(query, 120, 2**60) == local.sample(query, 120, 2**60)
        assert list(ours.scan(query)) == list(local.scan(query))
        assert ours.pages(query) == local.pages(query)
    page = min(local.pages(Query()))
    assert ours.document(page) == local.document(page)


def test_a_view_shows_nothing_later_or_unpublished(url):
    source = OpenSearchSource(url, "views", create=True)
    assert source.add([document(1), document(2), document(1)]) == 2
    view = source.at(source.version())
    source.write([document(2), document(3)])
    assert source.info().documents == 2
    source.publish()
    assert (view.info().documents, source.info().documents) == (2, 3)
    assert len(source.sample(Query.of("good year"), 10)) == 1


def test_urls_are_resumed_and_their_duplicates_removed(remote, tmp_path):
    requested = []

    class Files(SimpleHTTPRequestHandler):
        def log_request(self, *_):
            requested.append(self.path)

    def publish(name, numbers):
        rows = [{"title": "Mills", "text": " ".join(document(n).sentences)} for n in numbers]
        (tmp_path / name).write_text("\n".join(map(json.dumps, rows)))

    publish("a.jsonl", [1, 2])
    publish("b.jsonl", [2, 3])
    handler = functools.partial(Files, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        urls = [f"http://127.0.0.1:{server.server_port}/{name}.jsonl" for name in "abc"]
        first = index("urls", *urls, **remote)
        publish("c.jsonl", [4])
        second = index("urls", *urls, **remote)
        assert sorted(requested) == ["/a.jsonl", "/b.jsonl", "/c.jsonl", "/c.jsonl"]
        publish("a.jsonl", [5])
        third = index("urls", *urls, **remote)
        server.shutdown()
    assert (first.documents, first.drops) == (3, {"duplicate": 1, "http_error": 1})
    assert (second.documents, third.documents) == (1, 1)


def test_a_newer_index_is_refused(url, monkeypatch):
    OpenSearchSource(url, "newer", create=True)
    monkeypatch.setattr(opensearch, "FORMAT_VERSION", 0)
    with pytest.raises(ConflictError, match="Upgrade Anchorline"):
        OpenSearchSource(url, "newer")


def test_a_server_that_is_down_is_a_reason_to_pause():
    with pytest.raises(UnavailableError, match="OpenSearch failed") as raised:
        OpenSearchSource(f"http://admin:open-sesame@127.0.0.1:{free_port()}", "news")
    assert "open-sesame" not in str(raised.value)
