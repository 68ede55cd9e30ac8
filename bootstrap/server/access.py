"""Who may use the service."""

import secrets

from aiohttp import web
from aiohttp.typedefs import Handler

from bootstrap.server.problems import problem
from bootstrap.server.routing import MANAGER


@web.middleware
async def access(request: web.Request, handler: Handler) -> web.StreamResponse:
    token = request.app[MANAGER].settings.token
    sent = request.headers.get("Authorization", "").encode(errors="replace")
    guarded = token and request.path.startswith(("/api/", "/metrics"))
    if guarded and not secrets.compare_digest(sent, f"Bearer {token}".encode()):
        return problem(401, "The token is missing or wrong. Send it as `Authorization: Bearer`.")
    return await handler(request)
