"""One writer at a time for a source in OpenSearch, on whatever machine it runs.

The lock is a record that its holder keeps rewriting. A waiter takes it over once it has seen it
unchanged for a whole lease, so no two clocks are compared.
"""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from bootstrap.backends.opensearch_api import Api, TakenError, unavailable
from bootstrap.documents.records import stable_hash
from bootstrap.errors import AnchorlineError, NotFoundError
from bootstrap.processes import in_background

log = logging.getLogger(__name__)

# No source's name starts with a dash.
_INDEX = "/anchorline--writers"
# How long a killed writer holds up the next.
LEASE_SECONDS = 30.0
RENEWALS_PER_LEASE = 6
POLL_SECONDS = 0.25


@contextmanager
def locked(api: Api, name: str) -> Iterator[None]:
    lock = _Lock(api, name)
    lock.take()
    try:
        with in_background(lock.keep):
            yield
    finally:
        lock.release()
    if lock.is_lost:
        raise unavailable(f"another writer took over {name!r} while this one was cut off")


class _Lock:
    def __init__(self, api: Api, name: str) -> None:
        self._api, self._name = api, name
        self._path = f"{_INDEX}/_doc/{stable_hash(name):x}"
        self._held: dict[str, Any] = {}
        self.is_lost = False

    def take(self) -> None:
        seen, since = None, time.monotonic()
        while not self._held:
            if (state := self._state()) != seen:
                if seen is None:
                    log.warning("Waiting for another writer of %s.", self._name)
                seen, since = state, time.monotonic()
            if state is None or time.monotonic() - since > LEASE_SECONDS:
                with suppress(TakenError):
                    self._write(state or {"op_type": "create"})
            else:
                time.sleep(POLL_SECONDS)

    def keep(self, ended: threading.Event) -> None:
        while not (self.is_lost or ended.wait(LEASE_SECONDS / RENEWALS_PER_LEASE)):
            try:
                self._write(self._held)
            except AnchorlineError as error:  # After any other failure, the next renewal may do.
                self.is_lost = isinstance(error, TakenError)

    def release(self) -> None:
        with suppress(AnchorlineError):  # It then ends with its lease.
            self._api("DELETE", self._path, **self._held)

    def _state(self) -> dict[str, Any] | None:
        try:
            return _condition(self._api("GET", self._path))
        except NotFoundError:
            return None

    def _write(self, condition: dict[str, Any]) -> None:
        self._held = _condition(self._api("PUT", self._path, {"source": self._name}, **condition))


def _condition(record: dict[str, Any]) -> dict[str, Any]:
    return {"if_seq_no": record["_seq_no"], "if_primary_term": record["_primary_term"]}
