"""Run many templates over a sentence, and parse it only if one of them could match."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import permutations, product

from msgspec import Struct, structs

from bootstrap.backends.base import Clause, Query
from bootstrap.documents.records import Sentence
from bootstrap.language.chunks import Chunk, chunks_of, term_chunks
from bootstrap.language.fillers import YEAR, Filler
from bootstrap.language.frames import read_frame
from bootstrap.language.modality import modality, weakest
from bootstrap.language.names import same_name, words_of
from bootstrap.language.queries import spellings, template_query
from bootstrap.language.reading import Mention, Reading
from bootstrap.language.slots import Slots, fitted
from bootstrap.language.surface import GAP, chunk_patterns, chunk_wording, has_words, literals
from bootstrap.language.words import lemmas
from bootstrap.records import Evidence, Modality

# With asides left out, slots that are further apart are never joined by a surface pattern.
MAX_CHUNKS_APART = 40
_YEARS = Clause(tuple(map(str, range(1000, 2100))))
_MARKS = {"-": "[-–—−]", "'s": "['’]s", "a": r"\ban?\b"}


class Rules(Struct, frozen=True):
    """The templates of one relation."""

    patterns: tuple[str, ...]
    slots: Slots
    chunked: bool = True
    """Whether surface patterns are over chunks, as those of a `facts` run are, or over tokens."""


def pattern_query(pattern: str) -> Query:
    """The sentences in which a pattern could stand. The most telling clause is first."""
    if read_frame(pattern):
        return template_query(pattern)
    runs = [" ".join(words_of(run)) for run in re.split(rf"\b[XY]\b|{GAP}|\ba\b", pattern)]
    return Query.of(*sorted(filter(None, runs), key=len, reverse=True))


def searches(rules: Rules) -> list[tuple[Query, Rules]]:
    """Queries that between them find every match, each with its patterns. Kin share a query."""
    families: dict[str, list[str]] = {}
    for pattern in rules.patterns:
        families.setdefault(_keyword(pattern), []).append(pattern)
    return [
        (_covering(family, rules.slots), Rules(tuple(family), rules.slots, rules.chunked))
        for family in families.values()
    ]


def _keyword(pattern: str) -> str:
    if frame := read_frame(pattern):
        return frame.lemma
    word = max(words_of(" ".join(literals(pattern))), key=len, default="")
    return (lemmas(word, "VERB") or (word,))[0]


def _covering(patterns: list[str], slots: Slots) -> Query:
    queries = [pattern_query(pattern).clauses for pattern in patterns]
    if not all(queries):
        return Query((_YEARS,) if slots.needs_year else ())
    firsts = sorted({phrase for clauses in queries for phrase in clauses[0].phrases})
    shared = [clause for clause in queries[0][1:] if all(clause in other for other in queries)]
    return Query((Clause(tuple(firsts)), *shared))


class Matcher:
    def __init__(self, rules: Rules) -> None:
        self._rules, self._slots = rules, rules.slots
        frames = {p: frame for p in rules.patterns if (frame := read_frame(p))}
        self._predicates = {word for frame in frames.values() for word in spellings(frame)}
        self._dependency = set(frames)
        self._surface = [pattern for pattern in rules.patterns if pattern not in frames]
        self._needed = [
            [frozenset(clause.phrases) for clause in template_query(pattern).clauses]
            for pattern in frames
        ]
        self._outlines = [
            (_outline(pattern, rules), has_words(pattern)) for pattern in self._surface
        ]

    def could_match(self, text: str) -> bool:
        return self.needs_parse(text) or any(outline(text) for outline, _ in self._outlines)

    def needs_parse(self, text: str) -> bool:
        """Marks alone, as in `X (Y-`, have no modality, so they need a parse only for terms."""
        if self._slots.needs_year and not YEAR.search(text):
            return False
        if self._slots.x == self._slots.y == ("name",) and text[1:].islower():
            return False
        always = self._slots.has_terms or not self._rules.chunked
        if any(outline(text) for outline, worded in self._outlines if worded or always):
            return True
        words = set(words_of(text)) if self._needed else set()
        return any(all(_holds(words, clause) for clause in needed) for needed in self._needed)

    def mentions(self, sentence: Sentence, reading: Reading | None) -> list[Mention]:
        found = list(self._parsed(reading)) if reading else []
        if self._rules.chunked and any(outline(sentence.text) for outline, _ in self._outlines):
            surface = chunk_mentions(sentence, reading, self._slots)
            found += [mention for mention in surface if mention.pattern in self._surface]
        # The parser often hangs the question mark on a word far from the template.
        if sentence.text.rstrip("\"”'’)").endswith("?"):
            return [structs.replace(m, modality=weakest(m.modality, "planned")) for m in found]
        return found

    def _parsed(self, reading: Reading) -> Iterator[Mention]:
        if not self._slots.has_terms:
            reading.filler.see_through_descriptions()
        heads = [token for token in reading.tokens if token.lower in self._predicates]
        links = [link for link in reading.all_links(heads) if str(link.frame) in self._dependency]
        found = [reading.mention(link) for link in links]
        if not self._rules.chunked:
            found += [mention for pattern in self._surface for mention in reading.matches(pattern)]
        return fitting(list({(m.pattern, m.x, m.y): m for m in found}.values()), self._slots)


def _holds(words: set[str], phrases: frozenset[str]) -> bool:
    return not words.isdisjoint(phrases) or any(
        " " in phrase and words.issuperset(phrase.split()) for phrase in phrases
    )


def _outline(pattern: str, rules: Rules) -> Callable[[str], object]:
    """A quick test for a surface pattern's words and marks, in their order."""
    parts = []
    for token in pattern.split():
        if token in ("X", "Y"):
            shapes = rules.slots.x if token == "X" else rules.slots.y
            parts += [r"\d{4}"] * (shapes == ("year",))
        elif token != GAP:
            parts.append(_MARKS.get(token, re.escape(token)))
    # Atomic groups take the first place for each part, so that the time stays linear.
    return re.compile("".join(f"(?>.*?{part})" for part in parts), re.IGNORECASE).match


