"""Put a run's templates to work: on new text, on a whole source, or on one question."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Literal

from msgspec import Meta, structs

from bootstrap.documents.records import Document, Sentence, SplitDocument, stable_hash
from bootstrap.documents.sentences import split
from bootstrap.documents.wrapping import unwrap
from bootstrap.errors import AnchorlineError, ConflictError
from bootstrap.exports.selection import modalities, tracks_of
from bootstrap.jobs.work import Work
from bootstrap.kinds.relations.doubts import MAX_VERDICTS
from bootstrap.kinds.relations.extractor import Extractor, Harvest
from bootstrap.kinds.relations.rules import relation_of, rules_of
from bootstrap.language.fillers.filler import Kind, filler_of, kind_of
from bootstrap.language.fillers.names import words_of
from bootstrap.language.fillers.queries import clause_for
from bootstrap.language.narrowing import Narrowing
from bootstrap.questions.slots import Aliases, Short, Slots, clean_aliases
from bootstrap.records import Anchor, Candidate, Run
from bootstrap.scoring.statements import Statement
from bootstrap.settings import Share
from bootstrap.store.reviewed import reviewed_candidates
from bootstrap.store.runs import Store

# Asked about "Jo Smith", a statement about "Smith" may be about someone else.
VARIANT_SHARE = 0.5


class Choice(Slots, frozen=True, kw_only=True):
    modality: str = "asserted"
    """Modalities to give beside asserted, with commas between them."""
    seed: Short = ""
    """Use only this seed of a `templates` run."""
    min_score: Share = 0.0
    aliases: Aliases = ()
    max_verdicts: Annotated[int, Meta(ge=0, le=1_000_000_000)] = MAX_VERDICTS
    """For each relation. A long text adds to them, unless this is 0."""

    async def narrowing(self, work: Work) -> Narrowing:
        return structs.replace(await super().narrowing(work), aliases=clean_aliases(self.aliases))


class Application(Choice, frozen=True, kw_only=True):
    """Either some text, or the name of a source."""

    text: str | None = None
    title: Short = ""
    """Whom or what the text is about, which a pronoun may then stand for."""
    source: str | None = None

    def check(self) -> None:
        modalities(self.modality)
        if (self.text is None) == (self.source is None):
            raise AnchorlineError("There must be one thing to read. Give either text or source.")


class Question(Choice, frozen=True, kw_only=True):
    """Either X or Y."""

    x: Short | None = None
    y: Short | None = None
    source: str | None = None
    """By default, the run's own."""


class Batch(Choice, frozen=True, kw_only=True):
    sentences: list[Sentence]


async def answers(
    extractor: Extractor, slot: Literal["x", "y"], text: str, work: Work
) -> list[Anchor]:
    # People type "liverpool" for a name, and "Malaria" for a term.
    kinds: list[Kind] = ["name", "term"] if kind_of(text) in ("name", "term") else [kind_of(text)]
    fillers = {filler.key: filler for filler in (filler_of(text, kind) for kind in kinds[::-1])}
    harvests = [await extractor.gather_source(work, clause_for(f)) for f in fillers.values()]

    def asked_for(statements: Iterable[Statement]) -> list[Statement]:
        """Most of a sentence's other pairs would cost a verdict, and answer nothing."""
        distinct = dict.fromkeys(statements)
        return [each for each in distinct if any(map(getattr(each.mention, slot).means, fillers))]

    sure = asked_for(each for harvest in harvests for each in harvest.sure)
    doubts = asked_for(each for harvest in harvests for each in harvest.doubts)
    about = await extractor.settle(Harvest(sure, doubts), work)
    exact = {m.evidence for m in about if getattr(m, slot).key in fillers}
    scaled = (
        structs.replace(fact, score=round(fact.score * VARIANT_SHARE, 3))
        if exact.isdisjoint(fact.evidence)
        else fact
        for fact in extractor.facts(about)
    )
    return list(scaled)


