"""How programs on the same home folder find its running service."""

import socket
from collections.abc import Iterator
from contextlib import contextmanager

import msgspec
from filelock import FileLock, Timeout

from bootstrap.settings import Settings

_FILE = "service.json"


class Address(msgspec.Struct, frozen=True):
    url: str
    token: str
    verifier: str

    @classmethod
    def of(cls, listener: socket.socket, settings: Settings) -> "Address":
        host, port = listener.getsockname()[:2]
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        host = f"[{host}]" if ":" in host else host
        return cls(f"http://{host}:{port}", settings.token, settings.verifier)


@contextmanager
def advertised(settings: Settings, address: Address) -> Iterator[None]:
    """The file counts only while its lock is held, so a killed service leaves no false address."""
    path = settings.path(_FILE)
    path.touch(0o600)
    path.write_bytes(msgspec.json.encode(address))
    with FileLock(path.with_suffix(".lock")):
        yield


def running_service(settings: Settings) -> Address | None:
    path = settings.path(_FILE)
    if not path.exists():
        return None
    try:
        with FileLock(path.with_suffix(".lock")).acquire(timeout=0.01, poll_interval=0.005):
            return None
    except Timeout:
        return msgspec.json.decode(path.read_bytes(), type=Address)
