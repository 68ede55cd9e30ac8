"""How indexing and runs grow with the text, and what a command costs before it does anything."""

import sys
import tempfile
from statistics import median

import zstandard
from more_itertools import divide

from benchmarks.corpus import lines
from benchmarks.speed.learning import SEED
from benchmarks.speed.measure import anchorline, show, timed
from bootstrap import runs

# One indexing can take a tenth more or less than the next, so the median of these is used.
INDEXINGS = 3
BUDGET = 8_000
START_UPS = 7


def scaling(bench):
    path = bench.folder / "tenth.jsonl.zst"
    with zstandard.open(path, "wt", encoding="utf-8") as file:
        file.writelines(line for i, line in enumerate(lines(bench.corpus)) if not i % 10)
    turns = [(_index(bench, *bench.corpus), _index(bench, path)) for _ in range(INDEXINGS)]
    whole, tenth = map(_middle, zip(*turns, strict=True))
    ratio = f"{whole.wall / tenth.wall:.1f} times the time"
    show("Indexing ten times the text", ratio, f"{whole.wall:.0f} s against {tenth.wall:.1f}")
    first, second = (max(half) / 1e6 for half in divide(2, whole.largest))
    halves = f"{first:.0f} MB in the first half, {second:.0f} in the second"
    show("Its memory", halves, f"{max(tenth.largest) / 1e6:.0f} MB for the tenth")
    anchorline(bench.home, "index", "tenth", path)
    large, small = (_seconds_per_sentence(bench, source) for source in ("wiki", "tenth"))
    detail = f"{large * 1000:.1f} ms a sentence against {small * 1000:.1f}"
    show("A run on ten times the text", f"{large / small:.2f} times the time", detail)


def _index(bench, *files):
    with tempfile.TemporaryDirectory(dir=bench.folder) as home:
        return anchorline(home, "index", "text", *files)


def _middle(measurements):
    return sorted(measurements, key=lambda each: each.wall)[len(measurements) // 2]


def _seconds_per_sentence(bench, source):
    options = "--source", source, "--name", source, "--max-sentences", BUDGET
    cpu = bench.first("learn", SEED, *options).cpu
    (run,) = runs(source, home=bench.home)
    return cpu / sum(done.counts["sentences parsed"] for done in run.rounds)


def start_up(bench):
    run, baseline = bench.learned(SEED), [sys.executable, "-c", "import aiohttp"]
    for arguments in (["--help"], ["runs"], ["export", run]):
        times = [(anchorline(bench.home, *arguments), timed(baseline)) for _ in range(START_UPS)]
        ours, theirs = (median(each.wall for each in side) for side in zip(*times, strict=True))
        detail = f"{ours:.2f} s against {theirs:.2f} to import aiohttp"
        show(f"`{arguments[0]}`", f"{ours / theirs:.1f} times the time", detail)