def fitting(mentions: Sequence[Mention], slots: Slots) -> Iterator[Mention]:
    """Those whose fillers suit the slots, and are not one thing under two names."""
    for mention in mentions:
        x, y = fitted(mention.x, slots.x), fitted(mention.y, slots.y)
        if x and y and not same_name(x.key, y.key):
            evidence = structs.replace(mention.evidence, x=x.text, y=y.text)
            yield structs.replace(mention, x=x, y=y, evidence=evidence)


def kindred(reading: Reading, rules: Rules) -> Iterator[Mention]:
    """Every template, of either form, that has the main word of one of the dependency patterns."""
    for frame in filter(None, map(read_frame, rules.patterns)):
        yield from fitting(reading.around(frame.lemma), rules.slots)
        words = set(spellings(frame))
        surface = chunk_mentions(reading.sentence, reading, rules.slots)
        yield from (mention for mention in surface if words.intersection(literals(mention.pattern)))


def chunk_mentions(sentence: Sentence, reading: Reading | None, slots: Slots) -> Iterator[Mention]:
    """Every surface pattern between two fillers that suit the slots."""
    if reading and slots.has_terms:
        chunks = term_chunks(reading.tokens, reading.filler)
    else:
        chunks = chunks_of(sentence, reading.tokens if reading else ())
    places = [place for place, chunk in enumerate(chunks) if chunk.fillers]
    for i, j in permutations(places, 2):
        xs, ys = chunks[i].fillers, chunks[j].fillers
        if abs(i - j) > MAX_CHUNKS_APART or not (fitted(xs[0], slots.x) and fitted(ys[0], slots.y)):
            continue
        for pattern in chunk_patterns(chunks, i, j):
            mood = _modality(reading, chunks[min(i, j) + 1 : max(i, j)], pattern)
            pairs = product(xs, ys)
            yield from fitting([_mention(sentence, pattern, *p, mood) for p in pairs], slots)


def _modality(reading: Reading | None, between: list[Chunk], pattern: str) -> Modality:
    if reading is None:
        return "asserted"
    starts = {chunk.start for chunk in between if chunk.label in literals(pattern)}
    verbs = [token for token in reading.tokens if token.start in starts and token.is_verb]
    return weakest("asserted", *map(modality, verbs))


def _mention(sentence: Sentence, pattern: str, x: Filler, y: Filler, mood: Modality) -> Mention:
    page = sentence.page
    evidence = Evidence(sentence.text, page.url, x.text, y.text, x.span, y.span)
    wording = chunk_wording(pattern)
    return Mention(pattern, wording, x, y, mood, evidence, page.fingerprint or (page.id,))
