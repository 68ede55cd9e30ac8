"""One parsed sentence, and the templates and anchors that it mentions."""

from collections.abc import Iterator
from functools import cached_property
from itertools import permutations, product

from msgspec import Struct

from bootstrap.documents.records import Sentence
from bootstrap.language.fillers import Filler, Fillers
from bootstrap.language.frames import read_frame
from bootstrap.language.links import Link, Linker
from bootstrap.language.modality import modality, weakest
from bootstrap.language.parse import Parse, Token, joining_tree, tokens_of
from bootstrap.language.surface import surface_template
from bootstrap.language.wording import wording
from bootstrap.records import Evidence, Form, Modality


class Mention(Struct, frozen=True, array_like=True):
    """A template with both slots filled, in one sentence."""

    pattern: str
    wording: str
    x: Filler
    y: Filler
    modality: Modality
    evidence: Evidence
    fingerprint: tuple[int, ...]
    """That of its page, or else the page's id."""


def form_of(pattern: str) -> Form:
    return "dependency" if read_frame(pattern) else "surface"


class Reading:
    def __init__(self, sentence: Sentence, parse: Parse) -> None:
        self.sentence = sentence
        self.tokens = tokens_of(parse)
        self.filler = Fillers(sentence, self.tokens)
        self._linker = Linker(self.filler)

    def between(self, x_key: str, y_key: str) -> list[Mention]:
        """Templates for a known anchor. A surface one stands in where the parse shows none."""
        xs, ys = self.tokens_meaning(x_key), self.tokens_meaning(y_key)
        xs, ys = xs - ys, ys - xs
        if not xs or not ys:
            return []
        links = self.links(xs, ys)
        if links:
            return _distinct([self.mention(link) for link in links])
        pairs = product(sorted(xs, key=_place), sorted(ys, key=_place))
        return _distinct([found for x, y in pairs if (found := self._surface(x, y))])

    def matches(self, pattern: str) -> list[Mention]:
        """Anchors for a known template."""
        frame = read_frame(pattern)
        if frame is None:
            pairs = permutations(filter(self.filler, self.tokens), 2)
            found = (self._surface(x, y) for x, y in pairs)
            return [mention for mention in found if mention and mention.pattern == pattern]
        heads = [token for token in self.tokens if token.lemma == frame.lemma]
        links = [link for link in self.all_links(heads) if str(link.frame) == pattern]
        return _distinct([self.mention(link) for link in links])

    def around(self, lemma: str) -> list[Mention]:
        """Every dependency template that has this word, whatever fills its slots."""
        words = [token for token in self.tokens if token.lemma == lemma]
        above = [head for word in words if not word.is_verb for head in word.ancestors()[:2]]
        links = self.all_links(list(dict.fromkeys(words + above)))
        return _distinct([self.mention(k) for k in links if any(w in words for w in k.words)])

    def tokens_meaning(self, key: str) -> set[Token]:
        return {token for token, filler in self._all_fillers if filler.means(key)}

    @cached_property
    def _all_fillers(self) -> list[tuple[Token, Filler]]:
        return [(token, filler) for token in self.tokens if (filler := self.filler(token))]

    def links(self, xs: set[Token], ys: set[Token]) -> list[Link]:
        wanted = xs.__contains__, ys.__contains__
        # A predicate is always the head, the child or the sibling of something above a slot.
        near = {above for token in xs | ys for above in (token, *token.ancestors())}
        heads = [token for token in self.tokens if token.head in near or token.is_verb]
        return [link for head in heads for link in self._linker.links(head, *wanted)]

    def all_links(self, heads: list[Token]) -> Iterator[Link]:
        """Every template of these predicates, between any two different fillers."""
        for head in heads:
            for link in self._linker.links(head, self._fills, self._fills):
                if self._filled(link.x).key != self._filled(link.y).key:
                    yield link

    def mention(self, link: Link) -> Mention:
        mood = weakest(*(modality(word) for word in link.words if word.dep != "prt"))
        tree = joining_tree(link.x, link.y, link.words)
        return self.mention_of(str(link.frame), wording(link.frame), link.x, link.y, mood, tree)

    def mention_of(
        self,
        pattern: str,
        text: str,
        x_token: Token,
        y_token: Token,
        mood: Modality,
        tree: tuple[tuple[str, str, int], ...] = (),
    ) -> Mention:
        x, y, page = self._filled(x_token), self._filled(y_token), self.sentence.page
        evidence = Evidence(self.sentence.text, page.url, x.text, y.text, x.span, y.span, tree)
        return Mention(pattern, text, x, y, mood, evidence, page.fingerprint or (page.id,))

    def _surface(self, x: Token, y: Token) -> Mention | None:
        found = surface_template(self.tokens, self._filled(x), self._filled(y))
        if found is None:
            return None
        first, last = sorted((x.i, y.i))
        verbs = [token for token in self.tokens[first:last] if token.is_verb]
        return self.mention_of(*found, x, y, weakest("asserted", *map(modality, verbs)))

    def _fills(self, token: Token) -> bool:
        return self.filler(token) is not None

    def _filled(self, token: Token) -> Filler:
        filler = self.filler(token)
        assert filler is not None
        return filler


def _place(token: Token) -> int:
    return token.i


def _distinct(mentions: list[Mention]) -> list[Mention]:
    return list({(m.pattern, m.x.key, m.y.key): m for m in mentions}.values())
