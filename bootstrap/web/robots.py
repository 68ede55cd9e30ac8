"""The rules of a robots.txt file, by RFC 9309."""

import codecs
import math

from protego import Protego

from bootstrap.web.agent import PRODUCT

MAX_BYTES = 500 * 1024
CACHE_SECONDS = 86_400
# A site whose robots.txt failed is closed to us, but only until it is asked again.
FAILURE_SECONDS = 10


class Rules:
    def __init__(self, body: bytes, product: str = PRODUCT) -> None:
        # Protego allows everything after a byte order mark, even part of one.
        for length in (3, 2, 1):
            body = body.removeprefix(codecs.BOM_UTF8[:length])
        self._parsed = Protego.parse(body[:MAX_BYTES].decode(errors="replace"))
        self._product = product

    def allows(self, url: str) -> bool:
        return self._parsed.can_fetch(url, self._product)

    @property
    def delay(self) -> float:
        seconds = self._parsed.crawl_delay(self._product) or 0
        return min(max(seconds, 0), CACHE_SECONDS) if math.isfinite(seconds) else 0
