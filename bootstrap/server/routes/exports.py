"""Download a run's results."""

from contextlib import closing

from aiohttp import web

from bootstrap.exports import format_named
from bootstrap.exports.selection import Selection, select
from bootstrap.runs.store import Store
from bootstrap.server.routing import MANAGER, Routes

routes = Routes()


class ExportQuery(Selection, frozen=True, kw_only=True):
    format: str = "jsonl"


@routes("GET", "/api/runs/{id}/export")
async def export_run(request: web.Request, query: ExportQuery) -> web.StreamResponse:
    """The same bytes as `anchorline export`."""
    writer = format_named(query.format)
    # A connection of its own reads one state of the run, while the manager writes the next.
    with closing(Store(request.app[MANAGER].settings)) as store:
        run = store.run(request.match_info["id"])
        records = select(store.candidates(run.id), store.leads(run.id), query)
        response = web.StreamResponse(headers={"Content-Type": writer.MEDIA_TYPE})
        await response.prepare(request)
        for chunk in writer.write(records):
            await response.write(chunk)
    return response
