"""What the rows of the benchmark share: the corpus, its index, its runs and the stock baseline."""

import json
import random
import shutil
from functools import cached_property

from benchmarks.corpus import count_words, documents
from benchmarks.learned import run_name
from benchmarks.speed.measure import anchorline, on_one_thread
from bootstrap import runs

STOCK_SAMPLES, STOCK_PARAGRAPHS = 8, 300


class Bench:
    def __init__(self, shared, folder, peers, home):
        self.shared, self.folder, self.peers = shared, folder, peers
        self.corpus = sorted((shared / "corpus").glob("*.jsonl.zst"))
        self.reuters = shared / "corpus/reuters-0.jsonl.zst"
        self._home = home or folder / "main"

    @cached_property
    def indexing(self):
        shutil.rmtree(self._home / "sources" / "wiki", ignore_errors=True)
        return anchorline(self._home, "index", "wiki", *self.corpus)

    @property
    def home(self):
        """It has the corpus, as the source `wiki`."""
        assert (self._home / "sources" / "wiki").exists() or self.indexing
        return self._home

    def empty_caches(self):
        shutil.rmtree(self.home / "cache", ignore_errors=True)

    def first(self, *arguments):
        """A command that has empty caches, and starts its own Redis, workers and models."""
        self.empty_caches()
        return anchorline(self.home, *arguments)

    def learned(self, seed):
        """The name of the seed's run on the corpus, which is learned if need be."""
        name = run_name(seed, "wiki")
        if all(run.name != name for run in runs(home=self.home)):
            anchorline(self.home, "learn", seed, "--source", "wiki", "--name", name)
        return name


class Stock:
    """Stock spaCy's CPU time for some files, scaled up by words from samples of paragraphs.

    The samples are read between our own commands, so a machine whose speed drifts favours neither.
    """

    def __init__(self, files, folder):
        texts = (document["text"] for document in documents(files))
        paragraphs = [line for text in texts for line in text.split("\n") if line.strip()]
        self._waiting = random.Random(0).sample(paragraphs, STOCK_SAMPLES * STOCK_PARAGRAPHS)
        self._path, self._total = folder / "paragraphs.json", count_words(files)
        self._words = self._seconds = 0

    def read_sample(self, *patterns):
        """Its time, scaled up. `patterns` is a file for a `DependencyMatcher`, if there is one."""
        sample, self._waiting = self._waiting[:STOCK_PARAGRAPHS], self._waiting[STOCK_PARAGRAPHS:]
        self._path.write_text(json.dumps(sample))
        seconds = on_one_thread("stock", self._path, *patterns)
        words = sum(len(paragraph.split()) for paragraph in sample)
        self._seconds, self._words = self._seconds + seconds, self._words + words
        return seconds * self._total / words

    @property
    def seconds(self):
        return self._seconds * self._total / self._words
