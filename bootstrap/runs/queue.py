"""Send jobs to RQ, and await their replies."""

import asyncio
import uuid
from typing import Any

import msgspec
import redis
import redis.asyncio
from rq import Queue
from rq.serializers import JSONSerializer

from bootstrap.runs.jobs import QUEUE_NAME, Order, Reply, SourceState

JOB_TIMEOUT_SECONDS = 900


class JobQueue:
    def __init__(self, redis_url: str) -> None:
        self._redis_url = redis_url
        connection = redis.Redis.from_url(redis_url)
        self._queue = Queue(QUEUE_NAME, connection=connection, serializer=JSONSerializer)
        self._reply_to = f"anchorline:replies:{uuid.uuid4().hex}"
        self._waiting: dict[str, asyncio.Future[Reply]] = {}

    async def call(self, name: str, source: SourceState | None, items: list[Any]) -> Reply:
        job_id = uuid.uuid4().hex
        self._waiting[job_id] = asyncio.get_running_loop().create_future()
        self._queue.enqueue_call(
            f"workers.jobs.{name}",
            (msgspec.to_builtins(Order(source, items, self._reply_to)),),
            job_id=job_id,
            description=name,
            timeout=JOB_TIMEOUT_SECONDS,
            result_ttl=0,
        )
        try:
            return await self._waiting[job_id]
        finally:
            del self._waiting[job_id]

    async def listen(self) -> None:
        """Hand each reply to its caller, until cancelled."""
        async with redis.asyncio.Redis.from_url(self._redis_url) as connection:
            while True:
                if popped := await connection.blpop([self._reply_to], 1):
                    reply = msgspec.json.decode(popped[1], type=Reply)
                    waiting = self._waiting.get(reply.job_id)
                    if waiting and not waiting.done():
                        waiting.set_result(reply)
