"""Live sources. A search service finds pages, and the workers fetch them into an index.

A source is live if its folder holds a marker, so an index that a user names `wikipedia` is not.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from bootstrap.errors import ConflictError
from bootstrap.settings import Settings

if TYPE_CHECKING:
    from bootstrap.backends.live.base import Service

SERVICES = ("brave", "mediawiki", "searxng", "wikipedia")

_MARKER = "live"


def service_named(name: str, settings: Settings) -> "Service":
    """Raises an error that names the setting, if one is missing."""
    service: Service = import_module(f"{__name__}.{name}").connect(settings)
    return service


def mark_live(settings: Settings, name: str) -> None:
    """Make the source of this name a live one, before its index is created."""
    address = service_named(name, settings).address
    marker = settings.path("sources", name, _MARKER)
    marker.parent.mkdir(parents=True, exist_ok=True)
    marker.write_text(address)


def is_live(settings: Settings, name: str) -> bool:
    return name in SERVICES and settings.path("sources", name, _MARKER).exists()


def live_service(settings: Settings, name: str) -> "Service":
    service = service_named(name, settings)
    before = settings.path("sources", name, _MARKER).read_text()
    if before != service.address:
        raise ConflictError(
            f"The source {name!r} holds pages found by {before}, and the settings now name "
            f"{service.address}. Delete the source, or use another home folder."
        )
    return service
