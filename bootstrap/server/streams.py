"""Large bodies, in and out, without holding them in memory or holding up other requests."""

import asyncio
import shutil
import tempfile
from collections.abc import AsyncIterable, Callable, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar
from urllib.parse import quote

import msgspec
from aiohttp import web

from bootstrap.errors import TooLargeError, UnavailableError
from bootstrap.server.routing import MANAGER

# Larger corpora are better indexed where they lie, with `anchorline index`.
MAX_UPLOAD_BYTES = 2_000_000_000
BYTES = "application/octet-stream"
EVENTS = "text/event-stream"
_BLOCK_BYTES = 256 * 1024

Result = TypeVar("Result")


async def send_events(request: web.Request, events: AsyncIterable[object]) -> web.StreamResponse:
    response = web.StreamResponse(headers={"Content-Type": EVENTS})
    await response.prepare(request)
    async for event in events:
        await response.write(b"data: " + msgspec.json.encode(event) + b"\n\n")
    return response


async def download(
    request: web.Request, chunks: Generator[bytes], media_type: str, filename: str
) -> web.StreamResponse:
    """An error before the first block is still a problem document."""
    disposition = f"attachment; filename*=UTF-8''{quote(filename, safe='')}"
    response = web.StreamResponse(
        headers={"Content-Type": media_type, "Content-Disposition": disposition}
    )
    # One thread from start to end, as SQLite asks.
    thread = ThreadPoolExecutor(1)
    try:
        block = await asyncio.wrap_future(thread.submit(_next_block, chunks))
        await response.prepare(request)
        while block:
            await response.write(block)
            block = await asyncio.wrap_future(thread.submit(_next_block, chunks))
    finally:
        thread.submit(chunks.close)
        thread.shutdown(wait=False)
    return response


def _next_block(chunks: Iterator[bytes]) -> bytearray:
    block = bytearray()
    for chunk in chunks:
        block += chunk
        if len(block) >= _BLOCK_BYTES:
            break
    return block


async def with_upload(request: web.Request, filename: str, use: Callable[[Path], Result]) -> Result:
    """Store the body under that name, and use it in a thread. It is removed after that."""
    _check_size(request.content_length or 0)
    uploads = request.app[MANAGER].settings.path("uploads")
    uploads.mkdir(exist_ok=True)
    path = Path(tempfile.mkdtemp(dir=uploads), filename)
    try:
        await _receive(request, path)
    except BaseException:
        shutil.rmtree(path.parent)
        raise
    # The work goes on if the client leaves, so the file must outlive this handler.
    return await asyncio.shield(asyncio.to_thread(_use_and_remove, use, path))


async def _receive(request: web.Request, path: Path) -> None:
    try:
        with path.open("wb") as file:
            async for block in request.content.iter_chunked(_BLOCK_BYTES):
                file.write(block)
                _check_size(file.tell())
    except ConnectionError:
        raise
    except OSError as error:
        raise UnavailableError(
            f"Cannot store {path.name!r}: {error.strerror}. Free some space, and send it again."
        ) from error


def _use_and_remove(use: Callable[[Path], Result], path: Path) -> Result:
    try:
        return use(path)
    finally:
        shutil.rmtree(path.parent)


def _check_size(size: int) -> None:
    if size > MAX_UPLOAD_BYTES:
        raise TooLargeError(
            f"The upload is over {MAX_UPLOAD_BYTES:,} bytes. "
            "Copy the file to the server, and use `anchorline index` or `anchorline load` there."
        )
