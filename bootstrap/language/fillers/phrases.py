"""All the fillers of one sentence."""

from collections.abc import Callable, Mapping
from functools import lru_cache

from msgspec import Struct, structs

from bootstrap.documents.records import Page, Sentence
from bootstrap.documents.subject import subject_name
from bootstrap.language.fillers.abbreviations import abbreviations
from bootstrap.language.fillers.filler import Filler, Kind, filler_of
from bootstrap.language.fillers.finding import filler_at, find_phrases
from bootstrap.language.fillers.name_types import shows_type, type_in_context
from bootstrap.language.fillers.names import name_key, same_name
from bootstrap.language.fillers.pronouns import GENDERS, antecedent, as_meant, fits
from bootstrap.language.fillers.repairs import repair
from bootstrap.language.fillers.term_spans import ends_argument
from bootstrap.language.fillers.types import type_of_noun
from bootstrap.language.fillers.wider_terms import (
    argument_start,
    classified_start,
    complement_end,
    defined_start,
)
from bootstrap.language.syntax.casing import is_headline
from bootstrap.language.syntax.parse import Token, limit_depth, place_of

# What a substance is measured as: "COX-2 mRNA expression" is that of COX-2.
_PRODUCTS = frozenset({"gene", "mrna", "protein"})
# With "the", these stand for the subject of the sentence before.
ANAPHORS = ("company", "firm")


class Context(Struct, frozen=True):
    """What the rest of a document says. Each part is looked up only if it is needed."""

    topic: Callable[[], Filler | None] = lambda: None
    """The subject of the sentence before."""
    abbreviations: Callable[[], Mapping[str, str]] = dict


@lru_cache(10_000)
def page_subject(title: str, stand_ins: tuple[str, ...]) -> Filler | None:
    name = subject_name(title)
    if not stand_ins or (stand_ins[0] != "it" and is_headline(name)):
        return None
    if stand_ins[0] == "it":
        return filler_of(name, "name", type=type_of_noun(stand_ins[-1]))
    # What follows a person's name is a rank or "Jr.". What follows a place's tells it from others.
    return Filler(name, name_key(name.partition(",")[0]), "name", "person")


