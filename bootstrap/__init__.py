"""Anchorline learns the ways in which text says a thing.

Each command is a function of the same name, imported on first use so that start-up stays quick.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from bootstrap.errors import AnchorlineError as AnchorlineError

if TYPE_CHECKING:
    from bootstrap.api.export import export as export
    from bootstrap.api.index import index as index
    from bootstrap.api.learn import learn as learn

_HOMES = {
    "apply": "apply",
    "ask": "ask",
    "crawl": "crawl",
    "delete_run": "runs",
    "delete_source": "sources",
    "entails": "entails",
    "export": "export",
    "index": "index",
    "learn": "learn",
    "relate": "relate",
    "runs": "runs",
    "search": "sources",
    "similar": "similar",
    "sources": "sources",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.api.{_HOMES[name]}"), name)
