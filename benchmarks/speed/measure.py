"""Time commands: by the clock, in the CPU time of every process, and in memory."""

import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from types import SimpleNamespace

import psutil

from tests.support import ANCHORLINE


@contextmanager
def measured():
    """`cpu` is the whole machine's but our `own`, so no process can escape it.

    `peak` is the highest sum of PSS, and `largest` follows that of the largest process over time.
    """
    result, done = SimpleNamespace(peak=0, largest=[]), threading.Event()
    watcher = threading.Thread(target=_watch_memory, args=(result, done))
    watcher.start()
    wall, cpu, own = time.perf_counter(), _others_seconds(), time.thread_time()
    try:
        yield result
    finally:
        result.wall, result.cpu = time.perf_counter() - wall, _others_seconds() - cpu
        result.own = time.thread_time() - own
        done.set()
        watcher.join()


def _others_seconds():
    times = psutil.cpu_times()
    return times.user + times.nice + times.system - time.process_time()


def _watch_memory(result, done):
    while not done.wait(1.5):
        with suppress(psutil.Error):
            sizes = [child.memory_full_info().pss for child in psutil.Process().children(True)]
            result.peak = max(result.peak, sum(sizes))
            result.largest.append(max(sizes, default=0))


def timed(command, **options):
    """`said` has each line of its standard error, with the seconds until it came."""
    with tempfile.TemporaryFile("w+") as output:
        with measured() as result:
            start, streams = time.perf_counter(), {"stdout": output, "stderr": subprocess.PIPE}
            with subprocess.Popen(list(map(str, command)), text=True, **streams, **options) as done:
                result.said = [(time.perf_counter() - start, line) for line in done.stderr]
        output.seek(0)
        result.output = output.read()
    if done.returncode:
        sys.exit(f"{command} failed:\n{''.join(line for _, line in result.said)}")
    return result


def anchorline(home, *arguments):
    return timed([ANCHORLINE, *arguments], env=os.environ | {"ANCHORLINE_HOME": str(home)})


def on_one_thread(function, *arguments):
    """Call a function of `benchmarks.speed.models` in a new process."""
    command = [sys.executable, "-m", "benchmarks.speed.models", function, *arguments]
    return json.loads(timed(command, env=os.environ | {"OMP_NUM_THREADS": "1"}).output)


def show(*cells):
    print(f"| {' | '.join(cells)} |", flush=True)


def heading(*cells):
    print()
    show(*cells)
    print("|---" * len(cells) + "|")
