"""Learn over HTTP from a real MediaWiki on loopback, then learn again with the wiki stopped.

apt-get install mediawiki php-cli php-sqlite3
python -m benchmarks.mediawiki
"""

import argparse
import os
import re
import secrets
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from xml.sax.saxutils import escape

from bootstrap import learn
from bootstrap.api.learn import Learned
from bootstrap.backends.catalog import open_source
from bootstrap.cli.progress import Narrator
from bootstrap.documents.files import read_file
from bootstrap.documents.locations import Location
from bootstrap.documents.raw import Raw
from bootstrap.settings import load_settings

MEDIAWIKI = Path("/usr/share/mediawiki")

SETTINGS = """
$wgServer = WebRequest::detectServer();
$wgJobRunRate = 0;
$wgCacheDirectory = __DIR__ . '/cache';
$wgMainCacheType = CACHE_NONE;
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    parser.add_argument("--corpus", default="reuters-0.jsonl.zst")
    parser.add_argument("--pages", type=int, default=4000, help="how many to load into the wiki")
    parser.add_argument("--seed", default="acquire,buy")
    parser.add_argument("--keep", type=Path, help="a folder that keeps the wiki between runs")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        wiki = (options.keep or Path(scratch, "wiki")).absolute()
        if not (wiki / "loaded").exists():
            install(wiki)
            load(wiki, options.shared / "corpus" / options.corpus, options.pages)
        with served(wiki) as url:
            settings = {"home": f"{scratch}/home", "mediawiki_url": url, "delay_seconds": 0}
            first = timed_run("With the wiki up", options.seed, settings)
        second = timed_run("With the wiki stopped", options.seed, settings)
    for template in first[:20]:
        print(f"{template.score:.2f}  {template.template:40}  {template.evidence[0].url}")
    print(f"The two runs give the same templates: {first == second}")
    sys.exit(first.run.stop_reason != "converged" or first != second)


def timed_run(label: str, seed: str, settings: dict) -> Learned:
    loaded, began = load_settings(**settings), time.monotonic()
    source = open_source(loaded, "mediawiki")
    learned = learn(seed, source="mediawiki", progress=Narrator(), **settings)
    print(
        f"{label}: {learned.run.stop_reason} after {len(learned.run.rounds)} rounds and "
        f"{time.monotonic() - began:.0f} s, with {len(learned)} templates from "
        f"{source.info().documents} pages."
    )
    return learned


def install(wiki: Path) -> None:
    wiki.mkdir(parents=True, exist_ok=True)
    database = ["--dbtype", "sqlite", "--dbpath", wiki, "--confpath", wiki]
    site = ["--scriptpath", "", "--skins", "Vector", "--pass", secrets.token_hex(), "News", "Admin"]
    maintain(wiki, "install.php", *database, *site)
    with (wiki / "LocalSettings.php").open("a") as file:
        file.write(SETTINGS)


def load(wiki: Path, corpus: Path, count: int) -> None:
    records = read_file(Location(str(corpus.absolute())), None, open)
    pages = islice((record for record in records if isinstance(record, Raw)), count)
    xml = "".join(page_xml(number, page) for number, page in enumerate(pages))
    (wiki / "dump.xml").write_text(f'<mediawiki version="0.11">{xml}</mediawiki>')
    maintain(wiki, "importDump.php", "--no-updates", wiki / "dump.xml")
    maintain(wiki, "rebuildtextindex.php")
    # Without statistics, SQLite runs each search once for every page.
    with closing(sqlite3.connect(wiki / "my_wiki.sqlite")) as database:
        database.executescript("ANALYZE")
    (wiki / "loaded").touch()


def page_xml(number: int, page: Raw) -> str:
    title = " ".join(re.findall(r"\w+", page.title))[:150]
    text = re.sub(r"[\x00-\x09\x0b-\x1f]", " ", str(page.body)).replace("\n", "\n\n")
    return (
        f"<page><title>{title or 'Untitled'} ({number})</title><ns>0</ns><revision>"
        "<timestamp>2020-01-01T00:00:00Z</timestamp><contributor><ip>127.0.0.1</ip></contributor>"
        f"<text>{escape(escape(text))}</text></revision></page>"
    )


def maintain(wiki: Path, script: str, *arguments: object) -> None:
    command = ["php", MEDIAWIKI / "maintenance" / script, *arguments]
    subprocess.run(list(map(str, command)), env=environment(wiki), check=True, stdout=sys.stderr)


def environment(wiki: Path) -> dict[str, str]:
    chosen = {"MW_CONFIG_FILE": str(wiki / "LocalSettings.php")}
    return os.environ | chosen


@contextmanager
def served(wiki: Path) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = ["php", "-d", "opcache.enable_cli=1", "-S", f"127.0.0.1:{port}", "-t", str(MEDIAWIKI)]
    with subprocess.Popen(command, env=environment(wiki), stderr=subprocess.DEVNULL) as server:
        try:
            yield f"http://127.0.0.1:{port}/api.php"
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
