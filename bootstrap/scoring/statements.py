"""What the verifier is asked about a mention, and the chance that it states the relation."""

from collections.abc import Iterable, Sequence

from msgspec import Struct, structs

from bootstrap.language.matching import Relation
from bootstrap.language.patterns import shapes
from bootstrap.language.patterns.wording import as_sentence, fill
from bootstrap.language.reading import Mention
from bootstrap.language.verdict import Verdict
from bootstrap.scoring.logistic import chance

# In log odds. The verifier is lenient: at 0, most of what it passes is only related to the seed.
MIN_ENTAILS = 3.0
# More is asked of a match that has no sure template behind it.
MIN_STATED = 4.0
# About how often a match of a faultless template is right: the parser must bind both slots.
PARSE_ACCURACY = 0.85
# A match that only just passes is as likely wrong as right. Each further unit adds these log odds.
_SLOPE = 0.5


class Statement(Struct, frozen=True, array_like=True):
    """A mention that may state the relation."""

    mention: Mention
    precision: float | None
    """That of its template, if it is a sure one."""
    promise: float = 1.0


def question(mention: Mention, hypothesis: str) -> tuple[str, str]:
    """Does the part of the sentence that joins the pair state the relation?"""
    return as_sentence(mention.excerpt), fill(hypothesis, mention.x.text, mention.y.text)


def questions(statement: Statement, relation: Relation) -> list[tuple[str, str]]:
    mention, hypotheses = statement.mention, relation.hypotheses
    asked = [question(mention, h) for h in hypotheses if statement.precision is None]
    return asked + _whether_done(mention, relation)


def _whether_done(mention: Mention, relation: Relation) -> list[tuple[str, str]]:
    """That is a matter of the whole sentence.

    The verifier takes "X's takeover of Y" for a deed whatever follows, unless asked of its outcome.
    """
    if mention.mood != "doubtful" or not relation.hypotheses:
        return []
    claims = [question(mention, relation.hypotheses[0])[1]]
    if (frame := shapes.frame_of(mention.pattern)) and frame.category == "N":
        claims.append(f"The {shapes.main_word(mention.pattern)} was completed.")
    return [(mention.evidence.sentence, claim) for claim in claims]


def settled(
    statement: Statement, relation: Relation, verdicts: Sequence[Verdict] = ()
) -> Mention | None:
    """The mention with its chance and a mood that is not doubtful, or None if it states nothing."""
    mention, mood = statement.mention, statement.mention.mood
    if verdicts and (count := len(_whether_done(mention, relation))):
        verdicts, whole = verdicts[:-count], verdicts[-count:]
        denied = any(verdict.contradicts > 0 for verdict in whole)
        mood = "negated" if denied else "asserted" if whole[0].entails > 0 else "planned"
    misfit = relation.signature.misfit(mention.x, mention.y)
    if statement.precision is not None:
        likelihood = PARSE_ACCURACY * statement.precision * (1 - min(misfit, 2) / 8)
    elif (margin := max(verdict.entails for verdict in verdicts) - misfit - MIN_STATED) >= 0:
        likelihood = chance(_SLOPE * margin)
    else:
        return None
    mood = "asserted" if mood == "doubtful" else mood
    return structs.replace(mention, mood=mood, chance=round(likelihood, 3))


def one_way(mentions: Sequence[Mention]) -> list[Mention]:
    """The verifier often passes a pair in both orders. Of those, only the likelier is kept."""
    best: dict[tuple[str, tuple[int, int], tuple[int, int]], float] = {}
    for mention in mentions:
        best[mention.evidence.sentence, mention.x.span, mention.y.span] = mention.chance
    return [
        m for m in mentions if m.chance >= best.get((m.evidence.sentence, m.y.span, m.x.span), 0)
    ]


def with_narrower_places(passed: Sequence[Mention], claimed: Iterable[Mention]) -> list[Mention]:
    """Of "born in Seoul, Korea" the verifier is surer of Korea, which is the lesser answer.

    So a place that stands before a wider one has at least that one's chance.
    """

    def key(mention: Mention, start: int) -> tuple[object, ...]:
        return mention.evidence.sentence, mention.fingerprint, mention.x, start

    found = {key(mention, mention.y.span[0]): mention for mention in passed}
    raised: dict[tuple[object, ...], Mention] = {}
    places = (mention for mention in claimed if mention.y.type in ("place", "name"))
    for mention in sorted(places, key=lambda each: each.y.span, reverse=True):
        place, end = key(mention, mention.y.span[0]), mention.y.span[1]
        own, wider = found.get(place), found.get(key(mention, end + 2))
        follows = wider and wider.y.type == "place" and wider.evidence.sentence[end] == ","
        if wider and follows and not (own and own.chance >= wider.chance):
            raised[place] = structs.replace(mention, mood=wider.mood, chance=wider.chance)
            found[place] = raised[place]
    return [*(m for m in passed if key(m, m.y.span[0]) not in raised), *raised.values()]
