"""Measure Anchorline beside its baselines, in one run. CPU time counts every process.

    python -m benchmarks.speed                    every row, in about half an hour
    python -m benchmarks.speed parsing start-up   some rows

Run it on a quiet machine, with OPENBLAS_CORETYPE and OPENBLAS_L2_SIZE unset.
"""

import argparse
import io
import json
import os
import resource
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from statistics import median
from types import SimpleNamespace

import psutil
import zstandard

from benchmarks.rig import ANCHORLINE, Service
from bootstrap.engine.seeds import read_seed_file

SEED = ["acquire", "buy"]
# The stock pipeline reads every this-many-th document, and its time is scaled up by words.
STOCK_STEP = {"corpus": 900, "reuters": 25}


@contextmanager
def measured():
    """Wall and CPU seconds of the children that end inside the block, and their peak memory."""
    result, done = SimpleNamespace(peak=0, largest=0), threading.Event()
    watcher = threading.Thread(target=_watch_memory, args=(result, done))
    watcher.start()
    wall, cpu = time.perf_counter(), _children_seconds()
    try:
        yield result
    finally:
        result.wall, result.cpu = time.perf_counter() - wall, _children_seconds() - cpu
        done.set()
        watcher.join()


def _children_seconds():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def _watch_memory(result, done):
    while not done.wait(1):
        with suppress(psutil.Error):
            sizes = [child.memory_info().rss for child in psutil.Process().children(True)]
            result.peak = max(result.peak, sum(sizes))
            result.largest = max([result.largest, *sizes])


def documents(paths):
    for path in paths:
        with io.TextIOWrapper(zstandard.open(path), encoding="utf-8") as lines:
            yield from lines


def in_process(*arguments):
    """Run a part of `benchmarks.models` on one thread."""
    command = [sys.executable, "-m", "benchmarks.models", *map(str, arguments)]
    environment = os.environ | {"OMP_NUM_THREADS": "1"}
    return json.loads(subprocess.check_output(command, env=environment))


def show(work, figure, target, detail):
    print(f"| {work} | {figure} | {target} | {detail} |", flush=True)


