"""The anchor query: from a pair to the templates that join it."""

from functools import cache

from msgspec import structs

from bootstrap.backends.base import Clause, Query, Source
from bootstrap.documents.records import Sentence
from bootstrap.engine.jobs import EXPLORE, AnchorQuery, Explored
from bootstrap.language.anchor_queries import clause_for, words_between
from bootstrap.language.names import words_of
from bootstrap.learning.anchors import COMMON_HITS, context_word, reason_to_drop, worth_parsing
from workers.jobs import handles
from workers.tools import Tools

_CONTEXT_SENTENCES = 12


@handles(EXPLORE)
async def explore(tools: Tools, anchors: list[AnchorQuery]) -> list[Explored]:
    finder = _Finder(tools.source)
    found = [finder.sentences(anchor) for anchor in anchors]
    wanted = [sentence for _, sentences in found for sentence in sentences]
    readings = {reading.sentence: reading for reading in tools.read(wanted)}
    results = []
    for anchor, (result, sentences) in zip(anchors, found, strict=True):
        parsed = [readings[sentence] for sentence in sentences if sentence in readings]
        mentions = [m for reading in parsed for m in reading.between(anchor.x.key, anchor.y.key)]
        results.append(structs.replace(result, parsed=len(parsed), mentions=mentions))
    return results


class _Finder:
    def __init__(self, source: Source) -> None:
        self._source = source
        size = cache(lambda: source.count(Query()) + 1)
        self._share = cache(lambda words: (source.count(Query((Clause(words),))) + 1) / size())
        self._size = size

    def sentences(self, anchor: AnchorQuery) -> tuple[Explored, list[Sentence]]:
        pair, context = (clause_for(anchor.x), clause_for(anchor.y)), ""
        together = self._source.count(Query(pair))
        if together < 2:
            return Explored("anchor occurs once"), []
        if not anchor.x.kind == anchor.y.kind == "name":
            expected = self._size() * self._share(pair[0].phrases) * self._share(pair[1].phrases)
            if (together - 1) < 15 * expected:
                return Explored("anchor's words meet by chance"), []
        if together < COMMON_HITS:
            hits = self._source.sample(Query(pair), COMMON_HITS)
        else:
            context = self._context(anchor, pair)
            if not context:
                return Explored("anchor is too common"), []
            hits = self._source.sample(Query((*pair, Clause((context,)))), COMMON_HITS)
        gaps = {hit: words_between(hit, anchor.x, anchor.y) for hit in hits}
        joined = {hit: gap for hit, gap in gaps.items() if gap is not None}
        seed_words = set(anchor.seed_words)
        seeded = {hit for hit in joined if not seed_words.isdisjoint(words_of(hit.text))}
        if reason := reason_to_drop(len(joined), len(seeded), (anchor.x.kind, anchor.y.kind)):
            return Explored(reason), []
        return Explored("", context, len(seeded) / len(joined)), worth_parsing(joined, seed_words)

    def _context(self, anchor: AnchorQuery, pair: tuple[Clause, Clause]) -> str:
        seeded = self._source.sample(Query((*pair, Clause(anchor.seed_words))), _CONTEXT_SENTENCES)
        known = {*anchor.seed_words, *anchor.x.key.split(), *anchor.y.key.split()}
        others = [[word for word in words_of(hit.text) if word not in known] for hit in seeded]
        return context_word(others, lambda word: self._share((word,)))
