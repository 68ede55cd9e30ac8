"""Serve the dashboard's files as they are."""

from pathlib import Path

from aiohttp import web

STATIC = Path(__file__).with_name("static")

# The page runs only its own scripts, so markup that slipped into it could still do nothing.
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cache-Control": "no-cache",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


def add_dashboard(app: web.Application) -> None:
    app.router.add_get("/", _page)
    app.router.add_static("/static", STATIC)
    app.on_response_prepare.append(_add_headers)


async def _page(request: web.Request) -> web.FileResponse:
    return web.FileResponse(STATIC / "index.html")


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
