"""Time the commands that `benchmarks.speed` does not, each on a small input and a large one.

    python -m benchmarks.commands --index HOME/sources/wiki [readers] [questions]

`benchmarks.dashboard` times the exports, and `benchmarks.pages` a crawl.
"""

import argparse
import csv
import gzip
import html
import json
import tempfile
import time
from itertools import islice, pairwise, product
from pathlib import Path
from typing import NamedTuple

import pyarrow
import pyarrow.parquet
from libzim import writer

import bootstrap
from benchmarks.corpus import documents
from benchmarks.rig import Service
from benchmarks.speed.measure import anchorline, heading, show

STORIES = (10, 5_000)
SEED = "hire,employ"
WIKI, REVIEW = {"source": "wiki"}, "runs/other/review"
VERBS = "pay borrow steal teach plant repair bake lend wash paint climb translate".split()


def page(row):
    paragraphs = "".join(f"<p>{html.escape(line)}</p>" for line in row["text"].split("\n"))
    return f"<!doctype html><title>{html.escape(row['title'])}</title><article>{paragraphs}"


def write_jsonl(rows, path):
    path.write_text("".join(f"{json.dumps(row)}\n" for row in rows))


def write_csv(rows, path):
    with path.open("w", newline="") as file:
        table = csv.DictWriter(file, rows[0])
        table.writeheader()
        table.writerows(rows)


def write_html(rows, path):
    path.mkdir()
    for number, row in enumerate(rows):
        (path / f"{number}.html").write_text(page(row))


def write_archive(rows, path):
    with path.open("wb") as file:
        for row in rows:
            kind, media_type, body = "conversion", "text/plain", row["text"].encode()
            if "warc" in path.name:
                kind, media_type = "response", "application/http; msgtype=response"
                body = f"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n{page(row)}".encode()
            head = (
                f"WARC/1.0\r\nWARC-Type: {kind}\r\nWARC-Target-URI: {row['url']}\r\n"
                f"Content-Type: {media_type}\r\nContent-Length: {len(body)}\r\n\r\n"
            )
            file.write(gzip.compress(head.encode() + body + b"\r\n\r\n", 1))


class Article(writer.Item):
    def __init__(self, number, row):
        super().__init__()
        self.get_path, self.get_title = lambda: str(number), lambda: row["title"]
        self.get_mimetype, self.get_hints = lambda: "text/html", dict
        self.get_contentprovider = lambda: writer.StringProvider(page(row))


def write_zim(rows, path):
    with writer.Creator(path) as creator:
        for number, row in enumerate(rows):
            creator.add_item(Article(number, row))


WRITERS = {
    "jsonl": write_jsonl,
    "csv": write_csv,
    "txt": lambda rows, path: path.write_text("\n\n".join(row["text"] for row in rows)),
    "parquet": lambda rows, path: pyarrow.parquet.write_table(
        pyarrow.Table.from_pylist(rows), path
    ),
    "wet.gz": write_archive,
    "warc.gz": write_archive,
    "zim": write_zim,
    "html": write_html,
}


def readers(stories, folder, _):
    for (suffix, write), count in product(WRITERS.items(), STORIES):
        write(stories[:count], folder / f"{count}.{suffix}")
    heading("`index`, in seconds", *(f"{count:,} stories" for count in STORIES))
    for suffix in WRITERS:
        paths = [folder / f"{count}.{suffix}" for count in STORIES]
        times = [anchorline(folder / "readers", "index", path.name, path) for path in paths]
        show(suffix, *(f"{each.wall:.1f}" for each in times))


class Request(NamedTuple):
    """One piece of work. With no `body`, it is sent over HTTP only by the Python function."""

    label: str
    name: str
    arguments: list
    options: dict = {}  # noqa: RUF012
    body: object = None
    path: str = ""