def extractors(
    store: Store, run: Run, seed: str = "", asked: Narrowing | None = None
) -> list[Extractor]:
    """One for each relation of the run, with its reviews and its own narrowing applied."""
    if run.kind == "verbs":
        raise AnchorlineError(
            f"{run.name!r} is a verbs run, whose templates join verbs and yield no facts. "
            "Use a templates or facts run, or `anchorline relate`."
        )
    tracks: dict[int, list[Candidate]] = {}
    for track, candidate in reviewed_candidates(store, run.id):
        tracks.setdefault(track, []).append(candidate)
    tracks = {track: found for track, found in tracks.items() if any(c.yields_facts for c in found)}
    if not tracks:
        raise ConflictError(
            f"The run {run.name!r} is {run.status}, and has no template that yields facts. "
            "Wait for its first round, accept a template, or learn from other seeds."
        )
    wanted, asked = tracks_of(run, seed), asked or Narrowing()
    narrowing = asked.over(store.narrowing(run.id))
    learned = (_extractor(store, run, n, found) for n, found in tracks.items() if n in wanted)
    return [structs.replace(e, rules=asked.restrict(e.rules), narrowing=narrowing) for e in learned]


def _extractor(store: Store, run: Run, track: int, candidates: list[Candidate]) -> Extractor:
    stored, marks = store.track(run.id, track), store.marks(run.id, "template")
    said = {pattern: mark for (number, pattern), mark in marks.items() if number == track}
    standing = [
        structs.replace(found, template=structs.replace(found.template, score=1.0))
        if said.get(found.template.pattern) == "accepted"
        else found
        for found in candidates
    ]
    barred = {pattern for pattern, mark in said.items() if mark != "accepted"}
    reviews = {review.key: review.accepted for review in stored.reviews if review.what == "anchor"}
    rules = rules_of(relation_of(stored.state, candidates), standing, barred)
    return Extractor(rules, stored.seeds[0], reviews)


def typed(text: str, title: str = "", url: str = "") -> SplitDocument:
    return split(Document(url, title, unwrap(text)))


async def applied(relations: Sequence[Extractor], request: Application, work: Work) -> list[Anchor]:
    """The facts in the request's text, or else in the source of `work`."""
    if request.text is None:
        found = [await relation.read_source(work) for relation in relations]
    else:
        sentences = sentences_of(typed(request.text, request.title))
        found = [await relation.read(sentences, work) for relation in relations]
    return best_first(list(map(Extractor.facts, relations, found)), request)


def left_out(relations: Sequence[Extractor]) -> str:
    counts = {
        "doubtful matches, the least promising": sum(r.allowance.unasked for r in relations),
        "sentences that only have a word like a template's": sum(
            r.allowance.unread for r in relations
        ),
    }
    left = " and ".join(f"{count:,} {what}" for what, count in counts.items() if count)
    return left and f"Left out for want of verdicts: {left}. Raise max_verdicts to have them read."


def sentences_of(document: SplitDocument) -> list[Sentence]:
    texts = enumerate(document.sentences)
    return [Sentence(stable_hash(text), text, place, document.page) for place, text in texts]


def asked(question: Question) -> tuple[Literal["x", "y"], str]:
    """The slot that the question fills, and its text."""
    if (question.x is None) == (question.y is None):
        raise AnchorlineError("A question fills one slot. Give either x or y, and not both.")
    text = " ".join((question.x or question.y or "").split())
    if not words_of(text):
        raise AnchorlineError(f"{text!r} holds no word to look for. Give a name, a term or a year.")
    return "y" if question.x is None else "x", text


def best_first(facts: Sequence[list[Anchor]], choice: Choice) -> list[Anchor]:
    """The facts of several relations as one list, in the modalities that were chosen."""
    wanted = modalities(choice.modality)
    chosen = (fact for relation in facts for fact in relation if fact.modality in wanted)
    return sorted((f for f in chosen if f.score >= choice.min_score), key=lambda f: -f.score)
