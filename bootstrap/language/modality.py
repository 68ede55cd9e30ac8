"""Whether a sentence asserts, plans or denies what a word says. Syntax alone decides.

The word lists are closed classes of English grammar (Karttunen's implicatives and their kin).
"""

from bootstrap.language.parse import Token
from bootstrap.records import Modality

# "Managed to buy" entails buying, and "failed to buy" entails not buying.
_IMPLIES = frozenset(
    "able begin cease come continue end finish first go happen help keep last manage only proceed "
    "resume start stop succeed use".split()
)
_DENIES = frozenset(
    "avoid ban bar decline deny fail failure forbid forget neglect prevent refusal refuse "
    "unable".split()
)
_DOUBTS = frozenset(
    "accuse allege ask believe claim consider demand discuss expect fear hope imagine interested "
    "plan possible predict propose recommend request rumor rumour seek speculate speculation "
    "suggest suspect talk think urge want wish wonder".split()
)
_UNREAL = frozenset(
    "alleged allegedly almost attempted nearly pending perhaps planned possible possibly potential "
    "proposed prospective reportedly rumored rumoured supposedly".split()
)
_UNDONE = frozenset({"abandoned", "aborted", "failed", "neither", "no", "unsuccessful"})
_CONDITIONS = frozenset({"if", "unless", "whether"})
# "After buying Y" and "for buying Y" take the purchase as given.
_FACTUAL = frozenset({"after", "before", "by", "despite", "for", "in", "since", "upon", "with"})
STRENGTH: tuple[Modality, ...] = ("asserted", "planned", "negated")


def weakest(*modalities: Modality) -> Modality:
    return max(modalities, key=STRENGTH.index)


def modality(token: Token) -> Modality:
    root = token.ancestors()[-1] if token.head is not token else token
    asked = any(child.word == "?" for child in root.children)
    return weakest(_own(token), _inherited(token), "planned" if asked else "asserted")


def _own(token: Token) -> Modality:
    found: Modality = "asserted"
    for child in token.children:
        if _negates(child):
            return "negated"
        modal = child.tag == "MD" and child.lower != "can"
        if modal or child.lower in _UNREAL or child.lower in _CONDITIONS:
            found = "planned"
    return found


def _negates(token: Token) -> bool:
    if token.dep == "neg":
        return not any(word.lower == "only" for word in (*token.head.children, *token.children))
    if token.dep in ("nsubj", "nsubjpass", "dobj"):
        return any(child.lower in ("neither", "no") for child in token.children)
    return token.lower in _UNDONE and token.dep in ("amod", "det", "preconj")


def _inherited(token: Token) -> Modality:
    head = token.head
    if head is token:
        return "asserted"
    if not token.is_verb:
        return _from_clause(token)
    if token.dep == "conj":
        alone = token.child("nsubj", "nsubjpass", "aux") or token.tag in ("VBD", "VBZ")
        return _inherited(head) if alone else modality(head)
    if token.dep == "pcomp":
        factual = head.lower in _FACTUAL and head.head.lemma not in _DOUBTS
        if head.lower == "without":
            return "negated"
        return "asserted" if factual else _as_complement(head.head)
    if token.dep == "xcomp" or any(child.tag == "TO" for child in token.all_children("aux")):
        return _as_complement(head.child("acomp") or head)
    if token.dep == "ccomp" or (token.dep == "acl" and token.child("mark")):
        return _as_report(head)
    return "asserted"


def _from_clause(noun: Token) -> Modality:
    """'Will vote on the merger' leaves the merger open. 'Did not mention the merger' does not."""
    if noun.dep == "appos":
        return "asserted"
    verb = next((token for token in noun.ancestors() if token.is_verb), None)
    if verb is None:
        return "asserted"
    if noun.dep in ("attr", "acomp", "oprd"):
        return modality(verb)
    open_question = verb.lemma in _DOUBTS or modality(verb) == "planned"
    return "planned" if open_question else "asserted"


def _as_complement(governor: Token) -> Modality:
    if governor.lemma in _DENIES:
        return "negated" if modality(governor) == "asserted" else "planned"
    going_to = governor.lower == "going"
    return modality(governor) if governor.lemma in _IMPLIES and not going_to else "planned"


def _as_report(governor: Token) -> Modality:
    if governor.lemma in _DENIES:
        return "negated"
    doubted = governor.lemma in _DOUBTS or modality(governor) != "asserted"
    return "planned" if doubted else "asserted"
