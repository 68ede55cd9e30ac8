"""A URL that the operator names, read from front to back."""

import asyncio
from collections.abc import AsyncGenerator, Generator

from msgspec import Struct

from bootstrap.documents.raw import DropError


class Downloader(Struct, frozen=True):
    contact: str
    allow_private: bool

    def __call__(self, address: str) -> Generator[bytes]:
        chunks = self._chunks(address)
        with asyncio.Runner() as runner:
            while chunk := runner.get_loop().run_until_complete(anext(chunks, b"")):
                yield chunk

    async def _chunks(self, address: str) -> AsyncGenerator[bytes]:
        # Here, so that indexing local files does not wait for aiohttp to load.
        from bootstrap.web.addresses import host_of, web_url
        from bootstrap.web.client import MAX_REDIRECTS, Client, redirect_target

        if (url := web_url(address)) is None:
            raise DropError("bad_url", "not a valid URL")
        async with Client(self.contact, [host_of(url)], self.allow_private) as client:
            for _ in range(MAX_REDIRECTS + 1):
                async with client.get(url, endless=True) as response:
                    if target := redirect_target(response):
                        url = target
                        continue
                    if response.status != 200:
                        raise DropError("http_error", f"status {response.status}")
                    async for chunk in response.content.iter_any():
                        yield chunk
                    return
        raise DropError("too_many_redirects")
