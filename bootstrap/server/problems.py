"""Errors as RFC 9457 problem documents."""

import logging
from http import HTTPStatus

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler

from bootstrap.errors import AnchorlineError

log = logging.getLogger(__name__)


class Problem(msgspec.Struct, frozen=True):
    type: str
    title: str
    status: int
    detail: str


def problem(status: int, detail: str) -> web.Response:
    text = detail.encode(errors="replace").decode()
    body = msgspec.json.encode(Problem("about:blank", HTTPStatus(status).phrase, status, text))
    return web.Response(body=body, status=status, content_type="application/problem+json")


@web.middleware
async def problems(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except AnchorlineError as error:
        return problem(error.status, str(error))
    except web.HTTPError as error:
        response = problem(error.status, error.text or error.reason)
        if allowed := error.headers.get("Allow"):
            response.headers["Allow"] = allowed
        return response
    except (web.HTTPException, ConnectionError):
        raise
    except Exception:
        # Once a stream has begun, only a broken connection can say that it is cut short.
        if request.writer.output_size:
            raise
        log.exception("%s %s failed", request.method, request.path)
        return problem(500, "Anchorline failed on this request. The server's log has the cause.")
