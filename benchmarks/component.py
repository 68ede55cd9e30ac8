"""Compare the spaCy component with `apply`, and time it against the stock pipeline.

python -m benchmarks.component deals.anchorline stories.jsonl
"""

import asyncio
import json
import time
from pathlib import Path
from typing import Any

import click
import spacy
from msgspec import structs

import bootstrap.pipeline  # noqa: F401
from bootstrap.hosting import provision
from bootstrap.kinds.relations.doubts import Allowance
from bootstrap.kinds.relations.extractor import Extractor
from bootstrap.questions.extraction import sentences_of, typed
from bootstrap.scoring.evaluation import Pair, agree
from bootstrap.settings import load_settings
from workers.jobs import load_handlers
from workers.tools import Tools


class InProcess:
    """Does a worker's jobs here."""

    def __init__(self) -> None:
        self._tools, self._handlers = Tools(load_settings(), None), load_handlers()

    def phase(self, text: str) -> None:
        pass

    async def each(self, job: Any, items: list[Any]) -> list[Any]:
        handler = self._handlers[f"workers.jobs.{job.name}"][1]
        return await handler(self._tools, items) if items else []


def applied(relation: Extractor, texts: list[str]) -> list[set[Pair]]:
    """Each story's facts from `apply`. With no verdict allowed, only templates give any."""
    sure = structs.replace(relation, allowance=Allowance(left=0, per_sentence=0))
    sentences = [s for n, text in enumerate(texts) for s in sentences_of(typed(text, url=str(n)))]
    mentions = asyncio.run(sure.read(sentences, InProcess()))
    pairs: list[set[Pair]] = [set() for _ in texts]
    for mention in mentions:
        pairs[int(mention.evidence.url)] |= {(f.x, f.y) for f in sure.facts([mention])}
    return pairs


def share(these: list[set[Pair]], those: list[set[Pair]]) -> str:
    same = [
        any(all(map(agree, pair, other)) for other in others)
        for pairs, others in zip(these, those, strict=True)
        for pair in pairs
    ]
    return f"{sum(same)} of {len(same)} ({sum(same) / max(len(same), 1):.1%})"


@click.command()
@click.argument("run")
@click.argument("stories", type=click.Path(exists=True, path_type=Path))
def main(run: str, stories: Path) -> None:
    texts = [json.loads(line)["text"] for line in stories.read_bytes().splitlines()]
    nlp = spacy.load(provision.parser_model(load_settings().parser_model))
    component = nlp.create_pipe("anchorline", config={"run": run})
    start = time.process_time()
    docs = list(nlp.pipe(texts, batch_size=32))
    parsed = time.process_time()
    found = [{(r.x_name, r.y_name) for r in component(doc)._.relations} for doc in docs]
    added, stock = time.process_time() - parsed, parsed - start
    click.echo(
        f"{len(texts):,} stories: {stock:.1f} CPU s, and {added:.1f} ({added / stock:.0%}) more"
    )
    expected = applied(component.relations[0], texts)
    click.echo(f"facts of apply's templates that the component gives: {share(expected, found)}")
    click.echo(f"facts of the component that apply's templates give: {share(found, expected)}")


if __name__ == "__main__":
    main()
