"""A worker takes jobs from RQ and stays in one process, so that its models stay loaded."""

import asyncio
import gc
import logging
import signal
import threading
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import msgspec
from redis import RedisError

from bootstrap.disk import writing_to
from bootstrap.errors import AnchorlineError, ConflictError
from bootstrap.hosting.cluster import await_redis
from bootstrap.jobs import presence
from bootstrap.jobs.broker import take_jobs
from bootstrap.jobs.shared import Order, Reply
from bootstrap.processes import OBJECTS_PER_COLLECTION
from bootstrap.settings import Models, Settings
from workers.deadline import deadline
from workers.jobs import load_handlers
from workers.tools import Tools

log = logging.getLogger(__name__)


class Runner:
    """Carries out jobs on one event loop, so that connections last from job to job."""

    def __init__(self, tools: Tools) -> None:
        self._tools, self._settings = tools, tools.settings
        self._handlers = load_handlers()
        self._loop = asyncio.Runner()

    def answer(self, job_id: str, function: str, arguments: Any) -> tuple[str, bytes] | None:
        try:
            order, models = msgspec.convert(arguments, tuple[Order, Models])
        except msgspec.ValidationError:
            log.warning("Dropped the job %r, which no service of this release made.", job_id)
            return None
        reply = self._reply(job_id, function, order, models)
        gc.collect(1)  # Parses are trees with cycles, and would grow old and stay.
        return order.reply_to, reply

    def _reply(self, job_id: str, function: str, order: Order, models: Models) -> bytes:
        try:
            with deadline(), writing_to(self._settings.home):
                self._check(function, models)
                return msgspec.json.encode(Reply(job_id, self._results(function, order)))
        except AnchorlineError as error:
            text, status = str(error), error.status
        except BaseException as error:  # A Rust panic is not an Exception.
            log.exception("The job %s failed", function)
            text, status = repr(error), 0
        return msgspec.json.encode(Reply(job_id, error=self._settings.redact(text), status=status))

    def _check(self, function: str, models: Models) -> None:
        if function not in self._handlers:
            raise ConflictError(
                f"A worker has no job named {function!r}. Run one release on every machine."
            )
        if difference := models.unmet_by(self._settings.models()):
            raise ConflictError(f"A worker has {difference}. Restart it with the service's.")

    def _results(self, function: str, order: Order) -> list[Any]:
        kind, handler = self._handlers[function]
        self._tools.state = order.source

        def compute(items: list[Any]) -> list[Any]:
            typed = [msgspec.convert(item, kind.item) for item in items]
            return self._loop.run(handler(self._tools, typed))

        return (
            self._tools.results.get(kind.name, order, compute)
            if kind.cached
            else compute(order.items)
        )


def work(settings: Settings) -> None:
    """Take jobs until stopped. A job is safe to interrupt, so a signal ends the process at once."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    gc.set_threshold(OBJECTS_PER_COLLECTION)
    await_redis(settings)
    runner = Runner(Tools(settings, presence.connect(settings.redis_url)))
    while True:
        with suppress(RedisError):
            _session(settings.redis_url, runner)
        time.sleep(presence.BEAT_SECONDS)


def _session(url: str, runner: Runner) -> None:
    """Work until Redis fails. The next session has a new name, so the job in hand is lost."""
    with presence.connect(url) as redis, _present(url) as name:
        try:
            take_jobs(redis, name, runner.answer)
        except RedisError:
            log.warning("This worker lost Redis, and connects again.")


@contextmanager
def _present(url: str) -> Iterator[str]:
    name, ended = f"{presence.machine()}-{uuid.uuid4().hex}", threading.Event()
    connection = presence.connect(url, "worker", name)

    def beat() -> None:
        with connection:
            while not ended.wait(presence.BEAT_SECONDS):
                with suppress(RedisError):
                    connection.ping()

    connection.ping()
    threading.Thread(target=beat, daemon=True).start()
    try:
        yield name
    finally:
        ended.set()
