"""What can fill a slot: names, titles of works, common-noun phrases, dates and amounts."""

import re
from typing import Literal

from msgspec import Struct

from bootstrap.documents.records import Page, Sentence
from bootstrap.documents.subject import NAME_PARTICLES, subject_name
from bootstrap.language.names import LEGAL_FORMS, name_key, same_name, words_of
from bootstrap.language.parse import Token
from bootstrap.language.words import lemmas

FillerKind = Literal["name", "noun", "date", "amount"]

_QUOTED = re.compile(r'["“]([A-Z0-9][^"“”]{1,70}?)[,.]?["”]')
# Newswires put a company's name in angle brackets, or else its ticker after it.
_BRACKETED = re.compile(r"<([A-Z][^<>]*[a-z ][^<>]*)>")
_TICKER = re.compile(r" ?<[A-Z][A-Z\d.]*>")
_CAPITALISED = r"[A-Z][\w.'-]*"
_LEGAL_FORM = rf"(?=[A-Z])(?i:{'|'.join(sorted(LEGAL_FORMS))})\b"
# "Fountain Oil and Gas Inc" is one name, which the parser takes for two.
_FIRM = re.compile(
    rf"\b(?!The )(?:(?!{_LEGAL_FORM}){_CAPITALISED} ){{1,4}}and {_CAPITALISED} {_LEGAL_FORM}"
)
YEAR = re.compile(r"1\d{3}|20\d{2}")
MONTHS = (
    "january february march april may june july august september october november december".split()
)
_CALENDAR = frozenset(
    MONTHS
    + "feb aug sept oct nov dec monday tuesday wednesday thursday friday saturday sunday".split()
)
# Adjectives that count or point, and so are no part of a term.
DETERMINERS = frozenset(
    "additional another certain different few first former further last latter many more most much "
    "new next numerous only other own same second several similar such third various".split()
)
_PRONOUNS = {
    **dict.fromkeys(("he", "him", "his"), "he"),
    **dict.fromkeys(("she", "her"), "she"),
    **dict.fromkeys(("it", "its"), "it"),
}
_SUBJECTS = ("nsubj", "nsubjpass")


class Filler(Struct, frozen=True, array_like=True):
    text: str
    key: str
    """The same for variants of one name or term."""
    kind: FillerKind
    span: tuple[int, int]

    def means(self, key: str) -> bool:
        if self.kind == "name":
            return same_name(self.key, key)
        return self.key == key or (self.kind == "noun" and self.key.endswith(f" {key}"))


def named(sentence: Sentence, span: tuple[int, int]) -> Filler | None:
    """The name in a span. On a page about a person, a variant of their name is that person."""
    text = sentence.text[span[0] : span[1]]
    key = name_key(text)
    if not key or key in LEGAL_FORMS or key in ("jr", "sr"):
        return None
    if sentence.page.stand_ins[:1] in (("he",), ("she",)):
        subject = page_subject(sentence.page, span)
        opens_page = not sentence.position and not span[0]
        if same_name(key, subject.key) or (opens_page and {*key.split()} & {*subject.key.split()}):
            return subject
    return Filler(text, key, "name", span)


def page_subject(page: Page, span: tuple[int, int]) -> Filler:
    name = subject_name(page.title)
    # What follows a person's name is a rank or "Jr.". What follows a place's tells it from others.
    key = name_key(name if page.stand_ins[:1] == ("it",) else name.partition(",")[0])
    return Filler(name, key, "name", span)


