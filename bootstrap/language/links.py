"""The dependency templates that join two fillers in a sentence.

TEASE takes the smallest tree that joins the anchors, which is often a fragment. We take the
smallest that is a whole statement: one predicate with both slots among its arguments, or with one
slot inside an argument's noun phrase. A noun's modifier gives a second, larger template.
"""

from collections.abc import Callable, Iterator
from itertools import permutations, product

from msgspec import Struct

from bootstrap.language.fillers import Fillers
from bootstrap.language.frames import Category, Frame, Slot, Style
from bootstrap.language.parse import Token
from bootstrap.language.roles import COPULAS, Argument, Roles
from bootstrap.language.words import PARTICLES, PREFIXED, lemmas

Wanted = Callable[[Token], bool]
Role = tuple[str, Slot | Frame]

_NOT_PREDICATES = frozenset({"aux", "auxpass", "amod", "prep"})
# These place an event in time or in an argument. They never join its participants.
_ADJUNCTS = frozenset(
    {"because of", "despite", "during", "like", "since", "such as", "throughout", "until"}
)


class Link(Struct, frozen=True):
    frame: Frame
    x: Token
    y: Token
    words: list[Token]
    """The predicate first, then the template's other words."""


class _Branch(Struct, frozen=True):
    """One way down from a predicate to a slot: directly, or through `noun` and its role `inner`."""

    role: str
    end: Token
    noun: Token | None = None
    inner: str = ""


class Linker:
    def __init__(self, fillers: Fillers) -> None:
        self._fillers = fillers
        self._roles = Roles(fillers)

    def links(self, head: Token, is_x: Wanted, is_y: Wanted) -> Iterator[Link]:
        """The templates with `head` as their predicate."""
        category = self._category(head)
        if category is None or len(arguments := self._roles(head)) < 2:
            return
        branches = [b for b in self._branches(head, arguments) if is_x(b.end) or is_y(b.end)]
        for x, y in permutations(branches, 2):
            if is_x(x.end) and is_y(y.end) and x.end is not y.end and not (x.noun and y.noun):
                yield from self._join(head, category, x, y)

    def _category(self, head: Token) -> Category | None:
        if head.dep in _NOT_PREDICATES or not (head.word.isalpha() or PREFIXED.match(head.word)):
            return None
        if head.is_verb:
            copular = head.lemma in COPULAS and head.child("attr", "acomp")
            return None if copular else "V"
        if head.tag == "JJ":
            return "A"
        office = head.tag == "NNP" and not head.child("compound") and lemmas(head.lower, "NOUN")
        return "N" if head.is_common_noun or (office and head.dep in ("attr", "oprd")) else None

    def _branches(self, head: Token, arguments: list[Argument]) -> Iterator[_Branch]:
        for role, token in arguments:
            if role in _ADJUNCTS:
                continue
            yield _Branch(role, token)
            if role in ("be", "subj", "poss") or not token.is_common_noun:
                continue
            if self._fillers.is_name(token) or not token.word.isalpha():
                continue
            inner = self._roles(token)
            # The parser often hangs "on Y" of "declared war on Y" on the verb.
            if role == "obj" and token.dep == "dobj":
                inner = inner + [(r, t) for r, t in arguments if t.i > token.i and r != "obj"]
            for inner_role, end in dict.fromkeys(inner):
                if inner_role not in ("be", "subj") and inner_role not in _ADJUNCTS:
                    yield _Branch(role, end, token, inner_role)

    def _join(self, head: Token, category: Category, x: _Branch, y: _Branch) -> Iterator[Link]:
        if not self._is_whole(head, category, x, y):
            return
        nouns = [noun for noun in (x.noun, y.noun) if noun]
        for first, second in product(self._readings(x, "X"), self._readings(y, "Y")):
            if category == "V":
                frames = [_verb_frame(head, first, second)]
            else:
                frames = _noun_frames(head, category, [first, second])
            for frame in frames:
                yield Link(
                    frame, x.end, y.end, [head, *nouns, *filter(_is_particle, head.children)]
                )

    def _is_whole(self, head: Token, category: Category, x: _Branch, y: _Branch) -> bool:
        roles = {x.role, y.role}
        nested = x.noun or y.noun
        if len(roles) == 1:
            joint = {"subj", "obj"} if category == "V" else {"of", "between"}
            if nested or not roles <= joint or len(self._roles(head)) > 4:
                return False
            alone = category == "N" or not head.child("dobj", "ccomp", "xcomp", "oprd", "prep")
            pair = {x.end.child("conj"), y.end.child("conj")} - {None}
            return alone and len(pair) == 1 and pair <= {x.end, y.end}
        if category != "V":
            return "be" in roles or (
                category == "N" and not nested and bool(roles & {"poss", "of"})
            )
        if head.child("oprd", "acomp", "ccomp", "xcomp") and "obj" in roles and "subj" in roles:
            return False
        if "obj" in roles:
            return "subj" in roles or not (x if x.role == "obj" else y).noun
        complete = not head.child("oprd", "acomp", "attr", "ccomp")
        objects = any(r == "obj" and token.tag != "CD" for r, token in self._roles(head))
        return "subj" in roles and complete and not objects

    def _readings(self, branch: _Branch, slot: Slot) -> list[Role]:
        if branch.noun is None:
            return [(branch.role, slot)]
        return [(branch.role, f) for f in _noun_frames(branch.noun, "N", [(branch.inner, slot)])]


