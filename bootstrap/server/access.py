"""Who may use the service."""

import ipaddress
import secrets

from aiohttp import web
from aiohttp.typedefs import Handler

from bootstrap.server.problems import problem
from bootstrap.server.routing import MANAGER

# The dashboard's own files, /healthz and /openapi.json hold no data.
_GUARDED = ("/api/", "/metrics")


@web.middleware
async def access(request: web.Request, handler: Handler) -> web.StreamResponse:
    token = request.app[MANAGER].settings.token
    refusal = _without_token(request, token) if token else _from_elsewhere(request)
    return await handler(request) if refusal is None else refusal


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def _is_guarded(request: web.Request) -> bool:
    return request.path.startswith(_GUARDED) or request.method not in ("GET", "HEAD")


def _without_token(request: web.Request, token: str) -> web.Response | None:
    """A browser never adds the token by itself, so another site gains nothing by borrowing one."""
    scheme, _, sent = request.headers.get("Authorization", "").partition(" ")
    right = secrets.compare_digest(sent.encode(errors="replace"), token.encode(errors="replace"))
    if (right and scheme.lower() == "bearer") or not _is_guarded(request):
        return None
    refusal = problem(401, "The token is missing or wrong. Send it as `Authorization: Bearer`.")
    refusal.headers["WWW-Authenticate"] = "Bearer"
    return refusal


def _from_elsewhere(request: web.Request) -> web.Response | None:
    """Refuse a name that was rebound to loopback, and a request that another site's page made."""
    host = request.headers.get("Host", "localhost")
    name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
    if not is_loopback(name):
        return problem(
            403, f"The host {host!r} is not this machine. Use localhost, or set a token."
        )
    own = f"http://{host}"
    site = request.headers.get("Sec-Fetch-Site", "none")
    foreign = request.headers.get("Origin", own) != own or site not in ("none", "same-origin")
    if foreign and _is_guarded(request):
        return problem(403, "Another web site may not use this API. Use the dashboard itself.")
    return None
