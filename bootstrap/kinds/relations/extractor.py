"""Run a relation's rules over new text or over a source, on the workers."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from math import inf

from more_itertools import chunked, constrained_batches
from msgspec import Struct, field, structs

from bootstrap.backends.base import Clause
from bootstrap.documents.records import Sentence
from bootstrap.jobs.relations import EXTRACT, SWEEP, Claimed, Passage, Passages
from bootstrap.jobs.work import Work
from bootstrap.kinds.relations.doubts import Allowance, settle
from bootstrap.kinds.relations.sweeps import plan
from bootstrap.language.fillers.abbreviations import abbreviations
from bootstrap.language.matching import Matcher, Rules
from bootstrap.language.narrowing import Narrowing
from bootstrap.language.reading import Mention
from bootstrap.records import Anchor, Seed
from bootstrap.scoring.facts import Fact, merge, rank, verdict
from bootstrap.scoring.statements import Statement

# About a second's work, so that one request keeps several workers busy.
JOB_SENTENCES = 500
MAX_DOUBTS_HELD = 100_000
SENTENCES_BEFORE = 3
# Enough sentences to tell what share of a text needs a parse.
TIERS_SAMPLED = 200
# The budget is checked after this many jobs, whatever the number of workers.
SWEEPS_AT_ONCE = 6
# A sentence that only has a cue seldom has a fact, so this many are parsed for each verdict.
CUED_PER_VERDICT = 8


class Harvest(Struct):
    """What has been found so far, before any verdict."""

    sure: list[Statement] = []
    doubts: list[Statement] = []
    parsed: int = 0


class Extractor(Struct, frozen=True):
    rules: Rules
    seed: Seed = ()
    reviews: Mapping[str, bool] = {}
    """Whether the user accepted a pair, by its key."""
    narrowing: Narrowing = Narrowing()
    allowance: Allowance = field(default_factory=Allowance)

    async def read(self, sentences: list[Sentence], work: Work) -> list[Mention]:
        await self.gather(sentences, harvest := Harvest(), work)
        return await self.settle(harvest, work)

    async def gather(self, sentences: list[Sentence], harvest: Harvest, work: Work) -> None:
        """Add what the sentences of some whole documents claim. They must be in order."""
        matcher, sample = Matcher(self.rules), sentences[:: len(sentences) // TIERS_SAMPLED + 1]
        share = sum(matcher.tier(s.text) is not None for s in sample) / max(len(sample), 1)
        doubts = self.allowance.doubts(harvest.parsed + share * len(sentences))
        rules = structs.replace(self.rules, doubts=doubts)
        batches = constrained_batches(
            _passages(sentences), JOB_SENTENCES, get_len=lambda passage: len(passage.sentences)
        )
        self._add(await work.each(EXTRACT, [Passages(list(b), rules) for b in batches]), harvest)

    async def gather_source(self, work: Work, *about: Clause, budget: float = inf) -> Harvest:
        """The likeliest sentences go first, until `budget` of them have been parsed."""
        harvest, unread = Harvest(), 0
        for stage in await plan(self.rules, self.allowance, work, about, budget):
            if stage.only_doubts and stage.rules.doubts != "all":
                budget = min(budget, harvest.parsed + CUED_PER_VERDICT * self.allowance.left)
            read = 0
            for slices in chunked(stage.slices(), SWEEPS_AT_ONCE * (1 if budget < inf else 8)):
                if harvest.parsed >= budget:
                    break
                work.phase(f"finding facts ({harvest.parsed:,} sentences read)")
                self._add(await work.each(SWEEP, slices), harvest)
                read += len(slices)
            unread = max(unread, stage.hits_after(read))  # The stages share most of their hits.
        self.allowance.unread += unread
        return harvest

    async def read_source(self, work: Work) -> list[Mention]:
        return await self.settle(await self.gather_source(work), work)

    async def settle(self, harvest: Harvest, work: Work) -> list[Mention]:
        self.allowance.left += self.allowance.per_sentence * harvest.parsed
        statements = harvest.sure + harvest.doubts
        return await settle(statements, self.rules.relation, self.allowance, work)

    def _add(self, found: Iterable[Claimed], harvest: Harvest) -> None:
        for claimed in found:
            harvest.parsed += claimed.parsed
            for each in claimed.statements:
                place = harvest.doubts if each.precision is None else harvest.sure
                listed = self.narrowing.apply([each.mention])
                place += [structs.replace(each, mention=mention) for mention in listed]
        if (surplus := len(harvest.doubts) - MAX_DOUBTS_HELD) > MAX_DOUBTS_HELD // 2:
            harvest.doubts.sort(key=lambda each: -each.promise)
            del harvest.doubts[-surplus:]
            self.allowance.unasked += surplus

    def ranked(self, mentions: Iterable[Mention]) -> list[tuple[Fact, Anchor]]:
        relation = self.rules.relation
        return rank(merge(mentions, relation), relation, self.reviews, self.seed)

    def facts(self, mentions: Iterable[Mention]) -> list[Anchor]:
        """Best first, without those that the user rejected."""
        ranked = self.ranked(mentions)
        return [
            a
            for f, a in ranked
            if self.reviews.get(f.key, verdict(f.x, f.y, self.reviews)) is not False
        ]


def _passages(sentences: Sequence[Sentence]) -> Iterator[Passage]:
    for _, group in groupby(sentences, lambda sentence: sentence.page):
        document = list(group)
        defined = dict(pair for s in document if "(" in s.text for pair in abbreviations(s.text))
        before: list[Sentence] = []
        for part in chunked(document, JOB_SENTENCES):
            text = " ".join(sentence.text for sentence in part) if defined else ""
            yield Passage(
                part, before, {short: defined[short] for short in defined if short in text}
            )
            before = part[-SENTENCES_BEFORE:]
