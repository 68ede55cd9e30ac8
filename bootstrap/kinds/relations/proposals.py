"""Templates that join no anchor. In anything smaller than the web, most do not."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice

from more_itertools import flatten, interleave_longest, unique_everseen

from bootstrap.backends.base import Clause, Query
from bootstrap.jobs.relations import MATCH, Focus
from bootstrap.jobs.sampling import cut, read
from bootstrap.jobs.shared import LIKEST, VERIFY
from bootstrap.kinds.kind import CurrentRound
from bootstrap.kinds.relations.anchors import note_support
from bootstrap.kinds.relations.effort import effort
from bootstrap.kinds.relations.state import State
from bootstrap.language.fillers.filler import Filler
from bootstrap.language.fillers.queries import spellings_of
from bootstrap.language.patterns import shapes
from bootstrap.language.patterns.queries import template_query
from bootstrap.language.patterns.wording import fill
from bootstrap.language.reading import Mention
from bootstrap.language.words import PREPOSITIONS, all_forms, inflect, is_deverbal, lemmas

SURVEY_SLICE = 300
# Enough to cover a slot, and few enough for one query.
FILLERS_PER_SLOT = 120
# Of a word's or a template's hits, so many are read to choose so many to parse.
WORD_HITS, TEMPLATE_HITS, PARSES = 300, 1_000, 36
DEPTH, GUESSES_PER_WORD = 4, 4
# In log odds. Of words whose guess does this well, the likest is looked up first.
SURE_GUESS = 3.0
# The words that are most like the seed are looked up whatever their guess: it may have the roles
# wrong, as "X lost Y" has for "defeat".
NEAREST_WORDS = 6
# The words of this many of the best templates lead on to further words.
LEADING_WORDS = 12


async def survey(state: State, this: CurrentRound) -> list[Mention]:
    """Whatever joins fillers of the signature's types, in sentences that have one of the seed's."""
    signature = state.relation.signature
    # Nearly every sentence has several pairs of terms.
    size = effort(this).surveyed // (3 if signature.is_between_terms else 1)
    mentions: list[Mention] = []
    for fillers in ([m.x for m in state.stated], [m.y for m in state.stated]):
        if size and fillers and fillers[0].kind != "date":
            queries = {Focus(signature): Query((any_filler(fillers),))}
            mentions += await _read(queries, SURVEY_SLICE, size // 2 // SURVEY_SLICE, this)
    note_support(state, (m for m in mentions if not m.pattern.startswith(shapes.PATH)))
    return mentions


def any_filler(fillers: Sequence[Filler]) -> Clause:
    """The rarer a filler, the surer its sense, so each is taken whole."""
    counts = Counter(filler.key for filler in fillers)
    distinct = {filler.key: filler for filler in fillers}
    chosen = sorted(distinct, key=lambda key: (counts[key] < 2, " " not in key, key))
    terms = (distinct[key] for key in chosen[:FILLERS_PER_SLOT])
    return Clause(tuple(flatten(spellings_of(f) if f.kind == "term" else [f.key] for f in terms)))


async def try_words(state: State, leading: Iterable[str], this: CurrentRound) -> None:
    """Look up the seed's words, and the likeliest of those that resemble them."""
    own = tuple(filter(None, map(shapes.main_word, state.finding_seeds or state.clearest)))
    learned = list(unique_everseen(filter(None, map(shapes.main_word, leading))))[:LEADING_WORDS]
    words = [*own, *learned]
    if state.relation.hypotheses and words and not state.relation.one_to_one:
        words += await _promising_words(state, own or tuple(learned[:1]), learned, this)
    new = [word for word in unique_everseen(words) if word not in state.words][: effort(this).words]
    this.work.phase(f"looking up {len(new)} words")
    state.words += new
    # The seed's closest words have the most frames, so more is read for them.
    closest = new[: len(own) + NEAREST_WORDS] if this.number < 3 else []
    for group, depth in ((closest, DEPTH), (new[len(closest) :], 1)):
        signature, limit = state.relation.signature, depth * PARSES
        focuses = (Focus(signature, "", word, limit, state.loose) for word in group)
        queries = {focus: Query((Clause(all_forms(focus.word)),)) for focus in focuses}
        note_support(state, await _read(queries, depth * WORD_HITS, 1, this))


async def _promising_words(
    state: State, own: tuple[str, ...], learned: list[str], this: CurrentRound
) -> list[str]:
    """A verdict on a word costs a sixth of looking it up, so each is first tried in a guess."""
    wanted = GUESSES_PER_WORD * effort(this).words
    groups = [own, (*own, *learned), *((word, *own[-1:]) for word in learned)]
    ranked = await this.work.each(LIKEST, [(g, len(state.guesses) + wanted) for g in groups])
    # The seed's own neighbours count as much as those of all the learned words together.
    others = unique_everseen(interleave_longest(*ranked[1:]))
    fresh = (w for w in interleave_longest(ranked[0], others) if w not in state.guesses)
    words = list(islice(unique_everseen(fresh), wanted))
    (x, y), hypothesis = state.probes[0], state.relation.hypotheses[0]
    prompts = [
        (fill(guessed_wording(word, hypothesis), x, y), fill(hypothesis, x, y)) for word in words
    ]
    verdicts = await this.work.each(VERIFY, prompts)
    this.funnel["verdicts"] += len(prompts)
    state.guesses |= {word: found.entails for word, found in zip(words, verdicts, strict=True)}
    untried = [word for word in state.guesses if word not in state.words]
    nearest = [word for word in ranked[0] if word in untried][:NEAREST_WORDS]
    return sorted(
        untried, key=lambda w: -1 if w in nearest else max(SURE_GUESS - state.guesses[w], 0)
    )


def guessed_wording(word: str, seed: str) -> str:
    """How a word might join X and Y. The verifier minds its sense, and not its grammar."""
    link = [each for each in seed.split()[-2:-1] if each in PREPOSITIONS and each != "of"]
    if word in lemmas(word, "VERB"):
        return " ".join(["X", inflect(word, "VBD"), *link, "Y"])
    return f"X's {word} {''.join(link) or 'of'} Y" if is_deverbal(word) else f"X is Y's {word}"


async def seek(state: State, patterns: Iterable[str], this: CurrentRound) -> None:
    """Find more matches of each template."""
    signature = state.relation.signature
    queries = {Focus(signature, p, limit=PARSES): template_query(p) for p in patterns}
    for focus in queries:
        state.support[focus.pattern].sought = True
    note_support(state, await _read(queries, TEMPLATE_HITS, 1, this))


async def _read(
    queries: Mapping[Focus, Query], size: int, slices: int, this: CurrentRound
) -> list[Mention]:
    if not this.sentences_left:
        return []
    samples = await cut(this.work, queries, size, fetch=False)
    found = list(flatten((await read(this.work, MATCH, samples, slices)).values()))
    this.parsed(sum(matches.parsed for matches in found))
    return this.narrowing.apply(flatten(matches.mentions for matches in found))
