"""One parsed sentence, and the mentions in it."""

from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import product

from more_itertools import unique_everseen
from msgspec import Struct

from bootstrap.documents.records import Sentence
from bootstrap.language.fillers.filler import Filler
from bootstrap.language.fillers.phrases import Context, Fillers
from bootstrap.language.patterns.details import details
from bootstrap.language.patterns.joins import Join, Wanted, frame_joins, path_joins, surface_joins
from bootstrap.language.patterns.links import Linker
from bootstrap.language.patterns.paths import with_grammar
from bootstrap.language.patterns.shapes import PATH
from bootstrap.language.patterns.surface import surface_wording
from bootstrap.language.patterns.wording import wording
from bootstrap.language.syntax.fragments import dateline_end
from bootstrap.language.syntax.modality import Mood, event_mood, mood, weakest
from bootstrap.language.syntax.parse import Parse, Token, joining_tree, tokens_of
from bootstrap.records import Detail, Evidence

__all__ = ["Join", "Mention", "Reading", "Wanted"]

Pairs = Callable[[tuple[Filler, Filler]], bool]


class Mention(Struct, frozen=True, array_like=True):
    """A pattern with both slots filled, in one sentence."""

    pattern: str
    wording: str
    x: Filler
    y: Filler
    mood: Mood
    evidence: Evidence
    fingerprint: tuple[int, ...]
    """That of its page, or else the page's id."""
    excerpt: str
    """The part of the sentence that says it, with names for pronouns."""
    details: tuple[Detail, ...] = ()
    chance: float = 0.0
    """That it states the relation, once that has been judged."""

    @property
    def key(self) -> str:
        return f"{self.x.key}|{self.y.key}"


class Reading:
    def __init__(self, sentence: Sentence, parse: Parse, context: Context | None = None) -> None:
        self.sentence, self.tokens = sentence, tokens_of(parse)
        self._context = context or Context()
        self._opening = dateline_end(sentence.text)

    @cached_property
    def filler(self) -> Fillers:
        return Fillers(self.sentence, self.tokens, self._context)

    @cached_property
    def linker(self) -> Linker:
        return Linker(self.filler, self.tokens)

    def joins(self, is_x: Wanted, is_y: Wanted, *, paths: Pairs | None = bool) -> list[Join]:
        """Every frame and surface pattern between two wanted fillers, or else their path.

        `paths` says which pairs are worth a path.
        """
        fillers = self.filler
        xs, ys = ([t for t, found in fillers.phrases.items() if is_(found)] for is_ in (is_x, is_y))
        found = list(frame_joins(self.tokens, fillers, self.linker, is_x, is_y))
        if xs and ys:
            found += surface_joins(self.tokens, fillers, set(xs), set(ys))
        found = list(unique_everseen(found, key=lambda join: (join.pattern, join.x, join.y)))
        if paths:
            framed = {(join.x, join.y) for join in found if join.frame}
            written = {(join.pattern, join.x, join.y) for join in found}
            pairs = (pair for pair in product(xs, ys) if pair not in framed)
            worth = ((x, y) for x, y in pairs if paths((fillers.phrases[x], fillers.phrases[y])))
            others = path_joins(worth, fillers)
            found += [join for join in others if (join.pattern, join.x, join.y) not in written]
        return [join for join in found if self._is_sound(join)]

    def frames(self, is_x: Wanted, is_y: Wanted) -> Iterator[Join]:
        found = frame_joins(self.tokens, self.filler, self.linker, is_x, is_y)
        return (join for join in found if self._is_sound(join))

    def mention(self, join: Join) -> Mention:
        x, y = (self.filler.in_full(*pair) for pair in ((join.x, join.y), (join.y, join.x)))
        text, page = self.sentence.text, self.sentence.page
        worded = (
            wording(join.frame) if join.frame else surface_wording(join.pattern.removeprefix(PATH))
        )
        tree = joining_tree(join.x, join.y, join.words) if join.frame else ()
        kept = dict(page.fields)
        return Mention(
            join.pattern,
            worded,
            x,
            y,
            self._mood(join),
            Evidence(text, page.url, x.text, y.text, x.span, y.span, tree, worded, kept),
            page.fingerprint or (page.id,),
            self._excerpt(join, x, y),
            self._details(join),
        )

    def _is_sound(self, join: Join) -> bool:
        """Whether it joins two different things, and not a dateline to its sentence."""
        if (join.x.start < self._opening) != (join.y.start < self._opening):
            return False
        if not self.linker.are_paired(join.x, join.y):
            return False
        x, y = self.filler.beside(join.x, join.y), self.filler.beside(join.y, join.x)
        return x.key != y.key and not (x.type == y.type == "person" and x.means(y.key))

    def _mood(self, join: Join) -> Mood:
        described = {n for n in join.words if n.is_common_noun and self._describes(n)}
        moods = [
            event_mood(word) if word.is_common_noun and word not in described else mood(word)
            for word in join.words
            if word.is_verb or (join.frame and word.dep != "prt")
        ]
        # What a frame's verb says of its own noun is part of the template, and no doubt.
        if join.frame and join.frame.inner and moods[1] == "doubtful":
            del moods[1]
        # The parser often hangs the question mark on a word far from the pattern.
        asked = self.sentence.text.rstrip("\"”'’)").endswith("?")
        return weakest(*moods, "planned" if asked and moods else "asserted")

    def _describes(self, noun: Token) -> bool:
        return any(role == "be" for role, _ in self.linker.roles(noun))

    def _excerpt(self, join: Join, x: Filler, y: Filler) -> str:
        words = with_grammar([join.x, join.y, *join.words])
        spans = [x.span, y.span, *((word.start, word.end) for word in words)]
        start, end = min(span[0] for span in spans), max(span[1] for span in spans)
        text = self.sentence.text[:end]
        for filler, token in sorted([(x, join.x), (y, join.y)], key=lambda pair: -pair[1].i):
            name = f"{filler.text}'s" if token.tag == "PRP$" else filler.text
            text = text[: filler.span[0]] + name + text[filler.span[1] :]
        return text[start:]

    def _details(self, join: Join) -> tuple[Detail, ...]:
        slots, text = (join.x, join.y), self.sentence.text
        found = details(slots, join.words, self.linker.roles, self.filler, text)
        return tuple(dict.fromkeys(found)) if join.frame else ()