def extractions(stories, folder):
    few, many, text = folder / "few.txt", folder / "many.jsonl", stories[0]["text"]
    few.write_text(text)
    write_jsonl(stories[: STORIES[-1]], many)
    yield Request("one story", "apply", ["run", few], {}, {"text": text}, "runs/run/apply")
    yield Request(f"{STORIES[-1]:,} stories", "apply", ["run", many])
    for label, name in (("a rare name", "Nokia"), ("a common word", "government")):
        yield Request(label, "ask", ["run"], {"x": name}, {"x": name}, "runs/run/ask")
    for label, where in (("one story", {"text": text}), ("the corpus", WIKI)):
        yield Request(label, "match", ["X sued Y"], where, {"templates": ["X sued Y"]} | where)
    sentences = [line for story in stories[1:] for line in story["text"].split("\n") if line]
    for count in (10, 1_000):
        rows = [{"text": line, "facts": [["Acme", "Jo Park"]]} for line in sentences[:count]]
        write_jsonl(rows, gold := folder / f"gold{count}.jsonl")
        yield Request(f"{count:,} rows", "evaluate", ["run", gold], {}, gold, "runs/run/evaluate")


def comparisons(stories, folder):
    pairs = [*pairwise(VERBS), *pairwise(VERBS[::2]), *pairwise(VERBS[::3]), (VERBS[-1], "read")]
    (listed := folder / "pairs.csv").write_text("".join(f"{x},{y}\n" for x, y in pairs))
    for name in ("entails", "relate"):
        yield Request("one pair", name, ["sue", "accuse"], {}, {"pairs": [["sue", "accuse"]]})
        label = f"{len(pairs)} pairs, with a source"
        yield Request(label, name, [], {"pairs": listed} | WIKI, {"pairs": pairs} | WIKI)
    for label, text in (("a verb", "repair"), ("a template", "X designed Y")):
        yield Request(label, "similar", [text], WIKI, {"template": text} | WIKI)
    for label, where in ((f"{STORIES[-1]:,} stories", {"source": "news"}), ("the corpus", WIKI)):
        yield Request(label, "discover", [], where, where)


def lookups(stories, folder):
    for label, word in (("a rare word", "Nokia"), ("a common word", "government")):
        yield Request(
            label, "search", ["wiki", word], {}, None, f"sources/wiki/search?words={word}"
        )
    yield Request("two runs", "diff", ["run", "other"], {}, None, "runs/run/diff?to=other")
    added = {"add": "X took on Y"}
    yield Request("one template", "review", ["other"], added, {"add": [*added.values()]}, REVIEW)


def questions(stories, folder, index):
    (home := folder / "questions").joinpath("sources").mkdir(parents=True)
    (home / "sources" / "wiki").symlink_to(index.absolute())
    write_jsonl(stories, folder / "news.jsonl")
    bootstrap.index("news", folder / "news.jsonl", home=home)
    heading("In seconds", "First time", "Again: HTTP", "Python", "Command")
    with Service(home, workers=2) as service:
        for name, rounds in (("run", 2), ("other", 1)):
            bootstrap.learn(SEED, source="wiki", name=name, max_rounds=rounds, home=home)
        for group in (extractions, comparisons, lookups):
            for request in group(stories, folder):
                show(f"`{request.name}`, {request.label}", *_times(request, service, home))
        for seed in (["sue"], ["X is the author of Y"]):
            body = {"seeds": [seed], **WIKI}
            times = (seconds(service.client.call, "POST", "/api/preview", body, list) for _ in "12")
            show(f"A preview of `{seed[0]}`", *times, "", "")


def _times(request, service, home):
    _, name, arguments, options, body, path = request
    function, flags = getattr(bootstrap, name), [f"--{k}={v}" for k, v in options.items()]
    first, again = (seconds(function, *arguments, home=home, **options) for _ in range(2))
    sent = iter([body.read_bytes()]) if isinstance(body, Path) else body
    call = service.client.call, "POST" if body else "GET", f"/api/{path or name}", sent, object
    http = seconds(*call) if body or path else ""
    return first, http, again, f"{anchorline(home, name, *arguments, *flags).wall:.2f}"


def seconds(function, *arguments, **options):
    start = time.perf_counter()
    function(*arguments, **options)
    return f"{time.perf_counter() - start:.2f}"


def main():
    parts = {"readers": readers, "questions": questions}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=", ".join(parts))
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    parser.add_argument("--index", type=Path, required=True, help="a source that holds the corpus")
    options = parser.parse_args()
    stories = list(islice(documents([options.shared / "corpus/wikinews-0.jsonl.zst"]), STORIES[-1]))
    with tempfile.TemporaryDirectory() as folder:
        for name in options.parts or parts:
            parts[name](stories, Path(folder), options.index)


if __name__ == "__main__":
    main()
