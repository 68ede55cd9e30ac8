import gzip
import json
import socket

import psutil
import pytest

from benchmarks.rig import Service
from tests.support import http, mistake

TOKEN = "a-long-random-text"
BEARER = {"Authorization": f"Bearer {TOKEN}"}
MEMORY_BYTES = 100_000_000


@pytest.fixture(scope="module")
def guarded(tmp_path_factory):
    with Service(tmp_path_factory.mktemp("guarded"), workers=0, token=TOKEN) as service:
        yield service


@pytest.fixture(scope="module")
def open_url(tmp_path_factory):
    with Service(tmp_path_factory.mktemp("open"), workers=0) as service:
        yield service.address.url


@pytest.mark.parametrize("host", ["0.0.0.0", "::", ""])
def test_serving_beyond_loopback_needs_a_token(tmp_path, host):
    assert "no token" in mistake("serve", "--home", tmp_path, "--host", host, "--port", 0)


@pytest.mark.parametrize("path", ["/api/runs", "/%61pi/runs", "/metrics"])
def test_data_needs_the_token(guarded, path):
    url = guarded.address.url
    assert http(url, "GET", path).status == 401
    assert http(url, "GET", path, headers={"Authorization": "Bearer é"}).status == 401
    assert http(url, "GET", path, headers=BEARER | {"Host": "nlp.example"}).status == 200


def test_health_needs_no_token(guarded):
    assert http(guarded.address.url, "GET", "/healthz").status == 200


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://other.example", "Content-Type": "text/plain"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
        {"Host": "rebound.example", "Origin": "http://rebound.example"},
        {"Host": "127.0.0.1.rebound.example"},
    ],
)
@pytest.mark.parametrize("method", ["GET", "POST"])
def test_another_site_cannot_use_the_api(open_url, method, headers):
    assert http(open_url, method, "/api/runs", headers=headers).status == 403


def test_the_dashboard_and_links_to_it_are_let_in(open_url):
    own = {"Origin": open_url, "Sec-Fetch-Site": "same-origin"}
    for headers in (own, {"Host": "localhost:8000"}, {"Host": "[::1]:8000"}):
        assert http(open_url, "GET", "/api/runs", headers=headers).status == 200
    assert http(open_url, "GET", "/", headers={"Sec-Fetch-Site": "cross-site"}).status == 200


@pytest.mark.skipif(not psutil.LINUX, reason="Only Linux can limit another process.")
@pytest.mark.parametrize(
    "body, headers, statuses",
    [
        (lambda: b" " * 2_000_000, {}, {413}),
        (lambda: gzip.compress(b" " * 2 * MEMORY_BYTES, 1), {"Content-Encoding": "gzip"}, {413}),
        (lambda: b"[" * 900_000, {}, {400}),
        (lambda: b'{"seeds":' + b"[" * 900_000, {}, {400}),
        (lambda: b'{"a":' * 150_000, {}, {400}),
        (lambda: b'{"max_rounds":' + b"9" * 900_000 + b"}", {}, {400}),
        (lambda: _request([[f"verb{n}"] for n in range(50_000)]), {}, {413}),
        (lambda: _request([["buy " * 200_000]]), {}, {400, 413}),
    ],
    ids=["large", "compressed", "lists", "seeds", "objects", "number", "many", "long"],
)
def test_huge_input_is_refused_under_a_cap_on_memory_and_time(guarded, body, headers, statuses):
    url, process = guarded.address.url, guarded.process
    # The first run's request loads the code that reads seeds.
    assert http(url, "POST", "/api/runs", _request([["buy"]]), BEARER).status == 404
    seconds = int(sum(process.cpu_times()[:2])) + 3
    process.rlimit(psutil.RLIMIT_DATA, (process.memory_info().data + MEMORY_BYTES, -1))
    process.rlimit(psutil.RLIMIT_CPU, (seconds, -1))
    response = http(url, "POST", "/api/runs", body(), BEARER | headers)
    process.rlimit(psutil.RLIMIT_CPU, (-1, -1))
    process.rlimit(psutil.RLIMIT_DATA, (-1, -1))
    assert response.status in statuses
    assert len(response.data) < 2_000


def _request(seeds):
    return json.dumps({"seeds": seeds, "source": "news"}).encode()


def test_a_garbled_request_does_not_put_the_token_in_the_log(guarded):
    port = int(guarded.address.url.rpartition(":")[2])
    with socket.create_connection(("127.0.0.1", port)) as connection:
        connection.sendall(f"GET / HTTP/1.1\r\nAuthorization : Bearer {TOKEN}\r\n\r\n".encode())
        assert b" 400 " in connection.recv(100)
    assert TOKEN not in guarded.log.read_text()
