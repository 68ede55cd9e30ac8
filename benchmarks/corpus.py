"""Read the files of the shared corpus."""

import json

import zstandard


def lines(paths):
    for path in paths:
        with zstandard.open(path, "rt", encoding="utf-8") as file:
            yield from file


def documents(paths):
    return map(json.loads, lines(paths))


def count_words(paths):
    return sum(len(document["text"].split()) for document in documents(paths))