class Fillers:
    """The filler that each token of a sentence heads, if any."""

    def __init__(self, sentence: Sentence, tokens: list[Token]) -> None:
        self._sentence, self._tokens = sentence, tokens
        self._text, self._page = sentence.text, sentence.page
        self._known: dict[Token, Filler | None] = {}
        for quote in _QUOTED.finditer(sentence.text):
            self._mark_title(*quote.span(1))
        for firm in _FIRM.finditer(sentence.text) if " and " in sentence.text else ():
            self._mark_title(*firm.span())
        for firm in _BRACKETED.finditer(sentence.text):
            self._mark_title(*firm.span(1))
        for ticker in _TICKER.finditer(sentence.text):
            self._mark_ticker(*ticker.span())

    def __call__(self, token: Token) -> Filler | None:
        if token not in self._known:
            self._known[token] = self._find(token)
        return self._known[token]

    def is_name(self, token: Token) -> bool:
        filler = self(token)
        return filler is not None and filler.kind == "name"

    def see_through_descriptions(self) -> None:
        """Let 'actor' stand for Jo Park in 'Jo Park is an actor born in Leeds'."""
        for noun in self._tokens:
            if noun.dep != "attr" or noun.head.lemma != "be":
                continue
            subject = noun.head.child("nsubj")
            if subject and self.is_name(subject):
                for same in noun.with_conjuncts():
                    if (
                        same.is_common_noun
                        and not same.child("prep")
                        and same.child("acl", "relcl")
                    ):
                        self._known[same] = self(subject)

    def _mark_title(self, start: int, end: int) -> None:
        text = self._text[start:end]
        inside = [token for token in self._tokens if start <= token.start < end]
        if not inside or any(len(word) > 4 and word.islower() for word in text.split()):
            return
        self._known.update(dict.fromkeys(inside))
        root = min(inside, key=lambda token: len(token.ancestors()))
        self._known[root] = Filler(text, name_key(text), "name", (start, end))

    def _mark_ticker(self, start: int, end: int) -> None:
        """The parser often makes a ticker the head of the name before it."""
        last = next((token for token in self._tokens if token.end == start), None)
        name = (self(last) or self._whole_name(last)) if last and last.word[0].isupper() else None
        self._known.update({token: name for token in self._tokens if start <= token.start < end})

    def _find(self, token: Token) -> Filler | None:
        if token.lower in _PRONOUNS and token.tag.startswith("PRP"):
            return self._antecedent(token)
        if token.tag == "CD" or (token.lower in _CALENDAR and token.word.istitle()):
            return self._number(token)
        if token.is_proper_noun and token.word.lower() != token.word:
            return self._name(token)
        # The tagger takes "Leeds" for a plural, though no dictionary has its singular.
        if token.is_common_noun and token.word.istitle() and not lemmas(token.lower, "NOUN"):
            return self._name(token)
        if token.is_common_noun or token.is_proper_noun or token.dep == "csubj":
            return self._noun(token)
        return None

    def _name(self, token: Token) -> Filler | None:
        if token.dep == "compound" and token.head.is_proper_noun and not self._describes(token):
            return None
        return self._whole_name(self._narrowest_place(token))

    def _narrowest_place(self, token: Token) -> Token:
        """In 'in Milwaukee, Wisconsin', the parser may take the state for the head."""
        if token.dep != "pobj" or token.head.lower not in ("at", "in"):
            return token
        before = token.all_children("nmod", "compound")
        places = (t for t in before if t.i < token.i and self._tokens[t.i + 1].word == ",")
        return next((place for place in places if place.is_proper_noun), token)

    def _whole_name(self, token: Token) -> Filler | None:
        first = last = token.i
        while first and self._continues_name(self._tokens[first - 1], token):
            first -= 1
        for child in token.children:
            if child.i == last + 1 and token.lower.strip(".") not in LEGAL_FORMS:
                last = self._name_end(child, last)
        return named(self._sentence, (self._tokens[first].start, self._tokens[last].end))

    def _describes(self, token: Token) -> bool:
        """As 'Acme' does in 'Acme founder Jo Park'."""
        return any(
            t.is_common_noun and t.word.islower() for t in self._tokens[token.i : token.head.i]
        )

    def _continues_name(self, token: Token, head: Token) -> bool:
        if head not in token.ancestors() or token.dep in ("det", "poss", "case", "prep"):
            return False
        joins = token.word in NAME_PARTICLES or token.word in ("-", "&", "upon")
        if joins and token.i:
            return self._continues_name(self._tokens[token.i - 1], head)
        return token.word[0].isupper() and (token.is_proper_noun or token.i > 0)

    def _name_end(self, child: Token, last: int) -> int:
        if child.lower == "of" and (rest := child.child("pobj")) and rest.is_proper_noun:
            tail = self._tokens[child.i + 1 : rest.i + 1]
            return rest.i if all(t.word[0].isupper() or t.lower == "the" for t in tail) else last
        return child.i if child.dep == "nummod" else last

    def _noun(self, token: Token) -> Filler | None:
        if not token.word[0].isalpha() or (token.is_verb and token.children):
            return None
        parts = [token]
        for before in reversed(self._tokens[max(token.i - 2, 0) : token.i]):
            if before.dep not in ("compound", "amod") or before.head not in parts:
                break
            if before.lower in DETERMINERS or before.tag not in ("NN", "NNP", "JJ", "VBG"):
                break
            parts.insert(0, before)
        span = parts[0].start, token.end
        if len(parts) == 1 and token.lower in self._page.stand_ins:
            article = token.child("det")
            if article and article.lower == "the" and not token.child("prep"):
                return page_subject(self._page, span)
        head = token.lemma if token.tag == "NNS" else token.lower
        key = " ".join(words_of(" ".join([*(part.lower for part in parts[:-1]), head])))
        return Filler(self._text[span[0] : span[1]], key, "noun", span)

    def _number(self, token: Token) -> Filler | None:
        if token.dep in ("nummod", "compound", "quantmod"):
            return None
        parts = [token, *token.all_children("nummod", "compound", "quantmod", "nmod")]
        span = min(part.start for part in parts), max(part.end for part in parts)
        text = self._text[span[0] : span[1]]
        year = next((part.word for part in parts if YEAR.fullmatch(part.word)), "")
        if token.lower in _CALENDAR or year == text:
            return Filler(text, year or " ".join(words_of(text)), "date", span)
        if not any(character.isdigit() for character in text):
            return None
        return Filler(text, " ".join(words_of(text)), "amount", span)

    def _antecedent(self, pronoun: Token) -> Filler | None:
        """A subject earlier in the sentence, or else the page's subject."""
        span = pronoun.start, pronoun.end
        gender = _PRONOUNS[pronoun.lower]
        fits_page = gender in self._page.stand_ins
        if gender == "it" and pronoun.dep not in (*_SUBJECTS, "poss"):
            return None
        bound = pronoun.dep == "poss" or (pronoun.dep in _SUBJECTS and gender == "it")
        if bound or (pronoun.dep in _SUBJECTS and not fits_page):
            for clause in pronoun.ancestors():
                subject = clause.child(*_SUBJECTS)
                if subject and subject.i < pronoun.i:
                    if (found := self(subject)) and found.kind == "name":
                        return Filler(found.text, found.key, "name", span)
                    if gender == "it":
                        return None
        return page_subject(self._page, span) if fits_page else None
