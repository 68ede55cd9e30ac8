"""How we name ourselves to servers."""

from functools import cache
from importlib.metadata import version

PRODUCT = "Anchorline"


@cache
def user_agent(contact: str) -> str:
    # A header holds only printable ASCII, whatever was typed.
    plain = " ".join("".join(c if " " <= c <= "~" else " " for c in contact).split())
    return f"{PRODUCT}/{version('anchorline')}" + (f" (+{plain})" if plain else "")
