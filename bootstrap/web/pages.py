"""Fetch a batch of pages, and read them in a sandbox."""

import asyncio
from functools import partial

from redis import Redis
from yarl import URL

from bootstrap.documents.extraction import parse_in
from bootstrap.documents.raw import Drop, DropError
from bootstrap.documents.sandbox import Sandbox
from bootstrap.web.client import Client
from bootstrap.web.fetcher import Fetcher
from bootstrap.web.politeness import NotYetError
from bootstrap.web.reading import read_served
from bootstrap.web.visits import Served, Visit, Visited


async def visit_all(
    visits: list[Visit], redis: Redis, sandbox: Sandbox, allow_private: bool
) -> list[Visited]:
    """The visits of one job share their manner."""
    manner = visits[0].manner
    async with Client(manner.contact, manner.named, allow_private) as client:
        fetcher = Fetcher(client, redis, manner.delay)
        fetched = await asyncio.gather(*(_fetch(fetcher, visit) for visit in visits))
    pages = [page for page in fetched if isinstance(page, Served)]
    read = iter(parse_in(sandbox, pages, partial(read_served, manner=manner)) if pages else [])
    results = [next(read) if isinstance(page, Served) else page for page in fetched]
    return [Visited(drop=result) if isinstance(result, Drop) else result for result in results]


async def _fetch(fetcher: Fetcher, visit: Visit) -> Served | Visited:
    try:
        response = await fetcher.page(URL(visit.url), visit.attempt, visit.manner.sites)
    except DropError as error:
        return Visited(drop=error.drop(visit.url))
    except NotYetError as later:
        return Visited(wait=later.seconds)
    return Served(
        str(response.url),
        response.body,
        charset=response.charset,
        media_type=response.headers.get("Content-Type", ""),
        robots_headers=tuple(response.headers.getall("X-Robots-Tag", ())),
    )
