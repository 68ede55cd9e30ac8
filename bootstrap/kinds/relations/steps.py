"""The steps of a round after its `match`."""

from collections.abc import Sequence
from statistics import fmean

from msgspec import structs

from bootstrap.kinds.kind import CurrentRound, Results
from bootstrap.kinds.relations.anchors import query_anchors
from bootstrap.kinds.relations.candidates import judge
from bootstrap.kinds.relations.doubts import Allowance
from bootstrap.kinds.relations.explanations import notes_on
from bootstrap.kinds.relations.extractor import Extractor
from bootstrap.kinds.relations.measuring import measure_tail, measure_templates
from bootstrap.kinds.relations.proposals import survey, try_words
from bootstrap.kinds.relations.rules import rules_of, sure_patterns
from bootstrap.kinds.relations.state import Example, State
from bootstrap.language.patterns import shapes
from bootstrap.language.reading import Mention
from bootstrap.records import Candidate, TracedAnchor
from bootstrap.scoring.statements import MIN_ENTAILS, Statement, settled

# An outline is worth a verdict on each of its paths if this share of them state the relation.
MIN_OUTLINE_PRECISION = 0.15
# The words that most resemble the seed are cues even if no template has them.
RESEMBLING_CUES = 4
# So is a word whose guess gets these log odds.
MIN_CUE = 3.5
# The long tail of templates that were seen once is forgotten beyond this many.
MAX_TEMPLATES_KEPT = 2_500
# With fewer templates than this, a run has found too little to call it convergence.
FEW_TEMPLATES = 3
# The last reading may ask for so many verdicts, and for a few more with each sentence.
LAST_VERDICTS = 500


async def query(state: State, anchors: list[Example], this: CurrentRound) -> None:
    await query_anchors(state, anchors, this)
    surveyed = await survey(state, this)
    if state.relation.hypotheses:
        await measure_tail(state, surveyed, this)


async def measure(state: State, accepted: list[Candidate], this: CurrentRound) -> list[Candidate]:
    await gather_evidence(state, accepted, this)
    return judge(state, this.seeds[0])


async def gather_evidence(state: State, accepted: list[Candidate], this: CurrentRound) -> None:
    state.round = this.number
    await try_words(state, sure_patterns(accepted), this)
    await measure_templates(state, this)
    passed = {o: fmean(v >= MIN_ENTAILS for v in verdicts) for o, verdicts in state.tail.items()}
    outlines = [
        (o, round(share, 2)) for o, share in passed.items() if share >= MIN_OUTLINE_PRECISION
    ]
    cues = (*state.words[:RESEMBLING_CUES], *(w for w, v in state.guesses.items() if v >= MIN_CUE))
    state.relation = structs.replace(state.relation, outlines=tuple(outlines), cues=cues)
    _forget_rarest(state)


def _forget_rarest(state: State) -> None:
    def worth(pattern: str) -> tuple[bool, int]:
        support = state.support[pattern]
        return pattern in state.measures or pattern in state.seeds, support.seen + len(
            support.anchors
        )

    kept = sorted(state.support, key=worth, reverse=True)[:MAX_TEMPLATES_KEPT]
    state.support = {pattern: state.support[pattern] for pattern in kept}


async def results(state: State, accepted: list[Candidate], this: CurrentRound) -> Results:
    """The facts in what has been read so far, without the verdicts that `finish` asks for."""
    extractor = _extractor(state, accepted, this)
    new_anchors = sum(example.round == this.number for example in state.examples.values())
    learned = [found for found in accepted if found.status != "seed"]
    few = bool(state.seeds) and len(learned) < FEW_TEMPLATES
    idle = not new_anchors and this.number not in state.accepted.values()
    return Results(
        anchors=_traced(state, extractor, _sure_mentions(state, extractor), this),
        new_anchors=new_anchors,
        exhausted=this.number > 1 and (idle or few),
        notes=notes_on(state, learned, few=few),
    )


async def read_source(
    state: State, accepted: list[Candidate], known: Results, this: CurrentRound, budget: int
) -> Results:
    allowance = Allowance(LAST_VERDICTS)
    extractor = structs.replace(_extractor(state, accepted, this), allowance=allowance)
    found = await extractor.gather_source(this.work, *this.narrowing.clauses(), budget=budget)
    this.parsed(found.parsed, charged=False)
    mentions, notes = await extractor.settle(found, this.work), known.notes
    this.dropped("doubtful match had no verdict", allowance.unasked)
    if allowance.unread:
        read = {mention.evidence.sentence for mention in mentions}
        mentions += [m for m in _sure_mentions(state, extractor) if m.evidence.sentence not in read]
        notes += (
            f"About {allowance.unread:,} sentences that may hold facts were left unread. Raise "
            "max_sentences, or read them all with `anchorline apply RUN --source NAME`.",
        )
    return structs.replace(known, anchors=_traced(state, extractor, mentions, this), notes=notes)


def _extractor(state: State, accepted: list[Candidate], this: CurrentRound) -> Extractor:
    standing = {found.template.pattern for found in accepted}
    others = [c for c in this.reviews.candidates if c.template.pattern not in standing]
    barred = {p for c in others if this.reviews.bars("template", p := c.template.pattern)}
    reviews = {r.key: r.accepted for r in this.reviews.decisions if r.what == "anchor"}
    rules = rules_of(state.relation, [*accepted, *others], barred)
    return Extractor(rules, this.seeds[0], reviews, this.narrowing)


def _sure_mentions(state: State, extractor: Extractor) -> list[Mention]:
    sure = {rule.pattern: rule.precision for rule in extractor.rules.rules if rule.sure}
    seen = (m for p in sure if p in state.support for m in state.support[p].mentions)
    asks = bool(state.relation.hypotheses)
    return [
        found
        for mention in dict.fromkeys([*state.stated, *seen])
        if mention.pattern in sure and not (asks and mention.mood == "doubtful")
        if (found := settled(Statement(mention, sure[mention.pattern]), state.relation))
    ]


def _traced(
    state: State, extractor: Extractor, mentions: Sequence[Mention], this: CurrentRound
) -> list[TracedAnchor]:
    traced = []
    for fact, anchor in extractor.ranked(mentions):
        example = state.examples.get(fact.key)
        patterns = tuple(p for p in fact.patterns if not p.startswith(shapes.PATH))
        found_by = () if example and not example.found_by else patterns or fact.patterns
        first = min((state.accepted.get(pattern, 1) for pattern in found_by), default=0)
        traced.append(TracedAnchor(fact.key, anchor, first, found_by))
    return traced
