"""The query that finds every sentence in which a template could stand."""

from bootstrap.backends.base import Clause, Query
from bootstrap.language.frames import POS, Frame, read_frame
from bootstrap.language.names import words_of
from bootstrap.language.words import forms

# These roles can show as word order or as a possessive, with no word of their own.
_WORDLESS = frozenset({"subj", "obj", "be", "of", "by"})


def spellings(frame: Frame) -> tuple[str, ...]:
    return forms(frame.lemma, POS[frame.category])


def template_query(pattern: str) -> Query:
    frame = read_frame(pattern)
    if frame is None:
        return Query.of(" ".join(words_of(pattern)[1:-1]))
    clauses = []
    for part in frame.frames():
        clauses.append(Clause(spellings(part)))
        others = [word for word in part.head.split() if word != part.lemma]
        others += [role for role, _ in part.roles if role not in _WORDLESS]
        clauses += [Clause((word,)) for word in others]
    return Query(tuple(dict.fromkeys(clauses)))


def usage_query(pattern: str) -> Query:
    """A quicker query, to tell common templates from rare ones: 'took over', or 'takeover'."""
    frame = read_frame(pattern)
    if frame is None:
        return template_query(pattern)
    main = frame.frames()[-1]
    after = [role for role, _ in main.roles if role not in _WORDLESS and main.category != "N"]
    return Query((Clause(tuple(" ".join([form, *after[:1]]) for form in spellings(main))),))
