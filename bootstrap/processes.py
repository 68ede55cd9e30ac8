"""Child processes and threads that never outlive their parent."""

import logging
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import IO

log = logging.getLogger(__name__)

# The child's standard input is a pipe from us. However we die, the pipe closes, and a watcher
# in the child's own process group ends that group.
_TETHER = 'exec 3<&0; (read -r _ <&3; kill -9 0) >/dev/null 2>&1 & exec "$@" </dev/null 3<&-'
_SWEEPER = 'read -r _; rm -rf -- "$1"'
_GRACE_SECONDS = 10
_POLL_SECONDS = 0.1
# A child that keeps dying as it starts is given twice as long each time, up to this.
_MAX_PAUSE_SECONDS = 10
# Workers and the driver make millions of objects and few cycles. At Python's default of 700,
# collecting them takes a tenth of a run.
OBJECTS_PER_COLLECTION = 100_000


class Child:
    def __init__(
        self,
        command: Sequence[str],
        environment: Mapping[str, str] | None = None,
        output: IO[bytes] | None = None,
    ) -> None:
        self.process = subprocess.Popen(
            ["sh", "-c", _TETHER, "sh", *command],
            env={**os.environ, **(environment or {})},
            stdin=subprocess.PIPE,
            stdout=output or subprocess.DEVNULL,
            stderr=output,
            start_new_session=True,
        )

    @property
    def alive(self) -> bool:
        return self.process.poll() is None

    def stop(self, sent: signal.Signals = signal.SIGKILL) -> None:
        """Workers and Redis hold nothing worth saving, so by default they get no time to."""
        self.process.send_signal(sent)
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(_GRACE_SECONDS)
        if self.process.stdin:
            self.process.stdin.close()
        self.process.wait()


@contextmanager
def kept_alive(
    name: str, command: Sequence[str], environment: Mapping[str, str] | None = None
) -> Iterator[None]:
    """Run a command, and run it again whenever it ends."""
    child = Child(command, environment)

    def keep(ended: threading.Event) -> None:
        nonlocal child
        pause, started = _POLL_SECONDS, time.monotonic()
        while not ended.wait(_POLL_SECONDS):
            if child.alive:
                continue
            child.stop()
            log.warning("%s ended with status %s, and is replaced.", name, child.process.returncode)
            brief = time.monotonic() - started < _MAX_PAUSE_SECONDS
            failing = brief and child.process.returncode != -signal.SIGKILL
            pause = min(pause * 2, _MAX_PAUSE_SECONDS) if failing else _POLL_SECONDS
            if not ended.wait(pause):
                with suppress(OSError):
                    child, started = Child(command, environment), time.monotonic()

    try:
        with in_background(keep):
            yield
    finally:
        child.stop()


@contextmanager
def in_background(task: Callable[[threading.Event], None]) -> Iterator[None]:
    """Run a task on a thread. At the end it is told so through its event, and is waited for."""
    thread = threading.Thread(target=task, args=(ended := threading.Event(),), daemon=True)
    thread.start()
    try:
        yield
    finally:
        ended.set()
        thread.join()


@contextmanager
def swept(path: str | os.PathLike[str]) -> Iterator[None]:
    """Remove a file or a folder at the end, however we die."""
    command = ["sh", "-c", _SWEEPER, "sh", path]
    sweeper = subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True)
    try:
        yield
    finally:
        sweeper.communicate(b"\n")


@contextmanager
def scratch_folder() -> Iterator[str]:
    with swept(folder := tempfile.mkdtemp(prefix="anchorline-")):
        yield folder


def python_module(name: str) -> list[str]:
    """`-P` keeps a user's own workers.py, in the current folder, from hiding ours."""
    return [sys.executable, "-P", "-m", name]
