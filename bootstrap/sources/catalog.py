"""Find a source by its name."""

import re

from bootstrap.errors import AnchorlineError, NotFoundError
from bootstrap.settings import Settings
from bootstrap.sources.base import Source
from bootstrap.sources.local import LocalSource

_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,63}")


def source_names(settings: Settings) -> list[str]:
    folders = settings.path("sources").glob("*")
    return sorted(folder.name for folder in folders if LocalSource.exists(folder))


def open_source(settings: Settings, name: str, *, create: bool = False) -> Source:
    if not _NAME.fullmatch(name):
        raise AnchorlineError(
            f"{name!r} cannot name a source. Use up to 64 letters, digits, '.', '-' and '_'."
        )
    if not create and name not in (names := source_names(settings)):
        known = f"Use one of: {', '.join(names)}; or create" if names else "Create"
        raise NotFoundError(
            f"There is no source named {name!r}. {known} it with `anchorline index {name} PATH`."
        )
    return LocalSource(settings.path("sources", name))
