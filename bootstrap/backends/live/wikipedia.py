"""The English Wikipedia."""

from yarl import URL

from bootstrap.backends.live.base import Service
from bootstrap.backends.live.mediawiki import MediaWiki
from bootstrap.errors import AnchorlineError
from bootstrap.settings import Settings

ENDPOINT = URL("https://en.wikipedia.org/w/api.php")


class Wikipedia(MediaWiki):
    refusal = "Check that contact is a real address, and raise delay_seconds."


def connect(settings: Settings) -> Service:
    if not settings.contact.strip():
        raise AnchorlineError(
            "Wikipedia asks every program for a way to reach its operator, and contact is not set. "
            "Set ANCHORLINE_CONTACT to your e-mail address, for `anchorline serve` too if it runs."
        )
    return Wikipedia(ENDPOINT)
