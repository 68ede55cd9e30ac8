"""Time the dashboard and the exports on a small synthetic run and a large one, side by side.

python -m benchmarks.dashboard
"""

import shutil
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from playwright.sync_api import Page, sync_playwright

from bootstrap.api.archive import load, save
from bootstrap.api.export import export_bytes
from bootstrap.exports import RUN_FORMATS
from bootstrap.server.address import Address
from bootstrap.server.client import connect
from bootstrap.settings import load_settings
from tests.stored import evidence, lead, store_run, verb
from tests.support import command, http

SEEDS = (5, 500)
TEMPLATES_PER_SEED = 100
REPEATS = 5
SENTENCE = "On Monday, after months of talks with its lenders and its staff, Acme bought Bolt " * 2

Timings = Iterator[tuple[str, float]]


def make_run(seeds: int, home: str) -> str:
    said = (evidence(SENTENCE),) * 3
    tracks = []
    for number in range(seeds):
        seed, names = (f"seed{number}",), [f"verb{number}x{n}" for n in range(TEMPLATES_PER_SEED)]
        candidates = [
            verb(name, name, rests_on=[f"{name}|y"], seed=seed, score=1 - n / 200, evidence=said)
            for n, name in enumerate(names)
        ]
        tracks.append((seed, candidates, [lead(f"{name}|y", *seed) for name in names]))
    return str(store_run(tracks, home=home))


def seconds(action: Callable[[], Any], repeats: int = 1) -> float:
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        action()
        times.append(time.perf_counter() - started)
    return statistics.median(times)


def time_page(page: Page, url: str, run: str) -> Timings:
    def show(tab: str, ready: str) -> None:
        page.goto("about:blank")
        page.goto(f"{url}/#/runs/{run}/{tab}")
        page.wait_for_selector(ready)

    def reject() -> None:
        shown = page.query_selector(".row")
        assert shown
        page.keyboard.press("r")
        shown.wait_for_element_state("hidden")

    views = {"progress": ".funnel b", "graph": ".graph a", "anchors": ".row", "templates": ".row"}
    for tab, ready in views.items():
        yield f"page: open {tab}", seconds(partial(show, tab, ready), REPEATS)
    yield "page: reject, and show the next", seconds(reject, REPEATS)


def time_api(address: Address, run: str, home: str) -> Timings:
    def get(path: str) -> None:
        headers = {"Authorization": f"Bearer {address.token}"}
        assert http(address.url, "GET", f"/api/runs/{run}/{path}", None, headers).status == 200

    for path in ("templates?limit=50", "templates?q=x99&sort=template", "anchors?limit=50"):
        yield f"HTTP: {path}", seconds(partial(get, path), REPEATS)
    yield "HTTP: export jsonl", seconds(lambda: get("export"))
    yield "CLI: export jsonl", seconds(lambda: command("export", run, "--home", home))
    for name in RUN_FORMATS:
        chunks = export_bytes(run, name, home=home)
        yield f"Python: export {name}", seconds(partial(sum, map(len, chunks)))
    file = Path(home, "saved")
    yield "Python: save", seconds(lambda: save(run, file, home=home))
    yield "Python: load", seconds(lambda: load(file, f"{run} again", home=home))


def main() -> None:
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        runs = [make_run(seeds, home) for seeds in SEEDS]
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        with connect(load_settings(home=home, workers=1)) as client:
            url = client.address.url
            page.add_init_script(f"sessionStorage.token = {client.address.token!r}")
            columns = [
                dict([*time_page(page, url, run), *time_api(client.address, run, home)])
                for run in runs
            ]
    print(f"{'milliseconds':40}", *(f"{seeds * TEMPLATES_PER_SEED:8,}" for seeds in SEEDS))
    for label in columns[0]:
        print(f"{label:40}", *(f"{column[label] * 1000:8,.0f}" for column in columns))


if __name__ == "__main__":
    main()
