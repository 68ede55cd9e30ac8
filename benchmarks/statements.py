"""Precision and recall of `apply` on sentences that people labelled, beside a baseline.

    python -m benchmarks.statements [RELATION...] [--baseline]

The baseline asks the same verifier, in batches, about every pair of fillers of the run's types.
The home folder must hold the sources `wiki` and `medicine`.
"""

import argparse
import json
import tempfile
import time
from pathlib import Path

from benchmarks import fitting
from benchmarks.every_pair import entailed, passed, scorer, typed_pairs
from benchmarks.learned import run_of, state_of
from bootstrap import apply
from bootstrap.hosting import provision
from bootstrap.hosting.client import connect
from bootstrap.settings import load_settings
from workers.models.parser import Parser
from workers.models.verifier import Verifier


def applied(row, texts):
    """Each sentence by itself, so that no fact has the support of another sentence."""
    run = run_of(row["seed"], row["source"])
    for line, text in enumerate(texts):
        for fact in apply(run.id, text=text):
            yield {"line": line, "x": fact.x, "y": fact.y, "score": fact.score}


def every_pair(row, texts, parser, verifier):
    pairs = list(typed_pairs(texts, parser, state_of(row["seed"], row["source"]).relation))
    return passed(pairs, entailed(verifier, [prompt for _, prompt in pairs]))


def calibration(found, score, folder):
    """Over the facts that the labels speak of."""
    rows = {(row["set"], row["relation"]): row for row in score.relations(folder)}
    sentences = {name: score.sentences(folder, name) for name, _ in rows}
    scores, truth = [], []
    for fact in found:
        sentence = sentences[fact["set"]][fact["line"]]
        x, y = (score.entity_of(fact[slot], sentence["entities"]) for slot in "xy")
        if x and y and x != y:
            both = rows[fact["set"], fact["relation"]]["symmetric"] == "1"
            orders = [[fact["relation"], x, y], [fact["relation"], y, x]][: 1 + both]
            scores.append(fact["score"])
            truth.append(any(order in sentence["facts"] for order in orders))
    return fitting.calibration_error(scores, truth)


def report(title, find, rows, score, folder):
    began, found = time.monotonic(), []
    for row in rows:
        texts = [sentence["text"] for sentence in score.sentences(folder, row["set"])]
        found += [{"set": row["set"], "relation": row["relation"]} | f for f in find(row, texts)]
    print(f"\n{title}, in {time.monotonic() - began:.0f} s")
    results = score.score(found, folder)
    score.report({key: results[key] for key in ((row["set"], row["relation"]) for row in rows)})
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("relations", nargs="*")
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    parser.add_argument("--baseline", action="store_true")
    parser.add_argument("--found", type=Path, help="write the facts to this file")
    options, settings = parser.parse_args(), load_settings()
    folder = options.shared / "gold" / "statements"
    score = scorer(folder)
    rows = [
        r for r in score.relations(folder) if r["relation"] in (options.relations or r.values())
    ]
    with connect(settings):
        found = report("apply", applied, rows, score, folder)
    print(f"calibration error of a fact's score {calibration(found, score, folder):.3f}")
    if options.found:
        options.found.write_text("".join(f"{json.dumps(fact)}\n" for fact in found))
    if options.baseline:
        with tempfile.TemporaryDirectory() as cache:
            reader = Parser(provision.parser_model(settings.parser_model), Path(cache))
            verifier = Verifier(settings.verifier, Path(cache))
            report("every pair", lambda *a: every_pair(*a, reader, verifier), rows, score, folder)


if __name__ == "__main__":
    main()
