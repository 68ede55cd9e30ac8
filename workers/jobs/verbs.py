"""Count how verbs are used, alone and together."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from bootstrap.backends.base import Clause, Query, Source
from bootstrap.documents.records import Sentence
from bootstrap.jobs import verbs as jobs
from bootstrap.jobs.shared import Slice
from bootstrap.jobs.verbs import Connected, PairSample, Probe, VerbSample
from bootstrap.language.fillers.names import words_of
from bootstrap.language.patterns.wording import swap_slots
from bootstrap.language.reading import Reading
from bootstrap.language.syntax.parse import Token, joining_tree
from bootstrap.language.verbs.connectors import connections, could_connect, could_match
from bootstrap.language.verbs.forms import (
    agent_nouns,
    is_main_verb,
    is_use_of,
    verb_clause,
    verb_forms,
    verb_of,
)
from bootstrap.language.words import lemmas
from bootstrap.records import Evidence
from bootstrap.scoring.documents import independent
from bootstrap.scoring.verb_counts import Background, Company, Meeting, Tally, Usage
from bootstrap.scoring.verb_similarity import heaviest, tf_idf
from workers.frequencies import Frequencies
from workers.jobs import handles
from workers.jobs.shared import sentences_in
from workers.tools import Tools

EVIDENCE_PER_TALLY = 2
# Reading a sentence costs a twentieth of parsing it, and about one in eight is worth a parse.
READ_PER_PARSED = 8
AGENT_SENTENCES = 30
# "The player has often won": further from its verb, an agent noun is seldom its subject.
AGENT_REACH = 4
PROBE_SENTENCES = 60
# Lighter context words add bulk to a reply, and nothing to a cosine.
CONTEXT_WORDS = 400

Sighting = tuple[Reading, Token, Token]


class Together(NamedTuple):
    """A sample of the sentences that hold two verbs."""

    sentences: list[Sentence]
    together: int
    scale: float
    """How many sentences of the source each one stands for."""


@handles(jobs.BACKGROUND)
async def background(tools: Tools, sizes: list[int]) -> list[Background]:
    return [_background(tools, size) for size in sizes]


@handles(jobs.USAGE)
async def usage(tools: Tools, samples: list[VerbSample]) -> list[Usage]:
    hits = [tools.source.sample(Query((verb_clause(s.verb),)), s.sentences) for s in samples]
    return list(map(partial(_usage, tools), samples, tools.readings(hits)))


@handles(jobs.MEET)
async def meet(tools: Tools, pairs: list[PairSample]) -> list[Meeting]:
    chosen = [_likely_to_meet(tools.source, pair) for pair in pairs]
    readings = tools.readings([each.sentences for each in chosen], entities=False)
    return list(map(partial(_meeting, tools.frequencies), pairs, chosen, readings))


@handles(jobs.COMPANY)
async def company(tools: Tools, pairs: list[tuple[str, str]]) -> list[Company]:
    return [_company(tools, x, y) for x, y in pairs]


@handles(jobs.NEIGHBOURS)
async def neighbours(tools: Tools, probes: list[Probe]) -> list[dict[str, list[str]]]:
    hits = [tools.source.sample(probe.query, PROBE_SENTENCES) for probe in probes]
    return list(map(_neighbours, probes, tools.readings(hits)))


@handles(jobs.CONNECT)
async def connect(tools: Tools, slices: list[Slice[str]]) -> list[Connected]:
    return [_connected(tools, piece) for piece in slices]


def _background(tools: Tools, size: int) -> Background:
    info = tools.source.info()
    readings = tools.read(tools.source.sample(Query(), size), entities=False)
    scale = info.sentences / max(len(readings), 1)
    verbs = sum(is_main_verb(token) for reading in readings for token in reading.tokens)
    seen = Counter(found.pattern for reading in readings for found in connections(reading.tokens))
    scaled = {pattern: count * scale for pattern, count in seen.items()}
    return Background(info.sentences, info.documents, verbs * scale, scaled, scale)


def _usage(tools: Tools, sample: VerbSample, readings: list[Reading]) -> Usage:
    hits, share = tools.frequencies.hits(verb_clause(sample.verb)), tools.frequencies.share
    uses = [(r, token) for r in readings for token in r.tokens if is_use_of(token, sample.verb)]
    arguments = Counter(name for use in uses for name in _arguments(*use))
    words = Counter(word for reading, _ in uses for word in _context(reading, sample.verb))
    contexts = tf_idf(words, share)
    objects = sum(bool(token.child("dobj", "nsubjpass")) for _, token in uses)
    return Usage(
        hits=hits,
        frequency=hits * len(uses) / max(len(readings), 1),
        transitivity=(objects + 0.5) / (len(uses) + 1),
        arguments=tf_idf(arguments, lambda name: share(name.partition(":")[2])),
        contexts={word: contexts[word] for word in heaviest(contexts, CONTEXT_WORDS)},
        evidence=tuple(_subject_evidence(uses))[:EVIDENCE_PER_TALLY],
    )


def _arguments(reading: Reading, verb: Token) -> list[str]:
    fillers = [(role, reading.filler(token)) for role, token in reading.linker.roles(verb)]
    return [f"{role}:{f.key.rpartition(' ')[2]}" for role, f in fillers if f and f.key]


def _context(reading: Reading, verb: str) -> list[str]:
    """Only dictionary words: names would tie a verb to the few pages that were sampled."""
    content = (t for t in reading.tokens if t.is_common_noun or is_main_verb(t) or t.tag == "JJ")
    words = (t.lemma for t in content if t.word.isalpha() and t.word.islower())
    return list(dict.fromkeys([*words, verb]))


def _subject_evidence(uses: Iterable[tuple[Reading, Token]]) -> Iterator[Evidence]:
    for reading, verb in uses:
        if subject := verb.child("nsubj", "nsubjpass"):
            yield _evidence(reading, subject, verb)


def _likely_to_meet(source: Source, pair: PairSample) -> Together:
    query = Query((verb_clause(pair.x), verb_clause(pair.y)))
    together, limit = source.count(query), pair.sentences * READ_PER_PARSED
    read = source.sample(query, limit)
    likely = [s for s in read if could_connect(s.text, verb_forms(pair.x), verb_forms(pair.y))]
    scale = max(len(likely) / pair.sentences, 1) * (together / limit if len(read) == limit else 1)
    return Together(likely[: pair.sentences], together, scale)


def _meeting(
    frequencies: Frequencies, pair: PairSample, sample: Together, readings: list[Reading]
) -> Meeting:
    sightings: defaultdict[str, list[Sighting]] = defaultdict(list)
    for reading in readings:
        for found in connections(reading.tokens):
            if is_use_of(found.x, pair.x) and is_use_of(found.y, pair.y):
                sightings[found.pattern].append((reading, found.x, found.y))
            elif is_use_of(found.y, pair.x) and is_use_of(found.x, pair.y):
                sightings[swap_slots(found.pattern)].append((reading, found.y, found.x))
    x_hits, y_hits = (frequencies.hits(verb_clause(verb)) for verb in (pair.x, pair.y))
    tallies = {pattern: _tally(seen, sample.scale) for pattern, seen in sightings.items()}
    return Meeting((x_hits, y_hits), sample.together, len(readings), tallies)


def _company(tools: Tools, x: str, y: str) -> Company:
    xs, ys = (tools.frequencies.pages(verb_clause(verb)) for verb in (x, y))
    shared = len(np.intersect1d(xs, ys, assume_unique=True))
    (x_agents, x_acts), (y_agents, y_acts) = _agent_acts(tools, x, y), _agent_acts(tools, y, x)
    return Company((len(xs), len(ys)), shared, (x_agents, y_agents), (x_acts, y_acts))


def _agent_acts(tools: Tools, doer: str, verb: str) -> tuple[int, Tally]:
    """How often the agent noun of `doer` occurs, and how often it is the subject of `verb`."""
    if not (nouns := agent_nouns(doer)):
        return 0, _tally([], 1)
    phrases = tuple(f"{noun} {form}" for noun in nouns for form in verb_forms(verb))
    query = Query((Clause(phrases, slop=AGENT_REACH),))
    readings = tools.read(tools.source.sample(query, AGENT_SENTENCES))
    sightings = [
        (reading, subject, token)
        for reading in readings
        for token in reading.tokens
        if is_use_of(token, verb)
        for role, subject in reading.linker.roles(token)
        if role == "subj" and subject.lower in nouns
    ]
    scale = max(tools.source.count(query) / AGENT_SENTENCES, 1) if sightings else 1
    return tools.source.count(Query((Clause(nouns),))), _tally(sightings, scale)


def _tally(sightings: list[Sighting], scale: float) -> Tally:
    """One sighting in a sample may be the only one there is, so the first is not scaled up."""
    pages = (reading.sentence.page for reading, _, _ in sightings)
    seen = independent(page.fingerprint or (page.id,) for page in pages)
    shortest = sorted(sightings, key=lambda sighting: len(sighting[0].tokens))[:EVIDENCE_PER_TALLY]
    estimate = 1 + (seen - 1) * scale if seen else 0
    return Tally(seen, estimate, tuple(_evidence(*sighting) for sighting in shortest))


def _evidence(reading: Reading, x: Token, y: Token) -> Evidence:
    sentence, spans = reading.sentence, ((x.start, x.end), (y.start, y.end))
    tree = joining_tree(x, y, [])
    return Evidence(sentence.text, sentence.page.url, x.word, y.word, *spans, tree)


def _neighbours(probe: Probe, readings: list[Reading]) -> dict[str, list[str]]:
    found: defaultdict[str, set[str]] = defaultdict(set)
    wanted = set(probe.arguments)
    for reading in readings:
        for name, arguments in _verbs(reading):
            found[name].update(wanted.intersection(arguments))
    return {name: sorted(shared) for name, shared in found.items() if shared}


def _verbs(reading: Reading) -> Iterator[tuple[str, list[str]]]:
    for token in filter(_is_known_verb, reading.tokens):
        yield verb_of(token), _arguments(reading, token)


def _is_known_verb(token: Token) -> bool:
    known = is_main_verb(token) and token.lemma != "be" and lemmas(token.lower, "VERB")
    return bool(known) and words_of(verb_of(token)) == verb_of(token).split()


def _connected(tools: Tools, piece: Slice[str]) -> Connected:
    sentences = sentences_in(tools.source, piece)
    likely = [sentence for sentence in sentences if could_match(sentence.text, piece.sought)]
    readings = tools.read(likely, entities=False)
    pairs = []
    for reading in readings:
        for found in connections(reading.tokens):
            x, y = (found.x, found.y) if found.pattern == piece.sought else (found.y, found.x)
            fits = piece.sought in (found.pattern, swap_slots(found.pattern))
            if fits and _is_known_verb(x) and _is_known_verb(y):
                pairs.append((verb_of(x), verb_of(y)))
    return Connected(len(readings), pairs)