class Fillers:
    """Each phrase is made one node of the tree, so that a token stands for each filler."""

    def __init__(self, sentence: Sentence, tokens: list[Token], context: Context) -> None:
        self._sentence, self._tokens, self._context = sentence, tokens, context
        self._page: Page = sentence.page
        self._subject = page_subject(self._page.title, self._page.stand_ins)
        self._defined = dict(abbreviations(sentence.text)) if "(" in sentence.text else {}
        self.inner: dict[Token, Filler] = {}
        """The modifiers that have been asked for."""
        self._narrower: dict[Token, tuple[Filler, Filler]] = {}
        limit_depth(tokens)
        self.phrases = find_phrases(sentence.text, tokens)
        repair(tokens, self.phrases)
        limit_depth(tokens)
        self._by_start = {
            filler.span[0]: filler
            for token, filler in self.phrases.items()
            if not ends_argument(max([token, *token.all_children("flat")], key=place_of), tokens)
        }
        # From the right, as a term may take in the whole of the next.
        for token in sorted(self.phrases, key=place_of, reverse=True):
            self._settle(token)
        self._find_pronouns()

    def __call__(self, token: Token) -> Filler | None:
        return self.phrases.get(token) or self.inner.get(token)

    def beside(self, token: Token, other: Token) -> Filler:
        """The token's filler, without a part in which the other stands."""
        filler = self.phrases.get(token) or self.inner[token]
        for narrower in self._narrower.get(token, ()):
            if filler.span[0] <= other.start < filler.span[1]:
                filler = narrower
        return filler

    def in_full(self, token: Token, other: Token) -> Filler:
        """As `beside`, with an abbreviation that the rest of the document defines spelled out."""
        filler = self.beside(token, other)
        return _expanded(filler, self._context.abbreviations()) if _is_short(filler) else filler

    def is_name(self, token: Token) -> bool:
        return token in self.phrases and self.phrases[token].kind == "name"

    def topic(self) -> Filler | None:
        """The subject of the main clause, if it is one name."""
        root = next(
            (t for t in self._tokens if t.head is t and t.child("nsubj", "nsubjpass")), None
        )
        subject = root.child("nsubj", "nsubjpass") if root else None
        if subject is None or subject.child("conj"):
            return None
        named = filter(self.is_name, (subject, *subject.all_children("appos")))
        found = next(map(self, named), None)
        if found is None or found.type != "organization" or shows_type(found):
            return found
        # The parser may be wrong, so a pronoun that has no other name to mean will tell.
        people = (other for other in self.phrases.values() if other is not found)
        return found if any(fits(p, "he") for p in people) else structs.replace(found, type="name")

    def modifier(self, noun: Token) -> Token | None:
        """The nouns inside a term, as a term of their own: "COX-2" in "COX-2 inhibitor"."""
        inner = [token for token in noun.all_children("flat") if token.i < noun.i]
        if not inner or self.is_name(noun) or inner[-1].tag in ("JJ", "VBG"):
            return None
        while inner[0].tag in ("JJ", "VBG") and inner[0].parsed[1] not in inner:
            del inner[0]
        while len(inner) > 1 and inner[-1].lower in _PRODUCTS and not inner[-2].word.islower():
            del inner[-1]
        span = inner[0].start, inner[-1].end
        self.inner[inner[-1]] = self._spelled_out(filler_at(self._sentence.text, span, "term"))
        return inner[-1]

    def _settle(self, token: Token) -> None:
        """Give a phrase its fullest name and its surest type."""
        filler = self.phrases[token]
        ticker = token.i > 1 and self._tokens[token.i - 1].word == "<" and filler.text.isupper()
        if ticker or (token.parsed[0] == "aside" and self._is_defined_here(filler)):
            del self.phrases[token]
        elif filler.kind == "name":
            self.phrases[token] = self._spelled_out(self._named(token, filler))
        elif filler.kind == "term":
            whole = self._anaphor(token, filler) or self._widened(token, filler)
            self.phrases[token] = self._spelled_out(whole)

    def _is_defined_here(self, filler: Filler) -> bool:
        return filler.text in self._defined or filler.text in self._defined.values()

    def _spelled_out(self, filler: Filler) -> Filler:
        text = filler.text
        for short, long in self._defined.items():
            if text.endswith(long):
                return structs.replace(filler, short=short)
        return _expanded(filler, self._defined)

    def _named(self, token: Token, filler: Filler) -> Filler:
        """On a page about a person, a variant of their name is that person."""
        if (subject := self._subject) and (filler.type != "organization" or not shows_type(filler)):
            opens_page = not self._sentence.position and not filler.span[0]
            shares = not {*filler.key.split()}.isdisjoint(subject.key.split())
            variant = same_name(filler.key, subject.key) or (opens_page and shares)
            if subject.type == "person" and variant:
                return structs.replace(subject, span=filler.span)
            if filler.key == subject.key and subject.type != "name":
                return structs.replace(filler, type=subject.type)
        type = type_in_context(token, filler, self.phrases)
        return filler if type == filler.type else structs.replace(filler, type=type)

    def _anaphor(self, noun: Token, filler: Filler) -> Filler | None:
        """What "the company" stands for, where the page or the sentence before says."""
        article = noun.child("det")
        if not article or article.lower != "the" or noun.child("prep", "flat", "appos", "compound"):
            return None
        found = self._subject if noun.lower in self._page.stand_ins else None
        if noun.dep in ("nsubj", "nsubjpass") and noun.lower in ANAPHORS and not found:
            topic = self._context.topic()
            if topic and topic.type in ("organization", "name"):
                found = structs.replace(topic, type="organization")
        return found and structs.replace(found, span=filler.span)

    def _widened(self, noun: Token, term: Filler) -> Filler:
        text, tokens = self._sentence.text, self._tokens
        end = complement_end(noun, tokens, self._by_start) or term.span[1]
        start = min(
            classified_start(noun, term, self.phrases, tokens),
            argument_start(noun, term, self.phrases),
            defined_start(term, text, self._defined.values()),
        )
        if (start, end) == term.span:
            return term
        self._narrower[noun] = filler_at(text, (term.span[0], end), "term", term.type), term
        wide = self._by_start[start] = filler_at(text, (start, end), "term", term.type)
        return wide

    def _find_pronouns(self) -> None:
        for token in self._tokens:
            pronoun = token.lower in GENDERS and token.tag.startswith("PRP") and token.dep != "flat"
            if pronoun and (found := antecedent(token, self.phrases, self._outside)):
                self.phrases[token] = structs.replace(found, span=(token.start, token.end))

    def _outside(self, gender: str) -> Filler | None:
        if self._subject and gender in self._page.stand_ins:
            return self._subject
        topic = self._context.topic()
        return as_meant(topic, gender) if topic and fits(topic, gender) else None


def _is_short(filler: Filler) -> bool:
    return " " not in filler.text and filler.text[1:] != filler.text[1:].lower()


def _expanded(filler: Filler, defined: Mapping[str, str]) -> Filler:
    if not (full := defined.get(filler.text)):
        return filler
    kind: Kind = "name" if " " in full and full.split()[-1].istitle() else "term"
    type = filler.type if kind == filler.kind else kind
    return structs.replace(filler_of(full, kind, filler.span, type), short=filler.text)
