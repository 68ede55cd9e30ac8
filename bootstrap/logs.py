"""The log of a service or a worker. No secret reaches it, even inside a traceback."""

import logging

from bootstrap.settings import Settings


class _Redacting(logging.Formatter):
    def __init__(self, settings: Settings) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s")
        self._settings = settings

    def format(self, record: logging.LogRecord) -> str:
        return self._settings.redact(super().format(record))


def start_logging(settings: Settings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(settings))
    logging.basicConfig(handlers=[handler], level=logging.WARNING)
