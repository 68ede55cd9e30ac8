"""Spend a request's verdicts on its doubtful matches, where they find the most facts."""

import asyncio
from collections.abc import Iterator, Sequence
from heapq import nlargest
from statistics import fmean

from msgspec import Struct, structs

from bootstrap.jobs.shared import VERIFY
from bootstrap.jobs.work import Work
from bootstrap.kinds.judging import by_length
from bootstrap.language.matching import Doubts, Relation
from bootstrap.language.reading import Mention
from bootstrap.scoring.statements import (
    PARSE_ACCURACY,
    Statement,
    one_way,
    questions,
    settled,
    with_narrower_places,
)

# About a CPU minute, and all that a thousand sentences of most relations need.
MAX_VERDICTS = 3_000
# With fewer verdicts than this for each sentence, only likely doubts would get one.
AMPLE_PER_SENTENCE = 0.25
# Fewer verdicts than this are too few to learn from.
MIN_TO_DISTIL = 200
# The first wave is a fair sample. Each later one learns from all before it.
WAVES = 4
# A doubt with this chance passes without a verdict, and one with less than that is not worth one.
TRUSTED, HOPELESS = 0.7, 0.12


class Allowance(Struct):
    """The verdicts that one request may still ask for."""

    left: float = MAX_VERDICTS
    per_sentence: float = 0.01
    """What each sentence adds, so that the verdicts on a long text cost less than its parse."""
    unasked: int = 0
    """Doubtful matches that were left out for want of a verdict."""
    unread: int = 0
    """Sentences of a source that were left out."""

    @classmethod
    def of(cls, verdicts: int) -> "Allowance":
        return cls(verdicts) if verdicts else cls(0, 0)

    def doubts(self, sentences: float) -> Doubts:
        """Which are worth finding in so many sentences."""
        if self.left <= 0:
            return "none"
        return "all" if self.left >= AMPLE_PER_SENTENCE * sentences else "likely"


async def settle(
    statements: Sequence[Statement], relation: Relation, allowance: Allowance, work: Work
) -> list[Mention]:
    """If the verdicts do not go round, a scorer is distilled from some and judges the rest."""
    sure = [each for each in statements if each.precision is not None]
    doubts = [each for each in statements if each.precision is None]
    spare = max(allowance.left - _cost(sure, relation), allowance.left / 2)
    found: list[Mention | None] = []
    if MIN_TO_DISTIL <= spare < _cost(doubts, relation):
        found, doubts = await _distil(doubts, int(spare), relation, allowance, work)
    affordable = list(_affordable([*sure, *doubts], relation, allowance))
    found += await _ask(affordable, relation, allowance, work)
    claimed = (each.mention for each in statements if each.precision is None)
    return with_narrower_places(one_way(list(filter(None, found))), claimed)


async def _distil(
    doubts: list[Statement], verdicts: int, relation: Relation, allowance: Allowance, work: Work
) -> tuple[list[Mention | None], list[Statement]]:
    """What the verifier finds in some of the doubts, and the others that can be trusted."""
    from bootstrap.scoring.distilled import Distilled  # Commands must not wait for NumPy.

    scorer = await asyncio.to_thread(Distilled, doubts)
    size = verdicts * len(doubts) // _cost(doubts, relation) // WAVES
    found: dict[int, Mention | None] = {}
    wave = [len(doubts) * number // size for number in range(size)]
    for _ in range(WAVES):
        asked = await _ask([doubts[place] for place in wave], relation, allowance, work)
        found.update(zip(wave, asked, strict=True))
        chances = scorer.chances({place: bool(mention) for place, mention in found.items()})
        rest = {place: chance for place, chance in enumerate(chances) if place not in found}
        unsure = (place for place, chance in rest.items() if HOPELESS <= chance < TRUSTED)
        wave = nlargest(size, unsure, rest.__getitem__)
    # A doubt that would pass is no surer than those that did.
    usual = fmean([mention.chance for mention in found.values() if mention] or [0]) / PARSE_ACCURACY
    likely = {place: chance for place, chance in rest.items() if chance >= TRUSTED and usual}
    trusted = [structs.replace(doubts[p], precision=usual * chance) for p, chance in likely.items()]
    allowance.unasked += len(rest) - len(trusted)
    return list(found.values()), trusted


def _cost(statements: Sequence[Statement], relation: Relation) -> int:
    return sum(len(questions(each, relation)) for each in statements)


def _affordable(
    statements: Sequence[Statement], relation: Relation, allowance: Allowance
) -> Iterator[Statement]:
    """All that need no verdict, and the most promising of the others."""
    left = max(allowance.left, 0)
    for statement in sorted(statements, key=lambda each: -each.promise):
        if (cost := len(questions(statement, relation))) <= left:
            left -= cost
            yield statement
        else:
            allowance.unasked += 1


async def _ask(
    statements: Sequence[Statement], relation: Relation, allowance: Allowance, work: Work
) -> list[Mention | None]:
    asked = [questions(statement, relation) for statement in statements]
    prompts = sorted({prompt for group in asked for prompt in group}, key=by_length)
    allowance.left -= len(prompts)
    work.phase(f"verifying {len(prompts):,} doubtful matches")
    verdicts = dict(zip(prompts, await work.each(VERIFY, prompts), strict=True))
    return [
        settled(statement, relation, [verdicts[prompt] for prompt in group])
        for statement, group in zip(statements, asked, strict=True)
    ]
