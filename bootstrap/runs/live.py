"""Fetch pages into a live source before it is queried."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from bootstrap.sources.base import Query

if TYPE_CHECKING:
    from bootstrap.runs.work import Work


async def gather(work: "Work", queries: Sequence[Query]) -> None:
    """An index already holds all that it has."""
