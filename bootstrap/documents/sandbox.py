"""A child process for native parsers, so that one that crashes or hangs costs only its input.

It is started as a plain program, not by multiprocessing, which would import the user's script.
"""

import os
import pickle
import resource
import signal
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from bootstrap.documents.raw import DropError

# For one result. The largest record takes a few seconds. CPU time, so a busy machine drops nothing.
MAX_CPU_SECONDS = 20.0
# For a child that is stuck without using the processor.
MAX_WAIT_SECONDS = 600.0
# Markup can be made to multiply as it is parsed.
MAX_PARSER_BYTES = 1_500_000_000

_PROGRAM = "import sys; sys.path.append(sys.argv[1]); import {0}; {0}.serve()"


class Sandbox:
    """Runs one generator at a time. After a death, the next `start` makes a new process."""

    def __init__(self, cpu_seconds: float = MAX_CPU_SECONDS) -> None:
        self._cpu_seconds = cpu_seconds
        self._child: Any = None
        self._idle = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def start(self, generator: Callable[..., Iterable[Any]], *arguments: Any) -> None:
        # A caller that was interrupted leaves results behind, which must not reach the next.
        if not self._idle or self._child.poll() is not None:
            self.close()
            self._child = _spawn()
        self._idle = False
        with suppress(BrokenPipeError):
            pickle.dump((generator, arguments, self._cpu_seconds), self._child.stdin)
            self._child.stdin.flush()

    def results(self) -> Iterator[Any]:
        """What the generator yields, or raises. If the child dies, that is a `DropError`."""
        while True:
            try:
                result = pickle.load(self._child.stdout)
            except (EOFError, pickle.UnpicklingError):
                hung = -self._child.wait() in (signal.SIGPROF, signal.SIGALRM)
                raise DropError("parser_hung" if hung else "parser_crashed") from None
            if isinstance(result, StopIteration):
                self._idle = True
                return
            if isinstance(result, Exception):
                raise result
            yield result

    def close(self) -> None:
        self._idle = False
        if self._child is not None:
            self._child.kill()
            with suppress(BrokenPipeError), self._child:
                self._child = None


def _spawn() -> subprocess.Popen[bytes]:
    # -P keeps the user's folder, and any module of theirs that shares a name with ours, out.
    command = [
        sys.executable,
        "-P",
        "-c",
        _PROGRAM.format(__name__),
        str(Path(__file__).parents[2]),
    ]
    pipe = subprocess.PIPE
    return subprocess.Popen(
        command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, start_new_session=True
    )


def serve() -> None:
    """The child's loop. It ends with its input, so it never outlives its parent."""
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    while sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
        try:
            generator, arguments, cpu_seconds = pickle.load(sys.stdin.buffer)
        except ImportError as error:  # A broken installation is not the fault of a page.
            with replies:
                pickle.dump(error, replies)
            return
        results = iter(generator(*arguments))
        result = None
        while not isinstance(result, Exception):
            result = _next_in_time(results, cpu_seconds)
            pickle.dump(result, replies)
            replies.flush()


def limit_memory() -> None:
    with suppress(ValueError):  # The limit is lower already.
        resource.setrlimit(resource.RLIMIT_DATA, (MAX_PARSER_BYTES, MAX_PARSER_BYTES))


def keep_alive() -> None:
    """Start the limits afresh, in a long step that is making progress."""
    for timer in (signal.ITIMER_PROF, signal.ITIMER_REAL):
        if interval := signal.getitimer(timer)[1]:
            signal.setitimer(timer, interval, interval)


def _next_in_time(results: Iterator[Any], cpu_seconds: float) -> Any:
    # Neither signal has a handler, so the kernel ends the process even inside native code.
    signal.setitimer(signal.ITIMER_PROF, cpu_seconds, cpu_seconds)
    signal.setitimer(signal.ITIMER_REAL, MAX_WAIT_SECONDS, MAX_WAIT_SECONDS)
    try:
        return next(results)
    except Exception as error:
        return error
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.setitimer(signal.ITIMER_REAL, 0)
