"""List sources."""

import asyncio

from aiohttp import web

from bootstrap.backends.base import SourceInfo
from bootstrap.backends.catalog import open_source, source_names
from bootstrap.server.routing import MANAGER, Routes

routes = Routes()


@routes("GET", "/api/sources")
async def list_sources(request: web.Request) -> list[SourceInfo]:
    """List the sources, with their sizes."""
    settings = request.app[MANAGER].settings
    return await asyncio.to_thread(
        lambda: [open_source(settings, name).info() for name in source_names(settings)]
    )
