"""Put a run's templates to work."""

from collections.abc import AsyncIterator

from aiohttp import web
from msgspec import structs

from bootstrap.documents.records import Sentence, SplitDocument
from bootstrap.exports.selection import modalities
from bootstrap.kinds.relations.doubts import Allowance
from bootstrap.kinds.relations.extractor import Extractor, Harvest
from bootstrap.language.reading import Mention
from bootstrap.questions.extraction import (
    Application,
    Batch,
    Choice,
    Question,
    answers,
    applied,
    asked,
    best_first,
    extractors,
    left_out,
    sentences_of,
)
from bootstrap.records import Anchor
from bootstrap.server.routing import MANAGER, TOLD, Routes, decoded
from bootstrap.server.streams import BYTES, lines_of

routes = Routes()

# Enough to keep many workers busy, and a few megabytes.
BATCH_SENTENCES = 20_000


@routes("POST", "/api/runs/{id}/apply")
async def apply_run(request: web.Request, body: Application) -> list[Anchor]:
    """Extract facts from some text or from a whole source, best first."""
    body.check()
    relations = await _relations(request, body)
    facts = await applied(relations, body, await request.app[MANAGER].work(body.source))
    request[TOLD] = left_out(relations)
    return facts


@routes("POST", "/api/runs/{id}/facts", takes=BYTES)
async def read_documents(request: web.Request) -> list[Anchor]:
    """Extract facts from a stream of documents, best first.

    The body is JSON Lines: first the options of `apply`, such as `{"modality": "planned"}`, and
    then each document's `page` and `sentences`.
    """
    lines, work = lines_of(request), await request.app[MANAGER].work()
    choice = decoded(await anext(lines, b"{}"), Choice)
    relations = await _relations(request, choice)
    found = [(relation, Harvest()) for relation in relations]
    async for sentences in _batches(lines):
        for relation, harvest in found:
            await relation.gather(sentences, harvest, work)
    facts = [relation.facts(await relation.settle(harvest, work)) for relation, harvest in found]
    request[TOLD] = left_out(relations)
    return best_first(facts, choice)


async def _batches(lines: AsyncIterator[bytearray]) -> AsyncIterator[list[Sentence]]:
    """The sentences of whole documents, in order."""
    batch: list[Sentence] = []
    async for line in lines:
        batch += sentences_of(decoded(line, SplitDocument))
        if len(batch) >= BATCH_SENTENCES:
            yield batch
            batch = []
    yield batch


@routes("POST", "/api/runs/{id}/mentions")
async def find_mentions(request: web.Request, body: Batch) -> list[list[Mention]]:
    """Each relation's matches in one batch of a longer stream, not yet merged into facts."""
    relations, work = await _relations(request, body), await request.app[MANAGER].work()
    return [await relation.read(body.sentences, work) for relation in relations]


@routes("POST", "/api/runs/{id}/ask")
async def ask_run(request: web.Request, body: Question) -> list[Anchor]:
    """Fill in the other slot, with the best answer first."""
    manager, (slot, text) = request.app[MANAGER], asked(body)
    work = await manager.work(body.source or manager.run(request.match_info["id"]).source)
    relations = await _relations(request, body)
    return best_first([await answers(r, slot, text, work) for r in relations], body)


async def _relations(request: web.Request, choice: Choice) -> list[Extractor]:
    manager = request.app[MANAGER]
    modalities(choice.modality)
    narrowing = await choice.narrowing(await manager.work())
    found = extractors(manager.store, manager.run(request.match_info["id"]), choice.seed, narrowing)
    return [structs.replace(each, allowance=Allowance.of(choice.max_verdicts)) for each in found]