def _verb_frame(verb: Token, *roles: Role) -> Frame:
    """A particle joins the other role: the parser cannot tell "take over" from "rule over"."""
    head, style = verb.lemma, Style(present=_is_present(verb))
    particle = next(filter(_is_particle, verb.children), None)
    if particle is None or not particle.word.isalpha():
        return Frame(head, "V", roles, style)
    if sum(role == "subj" for role, _ in roles) != 1:
        return Frame(f"{head} {particle.lower}", "V", roles, style)
    names = {"subj": "subj", "obj": particle.lower}
    joined = tuple((names.get(role, f"{particle.lower} {role}"), arg) for role, arg in roles)
    return Frame(head, "V", joined, style)


def _is_particle(token: Token) -> bool:
    stranded = token.dep == "advmod" and token.lower in ("down", "off", "out", "over", "up")
    return token.dep == "prt" or token.lower in PARTICLES or (stranded and not token.children)


def _noun_frames(noun: Token, category: Category, roles: list[Role]) -> list[Frame]:
    """The bare frame, then one grown by the noun's modifier."""
    names = {role for role, _ in roles}
    # "X's sale of Y" is "the sale of Y by X", and "Y's sale to X" is "the sale of Y to X".
    owner = "by" if "of" in names else "of"
    plain = tuple((owner if role == "poss" else role, arg) for role, arg in roles)
    plural = noun.tag == "NNS" and "be" not in names
    style = Style(True, _determiner(noun, plural), plural, "poss" in names)
    heads = [noun.lemma]
    for child in noun.all_children("amod", "compound"):
        if child.i == noun.i - 1 and child.word.isalpha() and child.word.islower():
            heads += [] if child.children else [f"{child.lower} {noun.lemma}"]
    return [Frame(head, category, plain, style) for head in heads]


def _determiner(noun: Token, plural: bool) -> str:
    article = noun.child("det", "poss")
    if article is None:
        implied = noun.dep in ("compound", "conj", "nmod") or (noun.tag == "NNS" and not plural)
        return "the" if implied else ""
    if article.tag == "PRP$":
        return article.lower
    return "a" if article.lower in ("a", "an") and not plural else "the"


def _is_present(verb: Token) -> bool:
    auxiliaries = verb.all_children("aux", "auxpass")
    if any(auxiliary.lemma == "have" for auxiliary in auxiliaries):
        return False
    finite = auxiliaries[0] if auxiliaries else verb
    return finite.tag in ("VBZ", "VBP") or finite.lower == "can"
