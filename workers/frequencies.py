"""What a worker remembers of the source in hand, as the same words come up again and again."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from bootstrap.backends.base import Clause, Query, Source

_CACHED_COUNTS, _CACHED_PAGE_SETS = 100_000, 1_000


class Frequencies:
    def __init__(self, source: Source) -> None:
        self._source = source
        self.size = source.count(Query()) + 1
        self.hits = lru_cache(_CACHED_COUNTS)(self._hits)
        self.pages = lru_cache(_CACHED_PAGE_SETS)(self._pages)

    def share(self, *spellings: str) -> float:
        """The part of the sentences that holds any of them. It is never zero."""
        return (self.hits(Clause(spellings)) + 1) / self.size

    def _hits(self, clause: Clause) -> int:
        return self._source.count(Query((clause,)))

    def _pages(self, clause: Clause) -> NDArray[np.int64]:
        return np.fromiter(self._source.pages(Query((clause,))), np.int64)
