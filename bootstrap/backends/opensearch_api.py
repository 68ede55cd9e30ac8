"""Requests to OpenSearch, whose failures become errors that a user can act on."""

import logging
from functools import cache
from typing import Any

import msgspec

from bootstrap.errors import AnchorlineError, NotFoundError, UnavailableError

# A bulk request or a refresh can wait this long behind merges.
LONG_SECONDS = 300
# For what the server answers from memory, and the manager waits for.
SHORT_SECONDS = 10


class ExistsError(AnchorlineError):
    """Another process made the index first."""


class Api:
    def __init__(self, url: str) -> None:
        try:
            import opensearchpy
        except ImportError as error:
            raise AnchorlineError(
                "opensearch_url is set, and opensearch-py is not installed. "
                "Install Anchorline with its [opensearch] extra."
            ) from error
        # It logs a traceback for every failed request, and we raise an error for each.
        logging.getLogger("opensearch").setLevel(logging.ERROR)
        self._failure = opensearchpy.TransportError
        try:
            self._transport = opensearchpy.OpenSearch(url, max_retries=1).transport
        except ValueError:
            raise AnchorlineError(
                "opensearch_url is not a URL. Write it like https://USER:PASSWORD@HOST:9200, "
                "and percent-encode the password."
            ) from None

    def __call__(self, method: str, path: str, body: Any = None, **parameters: Any) -> Any:
        """A body is a JSON value, or the bytes of a bulk request."""
        data = body if body is None or isinstance(body, bytes) else msgspec.json.encode(body)
        seconds = SHORT_SECONDS if method == "GET" else LONG_SECONDS
        try:
            return self._transport.perform_request(
                method, path, params=parameters | {"request_timeout": seconds}, body=data
            )
        except self._failure as error:
            if error.status_code == 400 and path.endswith("/_search"):
                raise ValueError(f"OpenSearch refused a query: {error}") from None
            raise _explain(error.status_code, str(error.error), path) from None


@cache
def api_at(url: str) -> Api:
    """One pool of connections for each process."""
    return Api(url)


def unavailable(cause: str) -> UnavailableError:
    return UnavailableError(
        f"OpenSearch failed: {cause[:300]}. Check that it is up and has free disk space, and that "
        "opensearch_url is right. Then resume the run, or give the command again."
    )


def _explain(status: int | str, cause: str, path: str) -> AnchorlineError:
    if cause == "resource_already_exists_exception":
        return ExistsError(cause)
    if cause == "index_not_found_exception":
        return NotFoundError(f"OpenSearch has no index {path.split('/')[1]}. Index the text again.")
    return unavailable(f"status {status} {cause}" if isinstance(status, int) else cause)
