"""What the shape of a pattern says, before any evidence is weighed."""

import re
from functools import lru_cache

from bootstrap.language.patterns.frames import Frame, read_frame
from bootstrap.language.patterns.wording import swap_slots
from bootstrap.language.words import FUNCTION_WORDS, PREPOSITIONS, content_lemmas
from bootstrap.records import Form

PATH = "path: "
"""The start of a pattern that is only the words on a path, and so no template."""

# Frames recur and paths do not, so a larger cache would only fill with paths.
_CACHED = 10_000
# Light verbs: with no noun to complete them, almost any verb entails them.
LIGHT_VERBS = frozenset(
    {"be", "come", "do", "get", "give", "go", "have", "make", "put", "take", "use"}
)
_STRUCTURAL = FUNCTION_WORDS | {"including", "other"}
_BRITISH = re.compile(r"(?<=[a-z]{3}[iy])s(?=e\b|ation\b)|(?<=[a-z]{3}o)u(?=r\b)|(?<=[a-z]{2}l)l\b")
# A preposition, a possessive, a comma, a bracket, a copula or a participle, and Hearst's phrases.
_PHRASE = re.compile(
    rf"[XY] (?:{'|'.join(sorted(PREPOSITIONS))}|'s|,|\(|is a|- [a-z]+|such as|including"
    r"|(?:and|or) other) [XY]"
)

frame_of = lru_cache(_CACHED)(read_frame)


def form_of(pattern: str) -> Form:
    return "dependency" if frame_of(pattern) else "surface"


@lru_cache(_CACHED)
def content_words(pattern: str) -> tuple[str, ...]:
    """The lemmas of a pattern's predicate and nouns."""
    if frame := frame_of(pattern):
        return tuple(part.lemma for part in frame.frames() if part.lemma != "be")
    words = [
        w for w in pattern.removeprefix(PATH).split() if w[0].islower() and w not in _STRUCTURAL
    ]
    return tuple((content_lemmas(word) or (word,))[0] for word in words)


@lru_cache(_CACHED)
def main_word(pattern: str) -> str:
    """The one that says the most: `control` in "X took control of Y". Empty for "X of Y"."""
    frame = frame_of(pattern)
    if frame and frame.category == "V" and frame.head.count(" ") == 2:
        return frame.head.split()[-1]
    return "".join(content_words(pattern)[-1:])


def family(pattern: str) -> str:
    """Templates of one family are built on the same word, and compete with each other."""
    frame = frame_of(pattern)
    category = frame.frames()[-1].category if frame else "S"
    return f"{spelled(main_word(pattern)) or pattern}/{category}"


@lru_cache(_CACHED)
def outline(pattern: str) -> str:
    """The same for patterns that differ only in their words of content: `*/N(be:X, of:Y)`."""
    frame = frame_of(pattern)
    if frame and not frame.inner:
        return str(Frame("*", frame.category, frame.roles))
    return f"{'nested' if frame else 'path'} {min(len(content_words(pattern)), 3)}"


def mirror(pattern: str) -> str:
    frame = frame_of(pattern)
    return str(frame.swapped()) if frame else swap_slots(pattern)


@lru_cache(_CACHED)
def spelled(pattern: str) -> str:
    """The same for "criticise" and "criticize". It is for comparing, not for showing."""
    return _BRITISH.sub(lambda letter: "z" if letter[0] == "s" else "", pattern)


def bare(pattern: str) -> str:
    """Without the modifiers of its nouns."""
    frame = frame_of(pattern)
    return str(frame.bare()) if frame else pattern


def is_loose(pattern: str) -> bool:
    """Whether it is only words that stand side by side, which may belong to different clauses."""
    return not (frame_of(pattern) or _PHRASE.fullmatch(pattern) or pattern.startswith(PATH))


def is_light(pattern: str) -> bool:
    frame = frame_of(pattern)
    return (
        frame is not None
        and frame.head in LIGHT_VERBS
        and frame.category == "V"
        and not frame.inner
    )


def shortcut(pattern: str) -> str:
    """ "X bought Y" for "X bought a share of Y": the pattern without its inner noun."""
    frame = frame_of(pattern)
    if frame is None or frame.inner is None:
        return ""
    roles = tuple((r, arg.roles[0][1] if isinstance(arg, Frame) else arg) for r, arg in frame.roles)
    return str(Frame(frame.head, frame.category, roles))


def voiceless(pattern: str) -> str:
    """The same for "X moved to Y" and "X was moved to Y", in either spelling."""
    frame = frame_of(pattern)
    if frame is None or frame.category != "V" or "subj" in dict(frame.roles):
        return spelled(pattern)
    roles = tuple(("subj" if role == "obj" else role, arg) for role, arg in frame.roles)
    return spelled(str(Frame(frame.head, "V", roles)))


def transitive(pattern: str) -> str:
    """ "X bought Y" for "Y was bought from X", which gives X a role that the buyer cannot have.

    Empty for other shapes, and for an instrument: "Y was treated with X".
    """
    frame = frame_of(pattern)
    roles = dict(frame.roles) if frame and frame.category == "V" else {}
    if frame is None or "subj" in roles or "with" in roles or roles.get("obj") not in ("X", "Y"):
        return ""
    plain = Frame(frame.head, "V", (("subj", "X"), ("obj", "Y")))
    return str(plain if roles["obj"] == "Y" else plain.swapped())


def without_idiom(pattern: str) -> str:
    """ "X took Y" for "X took Y to court". Empty for other shapes."""
    frame = frame_of(pattern)
    idiom = frame and frame.category == "V" and frame.head.count(" ") == 2
    return str(Frame(frame.lemma, "V", frame.roles)) if frame and idiom else ""
