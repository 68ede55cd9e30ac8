"""Kill workers, the manager and Redis at random moments, and compare exports with a quiet run's.

python -m benchmarks.faults --trials 50
"""

import argparse
import json
import random
import signal
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing, suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

import psutil
from redis import Redis, RedisError

from benchmarks.rig import Service, until
from bootstrap import index
from bootstrap.sample import MIRROR

SEEDS = [["acquire", "buy"], ["defeat", "beat"], ["marry", "wed"]]
FAULTS = ("one worker", "all workers", "manager", "driver", "redis", "emptied redis")
MAX_FAULTS = 3
# The moment is a random number of progress events into the run, and then up to this long.
MAX_DELAY_SECONDS = 0.02


@dataclass
class Outcome:
    """All that a user can read of a run."""

    status: str
    rounds: object
    templates: bytes
    anchors: bytes
    events: int = field(default=0, compare=False)


@dataclass
class Trial:
    outcome: Outcome
    stalls: list[tuple[str, float]]
    """Each fault that struck the run, and the seconds until the run was seen to move again."""


def outcome(service: Service, run_id: str) -> Outcome:
    events = list(service.events(run_id))
    exports = service.export(run_id), service.export(run_id, "anchors")
    return Outcome(events[-1].status, events[-1].rounds, *exports, len(events))


def quiet_run(service: Service) -> Outcome:
    return outcome(service, service.submit(SEEDS, "sample"))


def trial(service: Service, seed: int, events: int, faults: tuple[str, ...] = FAULTS) -> Trial:
    """`events` is how many a quiet run sends."""
    chance, stalls = random.Random(seed), []
    count = chance.randint(1, MAX_FAULTS)
    run_id = service.submit(SEEDS, "sample")
    for fault in chance.choices(faults, k=count):
        _advance(service, run_id, chance.randrange(max(events * 3 // 4 // count, 1)))
        time.sleep(chance.uniform(0, MAX_DELAY_SECONDS))
        if service.run(run_id).active:
            start = time.monotonic()
            strike(service, fault, chance)
            _advance(service, run_id, 1, past=True)
            stalls.append((fault, time.monotonic() - start))
    return Trial(outcome(service, run_id), stalls)


def _advance(service: Service, run_id: str, events: int, past: bool = False) -> None:
    """Wait for more events. With `past`, only those that show work count."""
    with closing(service.events(run_id)) as stream:
        next(stream)
        moving = (run for run in stream if not past or run.phase.startswith("Round"))
        list(islice(moving, events))


def strike(service: Service, fault: str, chance: random.Random) -> None:
    if fault == "manager":
        service.child.stop(signal.SIGKILL)
        service.start()
    elif fault == "emptied redis":
        with suppress(RedisError), Redis.from_url(service.address.redis_url) as redis:
            redis.flushall()
    else:
        victims = until(lambda: service.children("worker" if "worker" in fault else fault))
        for victim in [chance.choice(victims)] if fault == "one worker" else victims:
            with suppress(psutil.NoSuchProcess):
                victim.kill()


def sample_home(home: Path) -> Path:
    index("sample", *sorted(path for path in MIRROR.iterdir() if path.is_dir()), home=home)
    return home


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=50)
    seeds = range(parser.parse_args().trials)
    with tempfile.TemporaryDirectory() as folder:
        with Service(sample_home(Path(folder, "one")), workers=1) as service:
            quiet = quiet_run(service)
        with Service(Path(folder, "one"), workers=2) as service:
            events, trials = quiet_run(service).events, []
            for seed in seeds:
                trials.append(trial(service, seed, events))
                print(seed, trials[-1].outcome == quiet, trials[-1].stalls, file=sys.stderr)
        # In a new home folder, so that nothing comes from the first run's caches.
        with Service(sample_home(Path(folder, "three")), workers=3) as service:
            three = quiet_run(service)
    stalls = sorted((stall for done in trials for stall in done.stalls), key=lambda s: s[1])
    different = [seed for seed in seeds if trials[seed].outcome != quiet]
    result = {
        "templates": len(quiet.templates.splitlines()),
        "trials": len(trials),
        "different": different,
        "three workers equal one": three == quiet,
        "faults": Counter(fault for fault, _ in stalls),
        "longest stall in seconds": {fault: round(seconds, 1) for fault, seconds in stalls},
    }
    print(json.dumps(result, indent=1))
    sys.exit(bool(different) or three != quiet or not quiet.templates)


if __name__ == "__main__":
    main()