class Bench:
    def __init__(self, shared, folder):
        self.shared, self.folder = shared, folder
        self.files = {
            "corpus": sorted((shared / "corpus").iterdir()),
            "reuters": [shared / "corpus/reuters-0.jsonl.zst"],
        }

    def command(self, home, *arguments):
        environment = os.environ | {"ANCHORLINE_HOME": str(self.folder / home)}
        with measured() as result:
            command = [ANCHORLINE, *map(str, arguments)]
            result.output = subprocess.run(
                command, env=environment, check=True, capture_output=True
            )
        return result

    def cold_run(self, source, seed, *options):
        shutil.rmtree(self.folder / "main/cache", ignore_errors=True)
        return self.command("main", "learn", ",".join(seed), "--source", source, *options)

    def stock_seconds(self, name):
        texts = [json.loads(line)["text"] for line in documents(self.files[name])]
        path = self.folder / "texts.json"
        path.write_text(json.dumps(texts[:: STOCK_STEP[name]]))
        return sum(len(text.split()) for text in texts) / in_process("stock", path)

    @cached_property
    def indexed(self):
        return self.command("main", "index", "corpus", *self.files["corpus"])

    @cached_property
    def tenth_indexed(self):
        path = self.folder / "tenth.jsonl.zst"
        with zstandard.open(path, "wt", encoding="utf-8") as file:
            file.writelines(t for i, t in enumerate(documents(self.files["corpus"])) if not i % 10)
        return self.command("main", "index", "tenth", path)

    def corpus(self):
        indexing = self.indexed.cpu
        runs = [self.cold_run("corpus", s) for s in read_seed_file(self.shared / "gold/seeds.csv")]
        ours, stock = median(run.cpu for run in runs), self.stock_seconds("corpus")
        detail = f"{indexing:.0f} + {ours:.0f} CPU s against {stock:,.0f}"
        show(
            "Index, then a first run", f"{stock / (indexing + ours):.0f}x less CPU", "150x", detail
        )
        detail = f"a first run takes {median(run.wall for run in runs):.0f} s by the clock"
        show("Memory in all", f"{max(run.peak for run in runs) / 1e9:.1f} GB", "under 4", detail)

    def parsing(self):
        found = in_process("parsing", self.files["corpus"][-1])
        detail = f"{found['ours']:,.0f} words a second; {found['same']:.1%} the same"
        show("Parsing", f"{found['ours'] / found['stock']:.1f}x", "5x; 99%", detail)

    def verifying(self):
        found = in_process("verifying")
        detail = f"{found['ours']:.0f} pairs a second; {found['same']:.0%} the same"
        show("Verifying", f"{found['ours'] / found['stock']:.1f}x", "5x; 98%", detail)

    def cold_start(self):
        ours = self.command("cold", "index", "reuters", *self.files["reuters"]).wall
        ours += self.command("cold", "learn", ",".join(SEED), "--source", "reuters").wall
        stock = self.stock_seconds("reuters")
        show("Cold start", f"{stock / ours:.1f}x", "15x", f"{ours:.0f} s against {stock:.0f}")

    def served_runs(self, workers, count):
        """Seconds to the first templates and to the end, with the models loaded beforehand."""
        assert self.indexed
        shutil.rmtree(self.folder / "main/cache", ignore_errors=True)
        with Service(self.folder / "main", workers=workers) as service:
            service.wait(service.submit([["paint", "draw"]], "corpus", max_rounds=1))
            return [self._timed_run(service) for _ in range(count)]

    def _timed_run(self, service):
        start = time.perf_counter()
        events = service.events(service.submit([SEED], "corpus"))
        seen = [time.perf_counter() - start for run in events if run.templates]
        return seen[0], seen[-1]

    def service(self):
        (early, first), (_, again) = self.served_runs(workers=2, count=2)
        show("Warm caches", f"{first / again:.1f}x", "10x", f"{again:.1f} s against {first:.1f}")
        show("First templates", f"at {early / first:.0%} of the run", "25%", f"{early:.1f} s")
        cores = os.sched_getaffinity(0)
        os.sched_setaffinity(0, {min(cores)})
        ((_, alone),) = self.served_runs(workers=1, count=1)
        os.sched_setaffinity(0, cores)
        show("Two workers", f"{alone / first:.2f}x", "1.7x", f"{first:.1f} s against {alone:.1f}")

    def scaling(self):
        whole, tenth = self.indexed, self.tenth_indexed
        detail = f"largest process {whole.largest / 1e6:.0f} MB against {tenth.largest / 1e6:.0f}"
        show(
            "Indexing ten times the text", f"{whole.wall / tenth.wall:.1f}x", "at most 11x", detail
        )
        large, small = (self._per_sentence(source) for source in ("corpus", "tenth"))
        detail = f"{large * 1000:.1f} ms a sentence against {small * 1000:.1f}"
        show("A run on ten times the text", f"{large / small:.2f}x", "at most 1.5x", detail)

    def _per_sentence(self, source):
        cpu = self.cold_run(source, SEED, "--name", source, "--max-sentences", 8000).cpu
        run = json.loads(self.command("main", "runs", source).output.stdout)
        return cpu / sum(done["counts"]["sentences parsed"] for done in run["rounds"])

    def start_up(self):
        self.command("small", "index", "news", self.files["reuters"][0])
        self.command(
            "small", "learn", "buy", "--source", "news", "--name", "one", "--max-rounds", 1
        )
        baseline = min(_seconds([sys.executable, "-c", "import aiohttp"]) for _ in range(5))
        for arguments in (["--help"], ["runs"], ["export", "one"]):
            ours = min(self.command("small", *arguments).wall for _ in range(5))
            detail = f"{ours:.2f} s against {baseline:.2f}"
            show(f"`{arguments[0]}`", f"{ours / baseline:.1f}x", "at most 3x", detail)


def _seconds(command):
    with measured() as result:
        subprocess.run(command, check=True)
    return result.wall


ROWS = ("corpus", "parsing", "verifying", "cold-start", "service", "scaling", "start-up")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", help=", ".join(ROWS))
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    options = parser.parse_args()
    print("| Work | Measured | Target | Detail |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(options.shared, Path(folder))
        for row in options.rows or ROWS:
            getattr(bench, row.replace("-", "_"))()


if __name__ == "__main__":
    main()
