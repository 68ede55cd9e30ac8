"""Start a run and wait for it."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from bootstrap.api.export import export
from bootstrap.errors import AnchorlineError
from bootstrap.records import KindName, Run, Template
from bootstrap.runs.requests import RunRequest
from bootstrap.runs.seeds import MAX_SEED_FILE_BYTES, clean_seeds, read_seed_rows
from bootstrap.server.client import Client, ServiceLostError, connect
from bootstrap.settings import Settings, load_settings
from bootstrap.sources.catalog import open_source


class Learned(list[Template]):
    """A run's templates, best first within each seed. `run` says how it went."""

    run: Run


def learn(
    *typed: str | Sequence[str],
    source: str,
    seeds: str | os.PathLike[str] | Sequence[Sequence[str]] | None = None,
    kind: KindName = "templates",
    name: str = "",
    progress: Callable[[Run], None] = lambda run: None,
    **settings: Any,
) -> Learned:
    """Learn from seeds such as `"acquire,buy"` or `("acquire", "buy")`.

    `seeds` names a seed file, or holds rows. Other keywords are settings, such as `max_rounds`.
    """
    loaded = load_settings(**settings)
    rows = [row for seed in typed for row in _typed_rows(seed)] + _given_rows(seeds)
    fields = {"seeds": rows, "source": source, "kind": kind, "name": name}
    try:
        request = msgspec.convert(fields | msgspec.to_builtins(loaded.run_options()), RunRequest)
    except msgspec.ValidationError as error:
        raise AnchorlineError(f"Cannot start this run: {error}. Correct that value.") from error
    # Mistakes are named at once, before any process is started.
    clean_seeds(request.seeds, request.kind)
    open_source(loaded, source)
    run = _complete(request, loaded, progress)
    if run.status != "finished":
        raise AnchorlineError(run.error or f"The run {run.name} was {run.status}.")
    learned = Learned(export(run.id, **settings))
    learned.run = run
    return learned


def _typed_rows(seed: str | Sequence[str]) -> list[list[str]]:
    if isinstance(seed, str):
        return read_seed_rows(seed.encode(errors="replace"), headed=False) or [[seed]]
    if all(isinstance(cell, str) and "," not in cell for cell in seed):
        return [list(seed)]
    return (
        [row for inner in seed for row in _typed_rows(inner)]
        if isinstance(seed, list)
        else [list(seed)]
    )


def _given_rows(seeds: str | os.PathLike[str] | Sequence[Sequence[str]] | None) -> list[list[str]]:
    if not isinstance(seeds, str | os.PathLike):
        return [row for seed in seeds or () for row in _typed_rows(seed)]
    try:
        with Path(seeds).open("rb") as file:
            return read_seed_rows(file.read(MAX_SEED_FILE_BYTES + 1))
    except OSError as error:
        raise AnchorlineError(
            f"Cannot read the seed file {os.fspath(seeds)!r}: {error.strerror}. Check its path."
        ) from error


def _complete(request: RunRequest, settings: Settings, progress: Callable[[Run], None]) -> Run:
    """If the service that had the run stops, the next one resumes it."""
    run = None
    while run is None or run.active:
        with connect(settings) as client:
            run = run or client.call("POST", "/api/runs", request, Run)
            with suppress(ServiceLostError):
                run = _follow(client, run, progress)
    return run


def _follow(client: Client, run: Run, progress: Callable[[Run], None]) -> Run:
    path = f"/api/runs/{run.id}"
    try:
        for run in client.lines("GET", f"{path}/events", None, Run):
            progress(run)
    except KeyboardInterrupt:
        with suppress(AnchorlineError):
            client.call("POST", f"{path}/cancel", None, Run)
        raise
    return run
