"""A worker that is stuck ends itself, and the manager sends its job to another."""

import faulthandler
from collections.abc import Iterator
from contextlib import contextmanager

# Far above any job's second or so, as a worker's first job may have to download the verifier.
JOB_SECONDS = 900


def extend() -> None:
    """Start the time afresh. The timer works even inside native code, and logs where we were."""
    faulthandler.dump_traceback_later(JOB_SECONDS, exit=True, file=2)


@contextmanager
def deadline() -> Iterator[None]:
    extend()
    try:
        yield
    finally:
        faulthandler.cancel_dump_traceback_later()
