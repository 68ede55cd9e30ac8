"""Estimate a deployment for 10 and 100 billion words, from `benchmarks.opensearch`'s output.

python -m benchmarks.sizing costs.json
"""

import argparse
import json
import math
from pathlib import Path
from typing import Any

SIZES = (10**10, 10**11)
# The middle of the range that OpenSearch advises.
SHARD_BYTES = 30e9
# One replica, and a quarter more for merges.
DISK_FACTOR = 2 * 1.25
HOURS_TO_INDEX = 24


def index_column(costs: dict[str, Any], scale: float) -> dict[str, str]:
    """Indexing grows with the text. A replica indexes everything again."""
    server = 2 * costs["opensearch"] * scale / 3600
    workers = (costs["workers"] + costs["parsers"]) * scale / 3600
    size = costs["bytes"] * scale
    return {
        "Sentences, in millions": f"{costs['sentences'] * scale / 1e6:,.0f}",
        "Primary index, GB": f"{size / 1e9:,.0f}",
        "Primary shards": f"{math.ceil(size / SHARD_BYTES)}",
        "Disk with one replica, GB": f"{size * DISK_FACTOR / 1e9:,.0f}",
        "OpenSearch core hours, with the replica": f"{server:,.0f}",
        "Worker core hours": f"{workers:,.0f}",
        "Cores to index it in a day": f"{math.ceil((server + workers) / HOURS_TO_INDEX)}",
        "Hours for one `index` to read it as files": f"{costs['reader'] * scale / 3600:,.0f}",
    }


def saturation(run: dict[str, Any]) -> int:
    """How many busy workers fill the one core of the process that does rounds (Amdahl's law)."""
    return int(run["workers"] / run["driver"])


def manager_share(run: dict[str, Any]) -> float:
    manager = run["driver"] + run["api"]
    return manager / (manager + run["workers"] + run["redis"] + run.get("opensearch", 0))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("costs", type=Path)
    costs = json.loads(parser.parse_args().costs.read_text())
    remote, local = costs["opensearch"], costs["local"]
    columns = [index_column(remote["index"], size / costs["words"]) for size in SIZES]
    print("| Estimate | 10 billion words | 100 billion words |\n|---|---|---|")
    for name in columns[0]:
        print(f"| {name} | {' | '.join(column[name] for column in columns)} |")
    hours = (f"{remote['run']['opensearch'] * n / costs['words'] / 3600:,.0f}" for n in SIZES)
    print(f"| OpenSearch core hours for one seed, at most | {' | '.join(hours)} |")
    print("\n| Run | Workers | OpenSearch | Manager | Manager's share | Saturates at |")
    print("|---" * 6 + "|")
    for name, run in (("OpenSearch", remote["run"]), ("Local", local["run"])):
        seconds = run["workers"], run.get("opensearch", 0), run["driver"] + run["api"]
        cells = " | ".join(f"{taken:.1f} s" for taken in seconds)
        print(f"| {name} | {cells} | {manager_share(run):.1%} | {saturation(run)} workers |")


if __name__ == "__main__":
    main()
