"""Whether the service is up."""

from aiohttp import web

from bootstrap.server.routing import Routes

routes = Routes()


@routes("GET", "/healthz")
async def health(request: web.Request) -> dict[str, str]:
    """Answer if the service is up."""
    return {"status": "ok"}
