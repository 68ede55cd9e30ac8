"""One whole service: the lock on its home folder, Redis, workers, the manager and HTTP."""

import asyncio
import signal
import socket
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

from aiohttp import web
from filelock import FileLock, Timeout

from bootstrap.errors import AnchorlineError, ConflictError
from bootstrap.runs.cluster import cluster
from bootstrap.runs.manager import Manager
from bootstrap.runs.queue import JobQueue
from bootstrap.runs.store import Store
from bootstrap.server.address import Address, advertised
from bootstrap.server.app import build_app
from bootstrap.settings import Settings


def run_service(settings: Settings, host: str, port: int, ready: Callable[[str], None]) -> None:
    """Serve until SIGINT or SIGTERM. `ready` is called with the URL."""
    with (
        _only_manager(settings),
        closing(Store(settings)) as store,
        _listen(host, port) as listener,
        cluster(settings) as settings,
    ):
        asyncio.run(_serve(settings, store, listener, ready))


async def _serve(
    settings: Settings, store: Store, listener: socket.socket, ready: Callable[[str], None]
) -> None:
    stopping = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, stopping.set)
    manager = Manager(settings, store, JobQueue(settings.redis_url))
    listening = asyncio.create_task(manager.queue.listen())
    runner = web.AppRunner(build_app(manager), shutdown_timeout=0.1, handler_cancellation=True)
    await runner.setup()
    await web.SockSite(runner, listener).start()
    manager.start()
    address = Address.of(listener, settings)
    with advertised(settings, address):
        ready(address.url)
        await stopping.wait()
    await manager.stop()
    await runner.cleanup()
    listening.cancel()


@contextmanager
def _only_manager(settings: Settings) -> Iterator[None]:
    try:
        lock = FileLock(settings.path("manager.lock")).acquire(blocking=False)
    except Timeout:
        raise ConflictError(
            f"Another Anchorline service is using {settings.home}. "
            "Use that one, stop it, or set ANCHORLINE_HOME to another folder."
        ) from None
    with lock:
        yield


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family)
    except (OSError, OverflowError) as error:
        raise AnchorlineError(
            f"Cannot listen on {host}, port {port}: {error}. Choose another with --host or --port."
        ) from error
