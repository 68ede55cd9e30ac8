"""What runs cost."""

import os
import sys
import time
from statistics import mean, median

from benchmarks.learned import run_name
from benchmarks.quality import seeds_in
from benchmarks.rig import Service
from benchmarks.speed.bench import Stock
from benchmarks.speed.measure import anchorline, show
from benchmarks.speed.peers import peer_seconds
from bootstrap import runs
from bootstrap.kinds.seeds import read_seed_file

SEED = "acquire,buy"
SEEDS = 20


def first_runs(bench):
    """Every second seed of both development lists, each in a run of its own and then all in one."""
    lists = (seeds_in(bench.shared / "gold" / name) for name in ("seeds.csv", "more_seeds.tsv"))
    seeds = [seed for each in lists for seed in list(each)[::2] if each[seed] == "wiki"][:SEEDS]
    stock, indexing, firsts = Stock(bench.corpus, bench.folder), bench.indexing, []
    for number, seed in enumerate(seeds):
        firsts.append(first := _first_run(bench, seed))
        print(f"{seed}: {first.cpu:.0f} CPU s, {first.wall:.0f} s", file=sys.stderr)
        if not number % 3:
            stock.read_sample()
    cpu, walls = median(run.cpu for run in firsts), sorted(run.wall for run in firsts)
    ratio = f"{stock.seconds / (indexing.cpu + cpu):.0f} times less CPU"
    detail = f"{indexing.cpu:.0f} + {cpu:.0f} s against {stock.seconds:,.0f}"
    show("Index, then a first run", ratio, detail)
    spread = f"from {walls[0]:.0f} to {walls[-1]:.0f} s; `index` takes {indexing.wall:.0f}"
    show("A first run, by the clock", f"{median(walls):.0f} s", spread)
    share, early = median(r.early / r.wall for r in firsts), median(r.early for r in firsts)
    show("First templates", f"at {share:.0%} of the run", f"{early:.0f} s")
    show("Memory in all", f"{max(run.peak for run in firsts) / 1e9:.1f} GB", "the most of any run")
    joint, apart = bench.first("learn", *seeds, "--source=wiki"), sum(run.cpu for run in firsts)
    detail = f"{joint.cpu:,.0f} s against {apart:,.0f}; {joint.peak / 1e9:.1f} GB"
    show(f"{len(seeds)} seeds in one run", f"{joint.cpu / apart:.0%} of the CPU", detail)


def _first_run(bench, seed):
    """A round's templates can be seen as soon as the next round starts."""
    name = run_name(seed, "wiki")
    first = bench.first("learn", seed, "--source=wiki", "--name", name)
    (run,) = runs(name, home=bench.home)
    fruitful = next((done.number for done in run.rounds if done.new_templates), len(run.rounds))
    later = (when for when, line in first.said if line.startswith(f"Round {fruitful + 1}:"))
    first.early = next(later, first.wall)
    return first


def kinds(bench):
    """Each between two `templates` runs, as a machine's speed drifts."""
    before = bench.first("learn", SEED, "--source=wiki")
    opposites = bench.shared / "gold/verbs/opposites.seeds.csv"
    others = {
        "A `verbs` run": bench.first(
            "learn", "--seeds", opposites, "--kind=verbs", "--source=wiki"
        ),
        "`similar`, a template": bench.first("similar", "X designed Y", "--source=wiki"),
        "`similar`, a verb": bench.first("similar", "repair", "--source=wiki"),
    }
    wall = mean((before.wall, bench.first("learn", "found,establish", "--source=wiki").wall))
    for work, ours in others.items():
        detail = f"{ours.wall:.0f} s against {wall:.0f}"
        show(work, f"{ours.wall / wall:.0%} of a `templates` run", detail)


def peers(bench):
    seeds, home = bench.shared / "gold/facts/acquisition.seeds.csv", bench.folder / "facts"
    ours = anchorline(home, "index", "news", bench.reuters).cpu
    ours += anchorline(home, "learn", "--seeds", seeds, "--kind=facts", "--source=news").cpu
    if bench.peers is None:
        return show("Acquisition facts", "needs --peers", f"{ours:.0f} s")
    pairs = read_seed_file(seeds)
    tagging, others = peer_seconds(bench.peers, bench.reuters, pairs, bench.folder)
    theirs = " or ".join(f"{seconds:.0f} ({name})" for name, seconds in others.items())
    ratio = f"{(tagging + min(others.values())) / ours:.1f} times less CPU"
    return show("Acquisition facts", ratio, f"{ours:.0f} s against {tagging:.0f} + {theirs}")


def service(bench):
    first, again = _served_runs(bench, workers=2, count=2)
    detail = f"{again:.1f} s against {first:.0f}"
    show("The same run again", f"{first / again:.1f} times faster", detail)
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    (alone,) = _served_runs(bench, workers=1, count=1)
    os.sched_setaffinity(0, cores)
    # Once before and once after, as a machine's speed drifts.
    (later,) = _served_runs(bench, workers=2, count=1)
    detail = f"{first:.0f} and {later:.0f} s against {alone:.0f}"
    show("Two workers", f"{alone / mean((first, later)):.2f} times faster", detail)


def _served_runs(bench, workers, count):
    """The seconds of each, after a short run on another seed."""
    bench.empty_caches()
    with Service(bench.home, workers=workers) as served:
        served.wait(served.submit([["paint", "draw"]], "wiki", max_rounds=1))
        return [_timed_run(served) for _ in range(count)]


def _timed_run(served):
    start = time.perf_counter()
    served.wait(served.submit([SEED.split(",")], "wiki"))
    return time.perf_counter() - start
