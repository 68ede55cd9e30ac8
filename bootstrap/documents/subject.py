"""Find the words that plainly stand for a page's subject, from its opening sentences."""

import re
from collections.abc import Sequence

_QUALIFIER = re.compile(r"\s*\(.*\)$")
_LIFE = re.compile(r"\bborn\b|\([^)]*\d{3,4}[^)]*[-–—][^)]*\d{3,4}[^)]*\)[^.]* was ")
_HE = re.compile(r"\b(?:[Hh]e|[Hh]is)\b")
_SHE = re.compile(r"\b(?:[Ss]he|[Hh]er)\b")
_DEFINITION = re.compile(
    r" (?:is|was) (?:an?|the) (?:[\w'-]+ ){0,6}?([a-z]{3,})"
    r"(?=[.,]| (?:and|by|for|from|in|of|on|that|which|with|\w+ed)\b)"
)
# Enough of a page to tell whom its pronouns mean.
_OPENING_SENTENCES = 12


def subject_name(title: str) -> str:
    """'Mercury (planet)' is about 'Mercury'."""
    return _QUALIFIER.sub("", title)


def stand_ins(title: str, sentences: Sequence[str]) -> tuple[str, ...]:
    """Empty unless the page opens by naming its title, as an encyclopedia or a profile does."""
    words = subject_name(title).lower().split()
    if not words or not sentences:
        return ()
    first = sentences[0]
    start = first[:100].lower()
    if words[0] not in start and words[-1] not in start:
        return ()
    if _LIFE.search(first) or any(s.startswith(("He ", "She ")) for s in sentences[1:2]):
        opening = " ".join(sentences[:_OPENING_SENTENCES])
        return ("she",) if len(_SHE.findall(opening)) > len(_HE.findall(opening)) else ("he",)
    definition = _DEFINITION.search(first)
    return ("it", definition[1]) if definition and " ".join(words) in start else ()
