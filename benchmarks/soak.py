"""Keep 20 runs going at once, and watch the workers' memory and the time of a status request.

python -m benchmarks.soak --minutes 30
"""

import argparse
import csv
import json
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from statistics import median, quantiles

from redis import Redis

from benchmarks.quality import seeds_in
from benchmarks.rig import Service
from bootstrap import index

RUNS_AT_ONCE = 20
REQUESTS_A_SECOND = 50
IDLE_REQUESTS = 1_500
PERIODS = 6
MAX_SLOWDOWN = 10
# Memory has levelled off if the last period's peak is within this of the peak before it.
MAX_GROWTH = 1.05


class Soak:
    def __init__(self, service: Service, source: str, seeds: list[list[str]]) -> None:
        self._service, self._source, self._seeds = service, source, iter(seeds)
        self._http = HTTPConnection(service.address.url.removeprefix("http://"))
        self._headers = {"Authorization": f"Bearer {service.address.token}"}
        self.ended: Counter[str] = Counter()

    def submit(self) -> str:
        return self._service.submit([next(self._seeds)], self._source)

    def status(self, run_id: str) -> tuple[str, float]:
        """The run's status, and the milliseconds that the request took."""
        time.sleep(1 / REQUESTS_A_SECOND)
        start = time.perf_counter()
        self._http.request("GET", f"/api/runs/{run_id}", headers=self._headers)
        data = self._http.getresponse().read()
        return json.loads(data)["status"], (time.perf_counter() - start) * 1000

    def period(self, runs: list[str], seconds: float) -> tuple[list[float], dict[str, int]]:
        """Ask for each run in turn, and replace those that end."""
        times, peaks, end = [], Counter[str](), time.monotonic() + seconds
        while time.monotonic() < end:
            for place, run_id in enumerate(runs):
                status, taken = self.status(run_id)
                times.append(taken)
                if status not in ("queued", "running"):
                    self.ended[status] += 1
                    runs[place] = self.submit()
            peaks |= Counter(self._megabytes())
        return times, peaks

    def _megabytes(self) -> dict[str, int]:
        """Without shared pages: the mapped index belongs to the system's file cache."""
        sizes = {}
        for role in ("worker", "driver"):
            held = [process.memory_info() for process in self._service.children(role)]
            sizes[role] = max((info.rss - info.shared for info in held), default=0)
        with Redis.from_url(self._service.address.redis_url) as redis:
            sizes["redis"] = redis.info("memory")["used_memory"]
        return {role: size // 1_000_000 for role, size in sizes.items()}

    def close(self) -> None:
        self._http.close()


def read_seeds(shared: Path) -> list[list[str]]:
    """None twice, so that no run is answered from the caches: the lists, then WordNet's verbs."""
    lists = (seeds_in(shared / "gold" / name) for name in ("seeds.csv", "more_seeds.tsv"))
    listed = [seed.split(",") for each in lists for seed in each if each[seed] == "wiki"]
    with (shared / "gold/verbs/wordnet_entailment.tsv").open(encoding="utf-8") as file:
        verbs = Counter(row["verb2"] for row in csv.DictReader(file, delimiter="\t"))
    used = {half for seed in listed for half in seed}
    return [*listed, *([verb] for verb, _ in verbs.most_common() if verb not in used)]


def percentiles(times: list[float]) -> dict[str, float]:
    return {"median": round(median(times), 2), "p99": round(quantiles(times, n=100)[-1], 2)}


def measure(service: Service, source: str, seeds: list[list[str]], minutes: float) -> bool:
    with closing(Soak(service, source, seeds)) as soak:
        first = service.wait(soak.submit()).id
        workers = {worker.pid for worker in service.children("worker")}
        idle = percentiles([soak.status(first)[1] for _ in range(IDLE_REQUESTS)])
        runs = [soak.submit() for _ in range(RUNS_AT_ONCE)]
        periods = [soak.period(runs, minutes * 60 / PERIODS) for _ in range(PERIODS)]
    busy = percentiles([taken for times, _ in periods for taken in times])
    memory = {role: [peaks[role] for _, peaks in periods] for role in ("worker", "driver", "redis")}
    replaced = len(workers - {worker.pid for worker in service.children("worker")})
    slowdown = round(busy["p99"] / idle["p99"], 1)
    result = {"runs ended": soak.ended, "workers replaced": replaced, "peak MB": memory}
    print(json.dumps(result | {"idle ms": idle, "busy ms": busy, "p99 ratio": slowdown}))
    level = memory["worker"][-1] <= MAX_GROWTH * max(memory["worker"][:-1]) and not replaced
    return level and slowdown <= MAX_SLOWDOWN and set(soak.ended) == {"finished"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    parser.add_argument("--minutes", type=float, default=30)
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--index", type=Path, help="A local source's folder. Default: the corpus.")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        if options.index:
            Path(home, "sources").mkdir()
            Path(home, "sources", "corpus").symlink_to(options.index.absolute())
        else:
            index("corpus", options.shared / "corpus", home=home)
        with Service(Path(home), workers=options.workers) as service:
            passed = measure(service, "corpus", read_seeds(options.shared), options.minutes)
    sys.exit(not passed)


if __name__ == "__main__":
    main()
