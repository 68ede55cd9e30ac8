"""The jobs that every kind of run uses."""

from more_itertools import take

from bootstrap.backends.base import Query, Source
from bootstrap.documents.records import Sentence
from bootstrap.jobs.shared import (
    COUNT,
    LIKEST,
    PATTERN,
    RESEMBLE,
    VERIFY,
    Comparison,
    Slice,
    Sought,
)
from bootstrap.language.verdict import Verdict
from bootstrap.language.written import written_pattern
from workers.jobs import handles
from workers.tools import Tools

_SAMPLE_STEP = 64


@handles(PATTERN)
async def pattern(tools: Tools, templates: list[str]) -> list[str]:
    return [written_pattern(template, tools.parser) for template in templates]


@handles(COUNT)
async def count(tools: Tools, queries: list[Query]) -> list[int]:
    return [tools.source.count(query) for query in queries]


@handles(VERIFY)
async def verify(tools: Tools, pairs: list[tuple[str, str]]) -> list[Verdict]:
    return tools.verifier.judge(pairs)


@handles(RESEMBLE)
async def resemble(tools: Tools, comparisons: list[Comparison]) -> list[list[list[float]]]:
    return [tools.verifier.lexicon.resemblance(each.words, each.others) for each in comparisons]


@handles(LIKEST)
async def likest(tools: Tools, asked: list[tuple[tuple[str, ...], int]]) -> list[list[str]]:
    ranked = tools.verifier.lexicon.neighbours([words for words, _ in asked])
    return [take(limit, likest) for (_, limit), likest in zip(asked, ranked, strict=True)]


def sentences_in(source: Source, piece: Slice[Sought]) -> list[Sentence]:
    """The distinct matches of a query whose hashes fall in a slice."""
    query, (after, last) = piece.query, piece.bounds
    found: list[Sentence] = []
    limit = source.count(query) // piece.parts + _SAMPLE_STEP // 4
    while (more := source.sample(query, limit, after)) and more[0].hash <= last:
        found += [sentence for sentence in more if sentence.hash <= last]
        if len(more) < limit or more[-1].hash >= last:
            break
        after, limit = more[-1].hash, _SAMPLE_STEP
    return found
