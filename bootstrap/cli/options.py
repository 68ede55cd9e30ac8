"""Options and output that the commands share."""

import sys
from collections.abc import Callable, Container, Iterable
from functools import reduce
from pathlib import Path
from typing import Any, TypeVar

import click

from bootstrap.errors import AnchorlineError
from bootstrap.exports import FORMATS, format_named, render
from bootstrap.exports.files import replace_file

Command = TypeVar("Command", bound=Callable[..., Any])

format_option = click.option(
    "--format",
    "format_name",
    type=click.Choice(FORMATS, case_sensitive=False),
    help="Default: table on a terminal, otherwise jsonl.",
)
modality_option = click.option(
    "--modality", default="asserted", help="Also give these: planned, negated."
)
min_score_option = click.option(
    "--min-score", type=click.FloatRange(0, 1), default=0.0, help="Leave out lower ones."
)

FACT_FORMATS = (*FORMATS, "parquet", "graphml")
SERVICE_SETTINGS = ("workers", "redis_url", "parser_model", "verifier")
RUN_SETTINGS = ("convergence", "max_rounds", "max_sentences", "max_queries", "max_pages")
WEB_SETTINGS = ("contact", "allow_private_hosts")


def setting_options(*names: str, remote: bool = True) -> Callable[[Command], Command]:
    """Flags for `home`, for `url` if `remote`, and for each setting named, as `**settings`."""

    def decorate(command: Command) -> Command:
        for name in reversed(("home", *["url"] * remote, *names)):
            flag = f"--{name.replace('_', '-')}"
            switch: dict[str, Any] = {"is_flag": True} if name == "allow_private_hosts" else {}
            text = f"Overrides ANCHORLINE_{name.upper()}."
            command = click.option(flag, default=None, help=text, **switch)(command)
        return command

    return decorate


def _stacked(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    return lambda command: reduce(lambda inner, option: option(inner), reversed(options), command)


def slot_options(command: Command) -> Command:
    types, terms = "Only these types, such as person,organization.", "Only the terms of this file."
    flags = [
        click.option(f"--{slot}-type", metavar="T", multiple=True, help=types) for slot in "xy"
    ]
    flags += [click.option(f"--{slot}-terms", metavar="FILE", help=terms) for slot in "xy"]
    return _stacked(*flags)(command)


def fact_options(command: Command) -> Command:
    aliases = "A table whose first column is the name to use."
    option = click.option("--aliases", metavar="FILE", help=aliases)
    return _stacked(option, min_score_option, modality_option)(command)


def output_options(*formats: str) -> Callable[[Command], Command]:
    file = click.Path(dir_okay=False, path_type=Path)
    return _stacked(
        click.option("-o", "--output", type=file, help="A file."),
        click.option(
            "--format",
            "format_name",
            type=click.Choice(formats, case_sensitive=False),
            help="Default: the file's suffix, table on a terminal, otherwise jsonl.",
        ),
    )


def emit(
    records: Iterable[Any],
    format_name: str | None,
    output: Path | None = None,
    record_type: type | None = None,
) -> None:
    """Write records to standard output, or replace a file once all of them are written.

    With `record_type`, a table of no records still has its columns.
    """
    name = chosen_format(format_name, output)
    chunks = (
        render(name, records, record_type) if record_type else format_named(name).write(records)
    )
    send(chunks, output)


def chosen_format(name: str | None, output: Path | None, known: Container[str] = FORMATS) -> str:
    """The flag, or else the file's suffix, or else what suits standard output."""
    if output is None:
        if name == "parquet" and sys.stdout.isatty():
            raise AnchorlineError("Parquet is not text, so a terminal cannot show it. Add -o FILE.")
        return name or ("table" if sys.stdout.isatty() else "jsonl")
    suffix = output.suffix[1:].lower()
    return name or (suffix if suffix in known else "jsonl")


def send(chunks: Iterable[bytes], output: Path | None) -> None:
    if output is None:
        sys.stdout.buffer.writelines(chunks)
        sys.stdout.buffer.flush()
    else:
        replace_file(output, chunks)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def say(text: str) -> None:
    """Progress and remarks go to standard error."""
    click.echo("".join(c if c.isprintable() else " " for c in text), err=True)
