"""Find the words that plainly stand for a page's subject, from its opening sentences."""

import re
from collections.abc import Sequence

_QUALIFIER = re.compile(r"\s*\(.*\)$")
_LIFE = re.compile(
    r"\b[Bb]orn\b|\((?:b\.|\*) |\([^)]*\d{3,4}[^)]*[-–—][^)]*\d{3,4}[^)]*\)[^.]* was "
)
_HE = re.compile(r"\b(?:[Hh]e|[Hh]is)\b")
_SHE = re.compile(r"\b(?:[Ss]he|[Hh]er)\b")
_HE_OR_SHE = re.compile(r"\b(?:[Hh]e|[Hh]is|[Ss]he|[Hh]er)\b")
_BIRTH = re.compile(r"^Born |^\w+ was born ")
_PERSON = re.compile(r"(?!(?:The|An?) )(?:[^\W\d](?:[^\W\d]|[.'’-])* ){1,3}[^\W\d][\w'’-]+")
_DEFINITION = re.compile(
    r" (?:is|was) (?:an?|the) (?:[\w'-]+ ){0,6}?([a-z]{3,})"
    r"(?=[.,]| (?:and|by|for|from|in|of|on|that|which|with|\w+ed)\b)"
)
# Enough of a page to tell whom its pronouns mean.
_OPENING_SENTENCES = 12
# A page that is about its title names it this early.
_NAMING_CHARACTERS = 100
NAME_PARTICLES = frozenset(
    "al bin da de del della den der di du el ibn la le ten van von y".split()
)


def subject_name(title: str) -> str:
    """'Mercury (planet)' is about 'Mercury'."""
    return _QUALIFIER.sub("", title)


def stand_ins(title: str, sentences: Sequence[str]) -> tuple[str, ...]:
    """Empty unless the page reads as an encyclopedia's article or a profile does."""
    name = subject_name(title)
    if not name.split() or not sentences:
        return ()
    opening = sentences[:_OPENING_SENTENCES]
    if _opens_a_life(name, opening) or _goes_on_with_a_life(name, opening):
        text = " ".join(opening)
        return ("she",) if len(_SHE.findall(text)) > len(_HE.findall(text)) else ("he",)
    definition = _DEFINITION.search(sentences[0])
    named = name.lower() in sentences[0][:_NAMING_CHARACTERS].lower()
    return ("it", definition[1]) if definition and named else ()


def _opens_a_life(name: str, opening: Sequence[str]) -> bool:
    words, start = name.lower().split(), opening[0][:_NAMING_CHARACTERS].lower()
    if words[0] not in start and words[-1] not in start:
        return False
    return bool(_LIFE.search(opening[0])) or any(
        s.startswith(("He ", "She ")) for s in opening[1:2]
    )


def _goes_on_with_a_life(name: str, opening: Sequence[str]) -> bool:
    """A passage under a person's name, which calls them by a pronoun or by their surname alone."""
    person = name.partition(",")[0]
    if (
        person.isupper()
        or not _PERSON.fullmatch(person)
        or not all(map(_fits_name, person.split()))
    ):
        return False
    if person in opening[0] and _DEFINITION.search(opening[0]):
        return bool(_HE_OR_SHE.match(second := " ".join(opening[1:2])) or _BIRTH.search(second))
    surname = re.compile(rf"(?:^|[a-z\d,.] ){re.escape(person.split()[-1])},? [a-z]")
    by_surname = any(surname.search(sentence) for sentence in opening)
    if person in " ".join(opening) or len(opening) == _OPENING_SENTENCES:
        return by_surname and sum(bool(_HE_OR_SHE.search(s)) for s in opening) * 4 >= len(opening)
    return by_surname or bool(_HE_OR_SHE.search(opening[0]))


def _fits_name(word: str) -> bool:
    return word[0].isupper() or word in NAME_PARTICLES
