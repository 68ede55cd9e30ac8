"""The parser and the verifier beside their stock set-ups. Each function prints one JSON value.

The two sides take turns on parts of the input, so a machine whose speed drifts favours neither.
"""

import gc
import json
import random
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from functools import partial
from itertools import islice
from pathlib import Path

from more_itertools import batched

from benchmarks.corpus import documents
from benchmarks.every_pair import entailed, passed, scorer, table_f1, typed_pairs
from bootstrap import runs
from bootstrap.documents.records import Document, Sentence
from bootstrap.documents.sentences import split
from bootstrap.hosting import provision
from bootstrap.kinds.relations.rules import relation_of
from bootstrap.language.matching import Relation
from bootstrap.language.reading import Reading
from bootstrap.language.signature import Signature, SlotTypes
from bootstrap.processes import OBJECTS_PER_COLLECTION
from bootstrap.settings import DEFAULT_PARSER, DEFAULT_VERIFIER, load_settings
from bootstrap.store.runs import Store
from workers.models.parser import Parser
from workers.models.verifier import Verifier

SENTENCES, SENTENCES_PER_TURN = 4_000, 400
# Sentences in which pairs are counted, and pairs on which the verifier is timed.
COUNTED, TIMED = 4_000, 96
STOCK_BATCH = 32


class Clock(Counter):
    def run(self, side, function, *arguments):
        start = time.process_time()
        result = function(*arguments)
        self[side] += time.process_time() - start
        return result


def _stock_model(**options):
    import spacy

    return spacy.load(provision.parser_model(DEFAULT_PARSER), **options)


def stock(path, patterns=None):
    """CPU seconds for a JSON list of paragraphs, and for a matcher if it has `patterns`."""
    from spacy.matcher import DependencyMatcher

    nlp, clock = _stock_model(), Clock()
    docs = clock.run("stock", list, nlp.pipe(json.loads(Path(path).read_text())))
    if patterns:
        matcher = DependencyMatcher(nlp.vocab)
        for template, each in json.loads(Path(patterns).read_text()).items():
            matcher.add(template, each)
        clock.run("stock", list, map(matcher, docs))
    return clock["stock"]


def tag_entities(path, output):
    """CPU seconds for a JSON list of sentences, which are written as the peers read them."""
    nlp, clock = _stock_model(enable=["ner"]), Clock()
    docs = clock.run("stock", list, nlp.pipe(json.loads(Path(path).read_text())))
    Path(output).write_text("".join(f"{_tagged(doc)}\n" for doc in docs if len(doc.ents) > 1))
    return clock["stock"]


def _tagged(doc):
    text = doc.text.replace("<", " ").replace(">", " ")
    for entity in reversed(doc.ents):
        if (label := entity.label_) == "ORG":
            start, end = entity.start_char, entity.end_char
            text = f"{text[:start]}<{label}>{text[start:end]}</{label}>{text[end:]}"
    return text


def parsing(path):
    """Both sides only tag and parse."""
    pages = (split(Document("", row["title"], row["text"])) for row in documents([path]))
    every = (Sentence(0, text, 0, page.page) for page in pages for text in page.sentences[:10])
    # The stock model comes first, since loading ours changes Thinc's default operations.
    nlp = _stock_model(enable=["tok2vec", "tagger", "parser"])
    parse = partial(_parser().parse_afresh, entities=False)
    parse(["It is loaded."])
    clock, counts = Clock(), Counter()
    for sentences in batched(islice(every, SENTENCES), SENTENCES_PER_TURN):
        docs = clock.run("stock", list, nlp.pipe(sentence.text for sentence in sentences))
        parses = clock.run("ours", parse, [sentence.text for sentence in sentences])
        for doc, reading in zip(docs, map(Reading, sentences, parses), strict=True):
            theirs = {(token.idx, token.head.idx, token.dep_) for token in doc}
            ours = {(token.start, token.head.start, token.dep) for token in reading.tokens}
            counts.update(words=len(doc.text.split()), tokens=len(doc), same=len(theirs & ours))
    rates = {side: counts["words"] / seconds for side, seconds in clock.items()}
    return rates | {"same": counts["same"] / counts["tokens"]}


