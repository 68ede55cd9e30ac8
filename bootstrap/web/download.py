"""A URL that the operator names, as a file that is read from front to back."""

import asyncio
import io
from collections.abc import AsyncGenerator
from typing import Any

from msgspec import Struct


class Downloader(Struct, frozen=True):
    contact: str
    allow_private: bool

    def __call__(self, url: str) -> io.RawIOBase:
        return _Download(self._chunks(url))

    async def _chunks(self, address: str) -> AsyncGenerator[bytes]:
        # Here, so that indexing local files does not wait for aiohttp to load.
        from bootstrap.web.addresses import host_of, web_url
        from bootstrap.web.client import MAX_REDIRECTS, Client, FetchError, redirect_target

        if (url := web_url(address)) is None:
            raise FetchError("bad_url", "not a valid URL")
        async with Client(self.contact, [host_of(url)], self.allow_private) as client:
            for _ in range(MAX_REDIRECTS + 1):
                async with client.get(url, endless=True) as response:
                    if target := redirect_target(response):
                        url = target
                        continue
                    if response.status != 200:
                        raise FetchError("http_error", f"status {response.status}")
                    async for chunk in response.content.iter_any():
                        yield chunk
                    return
        raise FetchError("too_many_redirects")


class _Download(io.RawIOBase):
    def __init__(self, chunks: AsyncGenerator[bytes]) -> None:
        self._chunks = chunks
        self._loop = asyncio.new_event_loop()
        self._held = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if not self._held:
            self._held = memoryview(self._loop.run_until_complete(anext(self._chunks, b"")))
        size = min(len(buffer), len(self._held))
        buffer[:size], self._held = self._held[:size], self._held[size:]
        return size

    def close(self) -> None:
        if not self.closed:
            self._loop.run_until_complete(self._chunks.aclose())
            self._loop.close()
        super().close()
