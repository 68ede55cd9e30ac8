"""What the example pairs say of their relation: its signature, and the wordings that state it."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from msgspec import structs

from bootstrap.backends.base import Query
from bootstrap.errors import NotFoundError
from bootstrap.jobs.relations import RESPELL
from bootstrap.jobs.shared import VERIFY
from bootstrap.kinds.facts.trials import fittest, forget_loose, try_templates
from bootstrap.kinds.kind import CurrentRound
from bootstrap.kinds.relations.anchors import query_anchors
from bootstrap.kinds.relations.explanations import WARNING
from bootstrap.kinds.relations.state import PROBES, Example, State
from bootstrap.language.fillers.filler import YEAR, Filler, filler_of, kind_of
from bootstrap.language.matching import Relation
from bootstrap.language.patterns import shapes
from bootstrap.language.patterns.wording import swap_slots
from bootstrap.language.reading import Mention
from bootstrap.language.signature import Signature, SlotTypes
from bootstrap.records import Candidate
from bootstrap.scoring.statements import question

# Of a handful of examples, one with a type of its own is a slip of the parser.
MIN_TYPE_SHARE = 0.25
# Where no wording joins half of the examples, as with titles, each of a few states the relation.
MAX_HYPOTHESES = 3
# A wording is tried on the sentences of so many templates. It has a direction if they entail it by
# this much more than its reverse, in log odds.
TEMPLATES_READ, MIN_MARGIN = 6, 1.5


async def begin(this: CurrentRound) -> tuple[State, list[Candidate]]:
    await this.work.gather([Query.of(*seed) for seed in this.seeds])
    pairs = await this.work.each(RESPELL, [(x, y) for x, y in this.seeds])
    given = [Example(filler_of(x, kind_of(x)), filler_of(y, kind_of(y))) for x, y in pairs]
    state = State(relation=Relation(), loose=True)
    mentions = await query_anchors(state, list({e.key: e for e in given}.values()), this)
    examples = [_as_found(state, example, mentions) for example in list(state.examples.values())]
    if not (joined := list(filter(None, examples))):
        raise NotFoundError(why_nothing(state))
    xs, ys = [example.x for example in joined], [example.y for example in joined]
    learned = Signature(_slot(xs, [x for x, _ in pairs]), _slot(ys, [y for _, y in pairs]))
    state.relation = Relation(this.narrowing.signature(learned))
    state.probes = [(example.x.text, example.y.text) for example in joined[:PROBES]]
    await try_templates(state, list(state.support), this)
    statements = list(filter(_is_statement, fittest(state)))
    if this.work.options.verify and state.relation.signature.is_between_terms:
        statements = await _directed(state, statements, len(joined), this) or statements
    state.clearest = _clearest(state, statements, len(joined))
    forget_loose(state)
    if this.work.options.verify:
        hypotheses = tuple(map(state.wording, state.clearest))
        state.relation = structs.replace(state.relation, hypotheses=hypotheses)
    return state, []


def _as_found(state: State, example: Example, mentions: Sequence[Mention]) -> Example | None:
    """Make "Charles Darwin" of "Darwin", so that Erasmus's birth is no mark against a template."""
    own = [m for m in mentions if m.x.means(example.x.key) and m.y.means(example.y.key)]
    if not own:
        state.notes.append(
            f"{WARNING}No sentence joins {example.x.text!r} and {example.y.text!r}, "
            "so that seed is unused."
        )
        return None
    x, y = _usual([m.x for m in own], example.x), _usual([m.y for m in own], example.y)
    state.examples[example.key] = Example(x, y)
    return state.examples[example.key]


def _usual(fillers: Sequence[Filler], typed: Filler) -> Filler:
    if typed.kind != "name":
        return typed
    key = Counter(filler.key for filler in fillers).most_common(1)[0][0]
    types = Counter(filler.type for filler in fillers if filler.type != "name")
    usual = next(filler for filler in fillers if filler.key == key)
    return structs.replace(usual, type=max(types, key=types.__getitem__, default="name"))


def _slot(fillers: Sequence[Filler], typed: Sequence[str]) -> SlotTypes:
    counts = Counter(filler.type for filler in fillers)
    usual = (name for name, n in counts.most_common() if n >= MIN_TYPE_SHARE * len(fillers))
    return SlotTypes(tuple(usual) or tuple(counts), years=all(map(YEAR.fullmatch, typed)))


async def _directed(
    state: State, statements: list[str], joined: int, this: CurrentRound
) -> list[str]:
    """Those of the common statements that the examples' sentences entail in one order only.

    Between common nouns the verifier passes a vague wording, such as "Y includes X", for anything.
    """
    leading = fittest(state)[:TEMPLATES_READ]
    mentions = [m for pattern in leading for m in state.support[pattern].mentions[:PROBES]]

    async def verdict(wording: str) -> float:
        verdicts = await this.work.each(VERIFY, [question(m, wording) for m in mentions])
        this.funnel["verdicts"] += len(verdicts)
        return fmean(each.entails for each in verdicts)

    async def margin(wording: str) -> float:
        return await verdict(wording) - await verdict(swap_slots(wording))

    common = [p for p in statements if 2 * len(state.support[p].anchors) >= joined]
    return [p for p in common[:MAX_HYPOTHESES] if await margin(state.wording(p)) >= MIN_MARGIN]


def _clearest(state: State, statements: list[str], joined: int) -> list[str]:
    """The fittest whole statement, and others for the examples that it leaves out."""
    chosen: list[str] = []
    covered: set[str] = set()
    for pattern in statements:
        if 2 * len(covered) >= joined or len(chosen) == MAX_HYPOTHESES:
            break
        # A trial reads more of an example's sentences than its query did.
        shown = (key for key, share in state.trials[pattern].items() if share)
        if fresh := {*state.support[pattern].anchors, *shown} - covered:
            chosen.append(pattern)
            covered |= fresh
    return chosen


def _is_statement(pattern: str) -> bool:
    frame = shapes.frame_of(pattern)
    if frame is None:
        return pattern in ("X is a Y", "Y is a X")
    return shapes.bare(pattern) == pattern and (frame.category == "V" or "be" in dict(frame.roles))


def why_nothing(state: State) -> str:
    joined = {key for support in state.support.values() for key in support.anchors}
    return (
        f"{state.totals.get('hits', 0):,} sentences hold both halves of a seed, and {len(joined)} "
        f"of {len(state.examples)} seeds are joined by a template, but no template is reliable "
        "for two of them. Add more text, or pairs that it states more often."
    )
