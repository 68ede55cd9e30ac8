"""Reach the home folder's service, and start a private one if none is running."""

import secrets
import signal
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPException, HTTPResponse
from typing import Any, TypeVar

import msgspec
from filelock import FileLock

from bootstrap.errors import AnchorlineError, UnavailableError, error_for
from bootstrap.runs import provision
from bootstrap.runs.processes import Child, python_module
from bootstrap.server.address import Address, running_service
from bootstrap.settings import Settings

Record = TypeVar("Record")


class ServiceLostError(UnavailableError):
    """The service stopped in the middle of a request."""


class Client:
    def __init__(self, address: Address) -> None:
        self.address = address

    def call(self, method: str, path: str, body: Any, result: type[Record]) -> Record:
        with self._request(method, path, body) as response:
            return msgspec.json.decode(response.read() or b"null", type=result)

    def lines(self, method: str, path: str, body: Any, result: type[Record]) -> Iterator[Record]:
        """The records of a JSON Lines response, or the data of server-sent events."""
        with self._request(method, path, body) as response:
            for line in response:
                if line.strip() and not line.startswith(b":"):
                    yield msgspec.json.decode(line.removeprefix(b"data: "), type=result)

    @contextmanager
    def _request(self, method: str, path: str, body: Any) -> Iterator[HTTPResponse]:
        headers = {"Authorization": f"Bearer {self.address.token}"}
        if body is not None:
            headers["Content-Type"], body = "application/json", msgspec.json.encode(body)
        try:
            with closing(HTTPConnection(self.address.url.removeprefix("http://"))) as connection:
                connection.request(method, path, body, headers)
                response = connection.getresponse()
                if response.status >= 400:
                    raise error_for(response.status, _detail(response))
                yield response
        except (ConnectionError, HTTPException) as error:
            raise ServiceLostError(
                f"The service at {self.address.url} stopped: {error!r}. Try again."
            ) from error


def _detail(response: HTTPResponse) -> str:
    if response.getheader("Content-Type", "").startswith("application/problem+json"):
        return str(msgspec.json.decode(response.read())["detail"])
    return f"The service answered {response.status} {response.reason}. See its log."


@contextmanager
def connect(settings: Settings) -> Iterator[Client]:
    child = None
    try:
        with FileLock(settings.path("starting.lock")):
            address = running_service(settings)
            if address is None:
                child = _start(settings)
                address = _await_address(settings, child)
        yield Client(address)
    finally:
        if child:
            child.stop(signal.SIGTERM)


def _start(settings: Settings) -> Child:
    if not settings.workers and not settings.redis_url:
        raise AnchorlineError("workers is 0, so nothing would do the work. Set it, or redis_url.")
    # Here, so that the user sees a download, and not only the service's log.
    provision.parser_model(settings.parser_model)
    environment = settings.environment() | {"ANCHORLINE_TOKEN": secrets.token_urlsafe()}
    with settings.path("service.log").open("wb") as log:
        return Child(python_module("bootstrap.server"), environment, log)


def _await_address(settings: Settings, child: Child) -> Address:
    while (address := running_service(settings)) is None:
        if not child.alive:
            log = settings.path("service.log").read_text(errors="replace").strip()
            raise AnchorlineError(log.rpartition("\n")[2] or "The service ended as it started.")
        time.sleep(0.02)
    return address
