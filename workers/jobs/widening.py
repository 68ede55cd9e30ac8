"""Queries on one half of an anchor, for templates that never join a whole one."""

from itertools import islice

from bootstrap.backends.base import Clause, Query
from bootstrap.documents.records import Sentence
from bootstrap.engine.jobs import NEARBY, WIDEN, Matches, WordQuery
from bootstrap.language.anchor_queries import FillerIndex, places_of, spellings_of
from bootstrap.language.fillers import Filler
from bootstrap.language.names import words_of
from bootstrap.language.words import all_forms, content_lemmas
from workers.jobs import handles
from workers.tools import Tools

# A predicate stands within a few words of its argument.
WINDOW_WORDS = 4
SENTENCES_PER_FILLER = 60
# Reading a hit costs a twentieth of parsing it, so many are read to find a few close ones.
HITS_PER_WORD, PARSES_PER_WORD = 160, 40


@handles(NEARBY)
async def nearby(tools: Tools, fillers: list[Filler]) -> list[list[str]]:
    results = []
    for filler in fillers:
        near: set[str] = set()
        query = Query((Clause(spellings_of(filler)),))
        for hit in tools.source.sample(query, SENTENCES_PER_FILLER):
            words = words_of(hit.text)
            for start, end in places_of(filler, hit, words):
                near.update(words[max(start - WINDOW_WORDS, 0) : start], words[end:][:WINDOW_WORDS])
        results.append(sorted({lemma for word in near for lemma in content_lemmas(word)}))
    return results


@handles(WIDEN)
async def widen(tools: Tools, queries: list[WordQuery]) -> list[Matches]:
    return [_widen(tools, query) for query in queries]


def _widen(tools: Tools, query: WordQuery) -> Matches:
    fillers = [filler for slot in query.slots.values() for filler in slot]
    spellings = sorted({spelling for filler in fillers for spelling in spellings_of(filler)})
    edges = {word for spelling in spellings for word in spelling.split()[-1:]}
    known = {slot: FillerIndex(dict.fromkeys(each, True)) for slot, each in query.slots.items()}
    parsed, mentions = 0, []
    for word in query.words:
        clauses = Clause(all_forms(word)), Clause(tuple(spellings))
        hits = tools.source.sample(Query(clauses), HITS_PER_WORD)
        close = (hit for hit in hits if _is_close(hit, clauses[0].phrases, edges))
        readings = tools.read(list(islice(close, PARSES_PER_WORD)))
        parsed += len(readings)
        mentions += [mention for reading in readings for mention in reading.around(word)]
    return Matches(parsed, [m for m in mentions if known["X"].find(m.x) or known["Y"].find(m.y)])


def _is_close(hit: Sentence, spellings: tuple[str, ...], fillers: set[str]) -> bool:
    words = words_of(hit.text)
    return any(
        not fillers.isdisjoint(words[max(i - WINDOW_WORDS, 0) : i + WINDOW_WORDS + 2])
        for i, word in enumerate(words)
        if word in spellings
    )
