"""An RQ worker that stays in one process, so that its models stay loaded."""

import asyncio
import logging
from typing import Any

import msgspec
from redis import Redis
from rq import Queue, SimpleWorker
from rq.job import Job
from rq.serializers import JSONSerializer

from bootstrap.errors import AnchorlineError
from bootstrap.runs.cluster import await_redis
from bootstrap.runs.jobs import QUEUE_NAME, Order, Reply
from bootstrap.settings import Settings
from workers.jobs import load_handlers
from workers.tools import Tools

log = logging.getLogger(__name__)

# A reply that nobody takes belongs to a manager that has died.
REPLY_SECONDS = 600


class Runner:
    """Carries out jobs on one event loop, so that connections last from job to job."""

    def __init__(self, tools: Tools) -> None:
        self._tools = tools
        self._handlers = load_handlers()
        self._loop = asyncio.Runner()

    def perform(self, job: Job) -> None:
        order = msgspec.convert(job.args[0], Order)
        reply = msgspec.json.encode(self._answer(job, order))
        with self._tools.redis.pipeline() as pipeline:
            pipeline.rpush(order.reply_to, reply).expire(order.reply_to, REPLY_SECONDS).execute()

    def _answer(self, job: Job, order: Order) -> Reply:
        try:
            kind, handler = self._handlers[job.func_name or ""]
            items = [msgspec.convert(item, kind.item) for item in order.items]
            self._tools.state = order.source
            return Reply(job.id, self._loop.run(handler(self._tools, items)))
        except AnchorlineError as error:
            return Reply(job.id, error=str(error), status=error.status)
        except Exception as error:
            log.exception("The job %s failed", job.func_name)
            return Reply(job.id, error=repr(error))


def work(settings: Settings) -> None:
    """Take jobs until stopped."""
    if not settings.redis_url:
        raise AnchorlineError(
            "A worker needs redis_url, and it is not set. Give it and `anchorline serve` the same one."
        )
    await_redis(settings.redis_url)
    connection = Redis.from_url(settings.redis_url)
    runner = Runner(Tools(settings, connection))

    class OwnJob(Job):
        """RQ would import and call whatever function a job names."""

        def _execute(self) -> Any:
            runner.perform(self)

    options: dict[str, Any] = {"serializer": JSONSerializer, "job_class": OwnJob}
    queue = Queue(QUEUE_NAME, connection=connection, **options)
    SimpleWorker([queue], connection=connection, **options).work(logging_level="WARNING")
