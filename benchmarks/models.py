"""The parser and the verifier beside their stock set-ups, in one process, for `speed.py`."""

import csv
import json
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path

import spacy

from benchmarks.speed import documents
from bootstrap.documents.records import Document, Sentence
from bootstrap.documents.sentences import split
from bootstrap.engine import provision
from bootstrap.language.parser import Parser
from bootstrap.language.reading import Reading
from bootstrap.language.verifier import Verifier
from bootstrap.learning.entailment import as_sentence
from bootstrap.settings import DEFAULT_PARSER, DEFAULT_VERIFIER

SENTENCES = 3_000
CANDIDATES = 100


def timed(function):
    start = time.process_time()
    result = function()
    return result, time.process_time() - start


def stock(path):
    """Words a CPU second."""
    nlp = spacy.load(provision.parser_model(DEFAULT_PARSER))
    texts = json.loads(Path(path).read_text())
    paragraphs = [paragraph for text in texts for paragraph in text.split("\n")]
    _, seconds = timed(lambda: sum(1 for _ in nlp.pipe(paragraphs)))
    return sum(len(text.split()) for text in texts) / seconds


def parsing(path, folder):
    rows = map(json.loads, documents([path]))
    pages = (split(Document("", row["title"], row["text"])) for row in rows)
    every = (Sentence(0, text, 0, page.page) for page in pages for text in page.sentences[:10])
    sentences = list(islice(every, SENTENCES))
    texts = [sentence.text for sentence in sentences]
    model = provision.parser_model(DEFAULT_PARSER)
    nlp = spacy.load(model)
    docs, stock_seconds = timed(lambda: list(nlp.pipe(texts)))
    parser = Parser(model, folder)
    _read(parser, sentences[:5])
    readings, seconds = timed(lambda: _read(parser, sentences))
    theirs = {(i, t.idx, t.head.idx, t.dep_) for i, doc in enumerate(docs) for t in doc}
    ours = {(i, t.start, t.head.start, t.dep) for i, r in enumerate(readings) for t in r.tokens}
    words = sum(len(text.split()) for text in texts)
    same = len(theirs & ours) / len(theirs)
    return {"stock": words / stock_seconds, "ours": words / seconds, "same": same}


def _read(parser, sentences):
    """As a run does: parse, cache, lemmatise, and extract the templates of one predicate."""
    parses = parser.parse([sentence.text for sentence in sentences])
    readings = list(map(Reading, sentences, parses))
    for reading in readings:
        reading.around(next((token.lemma for token in reading.tokens if token.dep == "ROOT"), ""))
    return readings


def verifying(folder):
    import torch
    from transformers import pipeline

    with Path(__file__).with_name("labels").joinpath("templates.tsv").open(newline="") as file:
        texts = [
            row["template"] for row in islice(csv.DictReader(file, delimiter="\t"), CANDIDATES)
        ]
    pairs = [(as_sentence(text), "X acquired Y.") for text in dict.fromkeys(texts)]
    pairs += [(hypothesis, premise) for premise, hypothesis in pairs]
    classify = pipeline("text-classification", DEFAULT_VERIFIER, dtype=torch.float32, top_k=None)
    inputs = [{"text": premise, "text_pair": hypothesis} for premise, hypothesis in pairs]
    rows, stock_seconds = timed(lambda: classify(inputs))
    verifier = Verifier(DEFAULT_VERIFIER, folder)
    verifier.judge([("X won Y.", "X played Y.")])
    verdicts, seconds = timed(lambda: verifier.judge(pairs))
    theirs = [any(r["label"] == "entailment" and r["score"] > 0.5 for r in row) for row in rows]
    same = sum(
        (verdict.entails > 0) == other for verdict, other in zip(verdicts, theirs, strict=True)
    )
    count = len(pairs)
    return {"stock": count / stock_seconds, "ours": count / seconds, "same": same / count}


if __name__ == "__main__":
    part, *arguments = sys.argv[1:]
    with tempfile.TemporaryDirectory() as scratch:
        parts = {"parsing": parsing, "verifying": verifying}
        result = parts[part](*arguments, Path(scratch)) if part in parts else stock(*arguments)
    print(json.dumps(result))
