"""Verbs and templates as users type them."""

import re
import unicodedata

from bootstrap.documents.records import Page, Sentence
from bootstrap.errors import AnchorlineError
from bootstrap.language.fillers.names import words_of
from bootstrap.language.patterns.frames import Frame
from bootstrap.language.patterns.surface import GAP
from bootstrap.language.patterns.wording import fill, has_both_slots
from bootstrap.language.reading import Mention, Reading
from bootstrap.language.syntax.parse import Parser
from bootstrap.language.words import PARTICLES, PREPOSITIONS, forms, inflect, lemmas

MAX_PHRASE_CHARACTERS = 100
_PHRASE = re.compile(r"[^\W\d_]+(?:[ '’-][^\W\d_]+)*")
_LONE_SLOT = re.compile(r"\b[xyz]\b")
# Plain names, which the parser is sure to read as names.
_X, _Y, _Z = "Smith", "Jones", "Brown"
_THIRD = re.compile(r"\bZ\b")


def clean_phrase(typed: str) -> str:
    """'To Acquire' and 'acquired' become 'acquire'. A template keeps its words."""
    text = " ".join(unicodedata.normalize("NFC", typed).lower().replace("’", "'").split())
    if len(text) > MAX_PHRASE_CHARACTERS:
        raise AnchorlineError(
            f"{typed[:40]!r}... is over {MAX_PHRASE_CHARACTERS} characters. "
            "Give a verb, or a short template such as 'X is the capital of Y'."
        )
    template = _LONE_SLOT.sub(lambda slot: slot[0].upper(), text)
    if has_both_slots(template) and len(words_of(text)) > 2:
        return template.rstrip(".")
    if not _PHRASE.fullmatch(text) or template != text:
        raise AnchorlineError(
            f"{typed!r} is neither a verb nor a template with one X and one Y. "
            "Write it like 'acquire', 'move to' or 'X is the capital of Y'."
        )
    verb, *rest = text.removeprefix("to ").split()
    bases = lemmas(verb, "VERB") or (verb,)
    base = verb if verb in bases else bases[0]
    if base == "be":
        return " ".join(["X", "is" if verb == "be" else verb, *rest, "Y"])
    if rest and verb != base and (rest[-1] == "by" or verb == "born"):
        return " ".join(["X was", verb, *rest, "Y"])
    return " ".join([base, *rest])


def as_template(phrase: str) -> str:
    """The wording of a clean phrase: 'move to' is 'X moved to Y'."""
    if has_both_slots(phrase):
        return phrase
    verb, *rest = phrase.split()
    return " ".join(
        ["X", inflect(verb, "VBD"), *(["Y", *rest] if _is_idiom(rest) else [*rest, "Y"])]
    )


def _is_idiom(words: list[str]) -> bool:
    """Whether what follows a verb is a whole phrase, which its object precedes: "take to court"."""
    return len(words) == 2 and words[0] in PREPOSITIONS and words[1] not in PREPOSITIONS


def interpreted(phrase: str, parser: Parser) -> tuple[str, str, str]:
    """A clean phrase's pattern, its wording without any Z, and the role of its Z."""
    template, (verb, *rest) = as_template(phrase), phrase.split()
    if verb.islower() and all(word in PREPOSITIONS or word in PARTICLES for word in rest):
        return str(Frame(verb, "V", (("subj", "X"), (" ".join(rest) or "obj", "Y")))), template, ""
    if verb.islower() and _is_idiom(rest):
        return str(Frame(phrase, "V", (("subj", "X"), ("obj", "Y")))), template, ""
    if found := _mention(template, parser):
        third = next((detail.role for detail in found.details if detail.text == _Z), "")
        if third or not _THIRD.search(template):
            return found.pattern, found.wording if third else template, third
    if pattern := _plain_clause(template):
        return pattern, template, ""
    raise AnchorlineError(
        f"Cannot tell how {phrase!r} joins its slots. Write it as a short, plain statement, "
        "such as 'X is the capital of Y' or 'X appointed Y as Z'."
    )


def written_pattern(template: str, parser: Parser) -> str:
    """Empty if nothing short joins its slots."""
    found = _mention(template, parser)
    return found.pattern if found else _plain_clause(template)


def _mention(template: str, parser: Parser) -> Mention | None:
    """The frame that has most of the template's words, or else its surface pattern."""
    text = fill(_THIRD.sub(_Z, template), _X, _Y)
    reading = Reading(Sentence(0, text, 0, Page(0, "", "")), parser.parse([text])[0])
    joins = reading.joins(lambda x: x.text == _X, lambda y: y.text == _Y, paths=None)
    whole = [j for j in joins if j.frame or (GAP not in j.pattern and not _plain_clause(template))]
    best = max(whole, key=lambda join: (bool(join.frame), len(join.pattern)), default=None)
    return reading.mention(best) if best else None


def _plain_clause(template: str) -> str:
    """'X causes Y', in which the tagger, with so little to go on, may take the verb for a noun."""
    first, word, *rest = template.split()
    bases = [base for base in lemmas(word, "VERB") if word in forms(base, "VERB")]
    if first != "X" or rest[-1:] != ["Y"] or not bases or not PREPOSITIONS.issuperset(rest[:-1]):
        return ""
    return str(Frame(bases[0], "V", (("subj", "X"), (" ".join(rest[:-1]) or "obj", "Y"))))
