import ctypes
import os
from pathlib import Path

import pytest

from bootstrap.documents import files
from bootstrap.documents.extraction import parse_in
from bootstrap.documents.locations import Location
from bootstrap.documents.raw import Drop, Raw
from bootstrap.documents.sandbox import Sandbox


@pytest.fixture(autouse=True)
def importable(monkeypatch):
    """The child imports the faulty parsers from this module."""
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))


def faulty_parser(raw):
    if raw.body == "crash":
        ctypes.string_at(0)
    if raw.body == "hang":
        sum(range(10**15))
    if raw.body == "swell":
        bytes(3_000_000_000)
    if raw.body == "panic":
        raise BaseException("panic")
    print("Stray output does no harm.", flush=True)
    return raw.body


def faulty_reader(location, text_field, download, start):
    for number in range(start, 5):
        if number == 1 or (location.name == "hopeless.warc" and number > 1):
            os._exit(1)
        yield number


def test_a_crash_or_a_hang_costs_only_its_own_record():
    batch = [Raw(f"u:{body}", body) for body in ("a", "crash", "b", "hang", "panic", "swell")]
    with Sandbox(cpu_seconds=0.3) as sandbox:
        results = parse_in(sandbox, batch, faulty_parser)
    outcomes = [result.reason if isinstance(result, Drop) else result for result in results]
    assert outcomes == [
        "a",
        "parser_crashed",
        "b",
        "parser_hung",
        "parser_crashed",
        "parser_crashed",
    ]


def test_an_archive_is_read_on_after_its_reader_dies(monkeypatch):
    monkeypatch.setattr(files, "read_file", faulty_reader)
    records = files.read_files([Location("/hopeless.warc"), Location("/a.warc")], None, open)
    outcomes = [record.reason if isinstance(record, Drop) else record for record in records]
    assert outcomes == [0, "parser_crashed", "unreadable", 0, "parser_crashed", 2, 3, 4]


def test_results_that_nobody_took_do_not_reach_the_next_caller():
    with Sandbox() as sandbox:
        sandbox.start(range, 3)
        next(sandbox.results())
        sandbox.start(range, 10, 12)
        assert list(sandbox.results()) == [10, 11]
