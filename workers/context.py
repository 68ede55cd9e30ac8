"""Read sentences with what the rest of their documents says of pronouns and abbreviations."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial

from msgspec import Struct, structs

from bootstrap.backends.base import Source
from bootstrap.documents.records import Sentence
from bootstrap.jobs.relations import Passage
from bootstrap.language.fillers.abbreviations import abbreviations
from bootstrap.language.fillers.filler import Filler
from bootstrap.language.fillers.phrases import ANAPHORS, Context
from bootstrap.language.fillers.pronouns import GENDERS
from bootstrap.language.reading import Reading
from bootstrap.language.syntax.parse import Parse, Parser

# A chain of pronouns that is longer than this has probably changed its subject.
MAX_SENTENCES_BACK = 3


class Situated(Struct, frozen=True):
    """A sentence, and how to look up the rest of its document."""

    sentence: Sentence
    text_at: Callable[[int], str | None]
    abbreviations: Callable[[], Mapping[str, str]]


def in_passage(passage: Passage) -> Iterator[Situated]:
    texts = {s.position: s.text for s in (*passage.before, *passage.sentences)}
    return (Situated(s, texts.get, lambda: passage.abbreviations) for s in passage.sentences)


def in_source(source: Source, sentence: Sentence) -> Situated:
    def texts(start: int, end: int | None) -> tuple[str, ...]:
        document = source.document(sentence.page.id, slice(start, end))
        return document.sentences if document else ()

    @cache
    def defined() -> dict[str, str]:
        return dict(pair for text in texts(0, None) if "(" in text for pair in abbreviations(text))

    return Situated(sentence, lambda position: "".join(texts(position, position + 1)), defined)


def read_in_context(
    situated: Sequence[Situated], parser: Parser, back: int = MAX_SENTENCES_BACK
) -> list[Reading]:
    """The parser is several times as quick on a batch as on one sentence.

    So a first reading only notes who asks for the sentence before. Those sentences are then parsed
    together, and the ones that asked are read again.
    """
    parses = parser.parse([each.sentence.text for each in situated])
    asking: dict[int, None] = {}

    def read(place: int, topic: Callable[[], Filler | None]) -> Reading:
        each = situated[place]
        return Reading(each.sentence, parses[place], Context(topic, each.abbreviations))

    readings = [read(i, partial(asking.setdefault, i)) for i in range(len(situated))]
    for reading, parse in zip(readings, parses, strict=True):
        if back == MAX_SENTENCES_BACK or (back and _has_borrowed_subject(parse)):
            _ = reading.filler
    earlier = {place: found for place in asking if (found := _before(situated[place]))}
    if earlier:
        others = read_in_context(list(earlier.values()), parser, back - 1)
        for place, other in zip(earlier, others, strict=True):
            if other.filler.topic():
                readings[place] = read(place, other.filler.topic)
    return readings


def _has_borrowed_subject(parse: Parse) -> bool:
    """Of an earlier sentence only the subject is wanted, so no other pronoun leads further back."""
    subjects = (w for w, dep in zip(parse.words, parse.deps, strict=True) if "nsubj" in dep)
    return any(word in GENDERS or word in ANAPHORS for word in map(str.lower, subjects))


def _before(situated: Situated) -> Situated | None:
    position, page = situated.sentence.position - 1, situated.sentence.page
    text = situated.text_at(position) if position >= 0 else None
    return structs.replace(situated, sentence=Sentence(0, text, position, page)) if text else None
