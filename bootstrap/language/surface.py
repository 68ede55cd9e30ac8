"""Surface templates (Ravichandran and Hovy 2002): the words between two anchors, as they stand.

A pattern is its tokens in lower case, with a space between each: `X - owned Y`.
"""

from bootstrap.language.fillers import Filler
from bootstrap.language.parse import Token

# Longer runs of words hardly ever recur.
MAX_TOKENS_BETWEEN = 4
_QUOTES = frozenset('"“”')


def surface_template(tokens: list[Token], x: Filler, y: Filler) -> tuple[str, str] | None:
    """The pattern and its wording, if the two stand close together."""
    (start, first), (end, second) = sorted([(x.span, "X"), (y.span, "Y")])
    between = [t for t in tokens if start[1] <= t.start < end[0] and t.word not in _QUOTES]
    if not 0 < len(between) <= MAX_TOKENS_BETWEEN:
        return None
    text, reached = first, start[1]
    for token in between:
        text += (" " if token.start > reached and token.word not in ",;:" else "") + token.lower
        reached = token.end
    text += ("" if reached == end[0] or between[-1].word == "(" else " ") + second
    closing = ")" * (text.count("(") - text.count(")"))
    return " ".join([first, *(token.lower for token in between), second]), text + closing
