"""The baseline for `apply`: the verifier reads every pair of fillers that has the right types."""

import importlib.util
from itertools import permutations

from bootstrap.documents.records import Page, Sentence
from bootstrap.language.patterns.wording import as_sentence, fill
from bootstrap.language.reading import Reading
from bootstrap.scoring.statements import MIN_STATED


def scorer(folder):
    """The gold set's own."""
    spec = importlib.util.spec_from_file_location("score", folder / "score.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def typed_pairs(texts, parser, relation):
    """Each with its prompt. The text from one filler to the other is the premise."""
    for line, (text, parse) in enumerate(zip(texts, parser.parse(texts), strict=True)):
        fillers = Reading(Sentence(0, text, 1, Page(0, "", "")), parse).filler.phrases.values()
        for x, y in permutations(fillers, 2):
            if relation.signature.is_typical(x, y) and x.key != y.key:
                between = text[min(x.span[0], y.span[0]) : max(x.span[1], y.span[1])]
                prompt = as_sentence(between), fill(relation.hypotheses[0], x.text, y.text)
                yield {"line": line, "x": x.text, "y": y.text}, prompt


def passed(pairs, verdicts):
    return [pair for (pair, _), odds in zip(pairs, verdicts, strict=True) if odds >= MIN_STATED]


def entailed(verifier, prompts):
    return [verdict.entails for verdict in verifier.judge(prompts)]


def table_f1(found, gold, relation):
    """Over the distinct pairs of CoNLL04, as a table has one row however often a fact is stated."""
    score = scorer(gold)
    rows = score.sentences(gold, "conll04")
    true = {(x, y) for row in rows for name, x, y in row["facts"] if name == relation and x != y}
    named = ([score.entity_of(f[s], rows[f["line"]]["entities"]) for s in "xy"] for f in found)
    judged = {(x, y) for x, y in named if x and y and x != y}
    return 2 * len(judged & true) / (len(judged) + len(true))
