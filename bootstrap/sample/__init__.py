"""A small mirror of fictional news pages, for the demo."""

from pathlib import Path

MIRROR = Path(__file__).with_name("mirror")
