"""Join the lines of hard-wrapped text, so that each line is a paragraph."""

import re
from itertools import pairwise

# Editors and mail programs wrap between these widths.
MIN_WIDTH, MAX_WIDTH = 30, 132
# A line that is shorter than this share of the width was ended on purpose.
FULL_SHARE = 0.6

_BLANK_LINE = re.compile(r"\n\s*\n")
_ENDS_SENTENCE = re.compile(r"[.!?:][\"'”’)\]]*$")


def unwrap(text: str) -> str:
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return "\n".join(map(_unwrap_block, _BLANK_LINE.split(text)))


def _unwrap_block(block: str) -> str:
    lines = [line.strip() for line in block.strip().split("\n")]
    width = max(map(len, lines))
    if len(lines) == 1 or width > MAX_WIDTH or not any(map(_ENDS_SENTENCE.search, lines)):
        return block
    parts = [lines[0]]
    for line, following in pairwise(lines):
        parts += [" " if _runs_on(line, following, width) else "\n", following]
    return "".join(parts)


def _runs_on(line: str, following: str, width: int) -> bool:
    if following[:1].islower() and not _ENDS_SENTENCE.search(line):
        return True
    return width >= MIN_WIDTH and len(line) >= FULL_SHARE * width