def verifying(gold):
    """Each person and organization of CoNLL04, with the question whether they work for it."""
    signature = Signature(SlotTypes(("person",)), SlotTypes(("organization",)))
    pairs = _labelled_pairs(gold, Relation(signature, ("X worked for Y",)))
    clock, verdicts = _side_by_side([prompt for _, prompt in pairs])
    rates = {side: len(pairs) / seconds for side, seconds in clock.items()}

    def f1(side):
        found = [
            {"set": "conll04", "relation": "work_for"} | p for p in passed(pairs, verdicts[side])
        ]
        return scorer(Path(gold)).score(found, Path(gold))["conll04", "work_for"][2]

    return rates | {"f1": [f1("ours"), f1("stock")]}


def every_pair(home, run, path, gold, name):
    """The verifier's CPU seconds for all pairs in a file, and its F1 on the labelled sentences."""
    with closing(Store(load_settings(home=home))) as store:
        relation = relation_of(store.track(runs(run, home=home)[0].id, 0).state, [])
    pages = (split(Document("", row["title"], row["text"])) for row in documents([path]))
    sentences, chance = [text for page in pages for text in page.sentences], random.Random(0)
    counted = list(typed_pairs(chance.sample(sentences, COUNTED), _parser(), relation))
    count = len(counted) * len(sentences) / COUNTED
    clock, _ = _side_by_side([prompt for _, prompt in chance.sample(counted, TIMED)])
    pairs = _labelled_pairs(gold, relation)
    verdicts = entailed(Verifier(DEFAULT_VERIFIER, FOLDER), [prompt for _, prompt in pairs])
    seconds = {side: taken * count / TIMED for side, taken in clock.items()}
    return seconds | {"pairs": count, "f1": table_f1(passed(pairs, verdicts), Path(gold), name)}


def _labelled_pairs(gold, relation):
    texts = [row["text"] for row in scorer(Path(gold)).sentences(Path(gold), "conll04")]
    return list(typed_pairs(texts, _parser(), relation))


def _side_by_side(prompts):
    """The time and the verdicts of our verifier, and of its model in float32.

    Both get the prompts in the order of their length, so that little is spent on padding.
    """
    import torch
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(DEFAULT_VERIFIER)
    model = AutoModelForSequenceClassification.from_pretrained(DEFAULT_VERIFIER, dtype="float32")
    verifier = Verifier(DEFAULT_VERIFIER, FOLDER)
    verifier.judge([("X won Y", "X played Y")])

    @torch.inference_mode()
    def classify(batch):
        inputs = tokenizer(*map(list, zip(*batch, strict=True)), padding=True, return_tensors="pt")
        return model(**inputs).logits.softmax(1)[:, 0].logit().tolist()

    sides = {"stock": classify, "ours": lambda b: [v.entails for v in verifier.judge_afresh(b)]}
    clock, said = Clock(), {side: {} for side in sides}
    ordered = sorted(prompts, key=lambda prompt: len(tokenizer(*prompt).input_ids))
    # A small sample has few prompts of any one length, so its batches are smaller.
    for batch in batched(ordered, min(STOCK_BATCH, len(ordered) // 12)):
        for side, judge in sides.items():
            said[side].update(zip(batch, clock.run(side, judge, batch), strict=True))
    return clock, {side: [said[side][prompt] for prompt in prompts] for side in sides}


def _parser():
    return Parser(provision.parser_model(DEFAULT_PARSER), FOLDER)


if __name__ == "__main__":
    gc.set_threshold(OBJECTS_PER_COLLECTION)
    with tempfile.TemporaryDirectory() as scratch:
        FOLDER = Path(scratch)
        print(json.dumps(globals()[sys.argv[1]](*sys.argv[2:])))
