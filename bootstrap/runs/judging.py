"""Have pairs of templates verified in both directions."""

from collections.abc import Sequence

from bootstrap.learning.entailment import Judgement, as_sentence
from bootstrap.runs.jobs import VERIFY
from bootstrap.runs.work import Work


async def judgements(work: Work, pairs: Sequence[tuple[str, str]]) -> list[Judgement]:
    sentences = [(as_sentence(premise), as_sentence(hypothesis)) for premise, hypothesis in pairs]
    # Pairs of one length share a batch, so those of like length share a job.
    asked = sorted({*sentences, *((h, p) for p, h in sentences)}, key=_by_length)
    verdicts = dict(zip(asked, await work.each(VERIFY, asked), strict=True))
    return [Judgement(verdicts[p, h], verdicts[h, p]) for p, h in sentences]


def _by_length(pair: tuple[str, str]) -> tuple[int, list[str], str]:
    return sum(text.count(" ") + 2 * text.count("'") for text in pair), sorted(pair), pair[0]
