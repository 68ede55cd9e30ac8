"""A sentence as a flat row of names, dates, terms and other words. Only terms need a parse."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from bootstrap.documents.records import Sentence
from bootstrap.documents.subject import NAME_PARTICLES
from bootstrap.language.fillers import (
    DETERMINERS,
    MONTHS,
    YEAR,
    Filler,
    Fillers,
    named,
    page_subject,
)
from bootstrap.language.names import words_of
from bootstrap.language.parse import Token
from bootstrap.language.words import PREPOSITIONS

_MONTH = rf"(?:{'|'.join(f'{m[:3].title()}(?:{m[3:]}|t?[.]?)' for m in MONTHS)})(?![^\W\d])"
_DAY = r"\d\d?(?:st|nd|rd|th)?\b"
_DATE = (
    rf"(?:(?:{_DAY}[.,]? (?:of )?)?{_MONTH}(?: {_DAY})? ?,? ?|\d\d?[./]\d\d?[./]|c(?:a?\.|irca) ?)?"
    rf"(?:{YEAR.pattern})(?:-\d\d-\d\d)?\b|{_DAY} {_MONTH}|{_MONTH} {_DAY}"
    rf"|(?:{'|'.join(MONTHS).title()})\b(?! [A-Z])"
)
_UPPER = "".join(filter(str.isupper, map(chr, range(0x2000))))
_CAPITALISED = (
    rf"(?:(?:[{_UPPER}]|St|Mrs?|Dr|Jr|Sr)\.|(?:d'|al-)?[{_UPPER}](?:\w|-\w|['’](?!s\b)\w)*)"
)
_OPENERS = "|".join(
    sorted(PREPOSITIONS)
    + "a although an and but he her his however if it its later she that the "
    "then they this when where while".split()
).title()
_JOINERS = "|".join([*sorted(NAME_PARTICLES), "of", "upon", "&", r'["“(][A-Z]\w+["”)]'])
_NAME = (
    rf"(?!(?:{_OPENERS})\b(?!\.)){_CAPITALISED}"
    rf"(?:(?: (?:{_JOINERS})){{0,2}} (?!{_MONTH},? \d){_CAPITALISED}|(?<=\.){_CAPITALISED})*"
)
_CHUNK = re.compile(
    rf"(?P<date>{_DATE})|(?P<name>{_NAME})(?:, [JS]r\b\.?,?|(?:,? [A-Z]{{2,4}})+,?(?= \())?"
    r"|(?P<amount>\d(?:[\d.,]*\d)?)|['’]s\b|\w+|[^\s\"“”<>\[\]]"
)
_SAME_MARK = {"–": "-", "—": "-", "−": "-", "’s": "'s", "an": "a"}
_COPULAS = ("is", "was")


class Chunk(Struct, frozen=True):
    label: str
    """A word or mark in lower case, or the kind of the fillers in capitals."""
    start: int
    fillers: tuple[Filler, ...] = ()
    """More than one in a list."""
    modifies: bool = False
    """As the name does in 'Acme shares'."""


def chunks_of(sentence: Sentence, tokens: Sequence[Token] = ()) -> list[Chunk]:
    """Names and dates, by their shape. A parse, if there is one, shows which are modifiers."""
    nouns = {token.start for token in tokens if token.is_common_noun}
    chunks = []
    for match in _CHUNK.finditer(sentence.text):
        if filler := _filler(sentence, match):
            modifies = match.end() + 1 in nouns and sentence.text[match.end() + 1].islower()
            chunks.append(Chunk(filler.kind.upper(), match.start(), (filler,), modifies))
        else:
            chunks.append(_word(match[0], match.start()))
    return chunks


def _filler(sentence: Sentence, match: re.Match[str]) -> Filler | None:
    if match["name"]:
        return named(sentence, match.span("name"))
    if match["date"] or match["amount"]:
        year = YEAR.search(match["date"] or "")
        key = year[0] if year else " ".join(words_of(match[0]))
        return Filler(match[0], key, "date" if match["date"] else "amount", match.span())
    if match[0].lower() in sentence.page.stand_ins[:1] and match[0] != "it":
        return page_subject(sentence.page, match.span())
    return None


def _word(text: str, start: int) -> Chunk:
    return Chunk(_SAME_MARK.get(text.lower(), text.lower()), start)


def term_chunks(tokens: list[Token], fillers: Fillers) -> list[Chunk]:
    """Noun phrases without their articles and adjectives, and each list of them as one chunk."""
    chunks: list[Chunk] = []
    for chunk in _phrases(tokens, fillers):
        if chunk.label not in ("a", "the") or (chunks and chunks[-1].label in _COPULAS):
            chunks.append(chunk)
    return list(_lists(chunks))


def _phrases(tokens: list[Token], fillers: Fillers) -> Iterator[Chunk]:
    heads = {
        token: filler
        for token in tokens
        if token.dep not in ("compound", "amod", "nmod") and (filler := fillers(token))
    }
    for token in tokens:
        if filler := heads.get(token):
            # "Islands of the Pacific" is more than its head says, and so is "loss of sight".
            yield Chunk(filler.kind.upper(), token.start, (filler,), _has_complement(token))
        elif not _is_modifier(token) and not any(_covers(f, token) for f in heads.values()):
            yield from [_word(token.word, token.start)] * (token.word not in '"“”')


def _has_complement(noun: Token) -> bool:
    return any(child.lower == "of" and child.i == noun.i + 1 for child in noun.children)


def _covers(filler: Filler, token: Token) -> bool:
    return filler.span[0] <= token.start < filler.span[1]


def _is_modifier(token: Token) -> bool:
    chain = [token, token.head]
    describes = any(t.dep in ("amod", "compound", "nmod") and t.i < t.head.i for t in chain)
    return describes and token.lower not in DETERMINERS


def _lists(chunks: list[Chunk]) -> Iterator[Chunk]:
    place = 0
    while place < len(chunks):
        end = _list_end(chunks, place)
        first, items = chunks[place], chunks[place : end + 1]
        whole = tuple(f for item in items if not item.modifies for f in item.fillers)
        yield Chunk(first.label, first.start, whole) if end > place and whole else first
        # The comma in "A, B, and other" belongs to the list.
        place = end + 1 + (end > place and _labels(chunks, end + 1, 2) in (", and", ", or"))


def _list_end(chunks: list[Chunk], start: int) -> int:
    """Where a list that starts here ends. Commas alone make none, as they also mark apposition."""
    kind, end = chunks[start].label, start
    if not chunks[start].fillers:
        return start
    while _labels(chunks, end + 1, 2) == f", {kind}":
        end += 2
    joint = end + 1 + (_labels(chunks, end + 1, 1) == ",")
    if _labels(chunks, joint, 1) not in ("and", "or"):
        return end if end > start + 2 else start
    return joint + 1 if _labels(chunks, joint + 1, 1) == kind else end


def _labels(chunks: list[Chunk], start: int, count: int) -> str:
    return " ".join(chunk.label for chunk in chunks[start : start + count])
