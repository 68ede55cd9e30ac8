"""The seed manager: it takes runs, drives their rounds, and alone writes their state."""

import asyncio
import logging
import re
import secrets
from collections.abc import AsyncIterator
from functools import partial

from msgspec import structs

from bootstrap.errors import AnchorlineError, ConflictError, NotFoundError, UnavailableError
from bootstrap.learning.convergence import novelty, stop_reason
from bootstrap.records import Run, Status
from bootstrap.runs.jobs import SourceState
from bootstrap.runs.kinds import kind_named
from bootstrap.runs.queue import JobQueue
from bootstrap.runs.requests import RunRequest
from bootstrap.runs.seeds import clean_seeds
from bootstrap.runs.store import Store
from bootstrap.runs.tracks import Progress
from bootstrap.runs.work import Work, now, together
from bootstrap.settings import Settings
from bootstrap.sources.catalog import open_source

log = logging.getLogger(__name__)

# Enough to keep the workers busy while one track merges its results, and a bound on memory.
TRACKS_AT_ONCE = 3
# One job running and one waiting for each worker.
JOBS_PER_WORKER = 2


class Manager:
    def __init__(self, settings: Settings, store: Store, queue: JobQueue) -> None:
        self.settings, self.store, self.queue = settings, store, queue
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._phases: dict[str, str] = {}
        self._watchers: dict[asyncio.Event, str] = {}

    def start(self) -> None:
        """Go on with the runs that an earlier manager left unfinished."""
        for run in map(self.store.run, reversed(self.store.run_ids())):
            if run.active:
                self.launch(run)

    async def stop(self) -> None:
        for task in self._tasks.values():
            task.cancel()
        await asyncio.gather(*self._tasks.values(), return_exceptions=True)

    def submit(self, request: RunRequest) -> Run:
        seeds = clean_seeds(request.seeds, request.kind)
        open_source(self.settings, request.source)
        run_id = secrets.token_hex(4)
        if re.search(r"[\x00-\x1f\x7f]", request.name):
            raise AnchorlineError(
                f"The name {request.name!r} holds a control character. Remove it."
            )
        run = Run(
            id=run_id,
            name=request.name.strip() or run_id,
            kind=request.kind,
            source=request.source,
            seeds=seeds,
            options=self.settings.run_options(**request.options()),
            created=now(),
        )
        self.store.create(run, kind_named(run.kind).group(seeds))
        self.launch(run)
        return run

    def run(self, id_or_name: str) -> Run:
        run = self.store.run(id_or_name)
        return structs.replace(run, phase=self._phases.get(run.id, ""))

    async def watch(self, run_id: str) -> AsyncIterator[Run]:
        """The run now, and after each change until it stops."""
        changed = asyncio.Event()
        self._watchers[changed] = run_id
        try:
            while (run := self.run(run_id)).active:
                yield run
                await changed.wait()
                changed.clear()
            yield run
        finally:
            del self._watchers[changed]

    def pause(self, id_or_name: str) -> Run:
        return self._halt(self._expect(id_or_name, "queued", "running"), "paused")

    def cancel(self, id_or_name: str) -> Run:
        return self._halt(self._expect(id_or_name, "queued", "running", "paused"), "cancelled")

    def resume(self, id_or_name: str) -> Run:
        run = self._expect(id_or_name, "paused", "failed")
        self.launch(run)
        return self.run(run.id)

    def delete(self, id_or_name: str) -> None:
        run = self._halt(self.run(id_or_name), "cancelled")
        self.store.delete(run.id)

    def launch(self, run: Run) -> None:
        """Drive the run's open tracks."""
        self._set_status(run.id, "queued")
        self._tasks[run.id] = asyncio.create_task(self._drive(run))

    def work(self, source: str | None = None) -> Work:
        """The workers, on the source as it is now."""
        window = asyncio.Semaphore(JOBS_PER_WORKER * max(self.settings.workers, 2))
        state = self._state(source) if source is not None else None
        return Work(self.settings, self.settings.run_options(), self.queue, state, window)

    def _state(self, source: str) -> SourceState:
        return SourceState(source, open_source(self.settings, source).version())

    async def _drive(self, run: Run) -> None:
        try:
            self._set_status(run.id, "running")
            waiting = self.store.open_tracks(run.id)
            window = self.work().window
            await together(self._follow(run, waiting, window) for _ in range(TRACKS_AT_ONCE))
            done = self.store.run(run.id)
            if not done.rounds:
                raise NotFoundError(" ".join(done.notes))
            self._set_status(run.id, "finished")
        except UnavailableError as error:
            self._set_status(run.id, "paused", str(error))
        except AnchorlineError as error:
            self._set_status(run.id, "failed", str(error))
        except Exception as error:
            log.exception("Run %s failed", run.id)
            self._set_status(run.id, "failed", f"Internal error: {error!r}. See the server's log.")

    async def _follow(self, run: Run, waiting: list[int], window: asyncio.Semaphore) -> None:
        """Take tracks from `waiting`, and do the rounds of each until it stops."""
        while waiting:
            number = waiting.pop(0)
            while await self._round(run, number, window):
                pass

    async def _round(self, run: Run, number: int, window: asyncio.Semaphore) -> bool:
        """Do and store one round of one track, and say whether another should follow."""
        track = self.store.track(run.id, number)
        work = Work(self.settings, run.options, self.queue, self._state(run.source), window)
        work.phase = partial(self._set_phase, run.id, track.round + 1)
        work.on_failure = partial(self.store.add_failure, run.id)
        work.spent = dict(track.spent)
        try:
            step = await kind_named(run.kind).advance(track, work)
        except NotFoundError as error:
            if track.round:
                raise
            self.store.give_up(run.id, number, str(error))
            return False
        share = novelty(step.added_score, step.total_score)
        reason = stop_reason(track.round + 1, share, step.exhausted, work.spent, run.options)
        self.store.save(run.id, track, Progress(step, work.spent, reason))
        self._announce(run.id)
        return reason is None

    def _expect(self, id_or_name: str, *statuses: Status) -> Run:
        run = self.run(id_or_name)
        if run.status not in statuses:
            raise ConflictError(
                f"The run {run.name!r} is {run.status}. It must be {' or '.join(statuses)} for this."
            )
        return run

    def _halt(self, run: Run, status: Status) -> Run:
        if task := self._tasks.get(run.id):
            task.cancel()
        self._set_status(run.id, status)
        return self.run(run.id)

    def _set_status(self, run_id: str, status: Status, error: str = "") -> None:
        self.store.set_status(run_id, status, error)
        if status != "running":
            self._phases.pop(run_id, None)
            self._tasks.pop(run_id, None)
        self._announce(run_id)

    def _set_phase(self, run_id: str, number: int, text: str) -> None:
        self._phases[run_id] = f"Round {number}: {text}"
        self._announce(run_id)

    def _announce(self, run_id: str) -> None:
        for changed, watched in self._watchers.items():
            if watched == run_id:
                changed.set()
