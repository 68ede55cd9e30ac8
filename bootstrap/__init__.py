"""Anchorline learns the ways in which text says a thing.

Each command is a function of the same name, imported on first use so that start-up stays quick.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from bootstrap.errors import AnchorlineError as AnchorlineError

if TYPE_CHECKING:
    from bootstrap.api.index import index as index
    from bootstrap.api.learn import learn as learn


def __getattr__(name: str) -> Any:
    raise AttributeError(name)
