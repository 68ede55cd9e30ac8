"""From templates to the pairs that they join, and from pairs to their templates."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from bootstrap.backends.base import Query, Source
from bootstrap.documents.records import Sentence
from bootstrap.jobs import relations as jobs
from bootstrap.jobs.relations import AnchorQuery, Focus, Interpretation, Matches, Trial
from bootstrap.jobs.shared import Slice
from bootstrap.language.fillers.names import words_of
from bootstrap.language.fillers.queries import clause_for, words_between
from bootstrap.language.patterns import shapes
from bootstrap.language.patterns.queries import template_query
from bootstrap.language.reading import Join, Mention, Reading
from bootstrap.language.sieve import Sieve, could_fill
from bootstrap.language.words import FUNCTION_WORDS, all_forms, content_lemmas
from bootstrap.language.written import interpreted
from workers.jobs import handles
from workers.jobs.shared import sentences_in
from workers.tools import Tools

# Reading a hit costs a thirtieth of parsing it, so several are read to choose each one to parse.
HITS_PER_PARSE = 5
# Fillers further apart are seldom joined by a template that recurs.
MAX_WORDS_BETWEEN = 12
# Enough to tell a precision of a half from one of nine tenths.
SENTENCES_PER_TRIAL = 80
# Paths are many, and are wanted only as a sample. One sentence in this many gives its own.
SENTENCES_PER_PATH_SAMPLE = 8
_SPELLING_SAMPLE = 30
_PRONOUNS = ("he", "her", "his", "it", "its", "she")


@handles(jobs.INTERPRET)
async def interpret(tools: Tools, phrases: list[str]) -> list[Interpretation]:
    return [Interpretation(*interpreted(phrase, tools.parser)) for phrase in phrases]


@handles(jobs.RESPELL)
async def respell(tools: Tools, pairs: list[tuple[str, str]]) -> list[tuple[str, str]]:
    return [(_spelling(tools.source, x), _spelling(tools.source, y)) for x, y in pairs]


def _spelling(source: Source, typed: str) -> str:
    """The commonest inside a sentence, where a capital marks a name."""
    inside = re.compile(rf"(?<=[a-z,] ){re.escape(typed)}\b", re.IGNORECASE)
    hits = source.sample(Query.of(typed), _SPELLING_SAMPLE)
    seen = Counter([typed, *(found for hit in hits for found in inside.findall(hit.text))])
    return seen.most_common(1)[0][0]


@handles(jobs.MATCH)
async def match(tools: Tools, slices: list[Slice[Focus]]) -> list[Matches]:
    chosen = [_likeliest(sentences_in(tools.source, piece), piece.sought) for piece in slices]
    return list(map(_matches, tools.readings(chosen), (piece.sought for piece in slices)))


def _matches(readings: list[Reading], focus: Focus) -> Matches:
    return Matches(len(readings), [m for reading in readings for m in _mentions(reading, focus)])


def _likeliest(sentences: Sequence[Sentence], focus: Focus) -> list[Sentence]:
    possible = [sentence for sentence in sentences if could_fill(sentence.text, focus.signature)]
    if focus.pattern:
        sieve = Sieve([focus.pattern], focus.signature)
        possible = [s for s in possible if sieve(s.text, set(words_of(s.text)))]
    names = focus.signature.names
    if focus.limit and names and (word := focus.word or shapes.main_word(focus.pattern)):
        possible.sort(key=partial(_distance_to_names, all_forms(word), names))
    return possible[: focus.limit]


def _distance_to_names(spellings: Sequence[str], names: int, sentence: Sentence) -> int:
    """In words, from a word to the nearest name on each side, or for one name on the nearer."""
    words = [word.strip('"“”(),.;:') for word in sentence.text.split()]
    place = next((i for i, word in enumerate(words) if word.lower() in spellings), 0)
    pronouns = _PRONOUNS if sentence.page.stand_ins else ()
    # A sentence's first word has a capital whatever it is.
    named = [
        word.lower() in pronouns or (word[:1].isupper() and not (i == 0 and _is_common(word)))
        for i, word in enumerate(words)
    ]
    sides = named[:place][::-1], named[place + 1 :]
    gaps = sorted(
        [*side[:MAX_WORDS_BETWEEN], True].index(True) if any(side) else MAX_WORDS_BETWEEN
        for side in sides
    )
    return sum(max(gap, 1) for gap in gaps[:names])


def _is_common(word: str) -> bool:
    return word.lower() in FUNCTION_WORDS or bool(content_lemmas(word.lower()))


def _mentions(reading: Reading, focus: Focus) -> Iterator[Mention]:
    signature = focus.signature
    paths = None if focus.word or shapes.main_word(focus.pattern) else bool
    joins = reading.joins(signature.x.is_typical, signature.y.is_typical, paths=paths)
    if focus.pattern:
        joins = [join for join in joins if join.pattern == focus.pattern]
    elif focus.word:
        spellings = all_forms(focus.word)
        joins = [
            j for j in _proposals(joins, focus.loose) if any(w.lower in spellings for w in j.words)
        ]
    else:
        sampled = not reading.sentence.hash % SENTENCES_PER_PATH_SAMPLE
        joins = [
            j
            for j in _proposals(joins, focus.loose)
            if sampled or not j.pattern.startswith(shapes.PATH)
        ]
    return (reading.mention(j) for j in joins if signature.has_object or not j.omits_object)


def _proposals(joins: list[Join], loose: bool) -> Iterator[Join]:
    """A surface pattern is no template if it spells a frame out, or is a broken clause."""
    framed = {(join.x, join.y) for join in joins if join.frame}
    for join in joins:
        wanted = loose or not shapes.is_loose(join.pattern)
        if join.frame or (wanted and (join.x, join.y) not in framed):
            yield join


@handles(jobs.EXPLORE)
async def explore(tools: Tools, anchors: list[AnchorQuery]) -> list[Matches]:
    queries = [Query((clause_for(anchor.x), clause_for(anchor.y))) for anchor in anchors]
    hits = list(map(tools.source.count, queries))
    chosen = [_closest(tools.source, *each) for each in zip(queries, anchors, strict=True)]
    return [
        Matches(len(readings), [m for reading in readings for m in _joining(reading, anchor)], n)
        for anchor, readings, n in zip(anchors, tools.readings(chosen), hits, strict=True)
    ]


def _closest(source: Source, query: Query, anchor: AnchorQuery) -> list[Sentence]:
    """One sentence for each run of words between the two, the shortest runs first."""
    chosen: dict[tuple[str, ...], Sentence] = {}
    for hit in source.sample(query, anchor.limit * HITS_PER_PARSE):
        gap = words_between(hit, anchor.x, anchor.y)
        if gap is not None and len(gap) <= MAX_WORDS_BETWEEN:
            chosen.setdefault(tuple(gap), hit)
    return [chosen[gap] for gap in sorted(chosen, key=len)[: anchor.limit]]


def _joining(reading: Reading, anchor: AnchorQuery) -> Iterator[Mention]:
    joins = reading.joins(lambda x: x.means(anchor.x.key), lambda y: y.means(anchor.y.key))
    return (
        reading.mention(j)
        for j in _proposals(joins, anchor.loose)
        if not j.pattern.startswith(shapes.PATH)
    )


@handles(jobs.TRY)
async def try_out(tools: Tools, trials: list[Trial]) -> list[Matches]:
    readings = tools.readings([_about(tools.source, trial) for trial in trials])
    return list(map(_matches, readings, (trial.focus for trial in trials)))


def _about(source: Source, trial: Trial) -> list[Sentence]:
    words, limit = template_query(trial.focus.pattern).clauses, trial.focus.limit or 1
    found: list[Sentence] = []
    for x in trial.xs:
        hits = source.sample(Query((clause_for(x), *words)), limit * HITS_PER_PARSE)
        found += _likeliest(hits, trial.focus)
        if len(found) >= SENTENCES_PER_TRIAL:
            break
    return list(dict.fromkeys(found))
