"""The private Redis and the local workers of one service."""

import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import redis
from msgspec import structs

from bootstrap.errors import UnavailableError
from bootstrap.runs import provision
from bootstrap.runs.processes import Child, python_module
from bootstrap.settings import Settings

_REDIS_START_SECONDS = 15


@contextmanager
def cluster(settings: Settings) -> Iterator[Settings]:
    """Start what is missing, and give the settings that reach it."""
    with ExitStack() as stack:
        if settings.workers:
            model = provision.parser_model(settings.parser_model)
            settings = structs.replace(settings, parser_model=model)
        if not settings.redis_url:
            # Not under the home folder, as a socket's path is limited to about 100 bytes.
            folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="anchorline-"))
            options = [
                "--port",
                "0",
                "--unixsocket",
                f"{folder}/redis",
                "--save",
                "",
                "--dir",
                folder,
            ]
            stack.callback(Child([provision.redis_server(), *options]).stop)
            settings = structs.replace(settings, redis_url=f"unix://{folder}/redis")
        threads = str(max((os.cpu_count() or 1) // max(settings.workers, 1), 1))
        environment = settings.environment() | {"OMP_NUM_THREADS": threads}
        for _ in range(settings.workers):
            stack.callback(Child(python_module("workers"), environment).stop)
        await_redis(settings.redis_url)
        yield settings


def await_redis(url: str) -> None:
    deadline = time.monotonic() + _REDIS_START_SECONDS
    while True:
        try:
            with redis.Redis.from_url(url, retry=None) as connection:
                connection.ping()
                return
        except (redis.RedisError, ValueError) as error:
            if time.monotonic() > deadline or not isinstance(error, redis.ConnectionError):
                raise UnavailableError(
                    f"Cannot reach Redis: {error} Start it, or correct redis_url."
                ) from error
            time.sleep(0.02)
