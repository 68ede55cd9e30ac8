"""Options and output that the commands share."""

import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar

import click

from bootstrap.exports import FORMATS, format_named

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

SERVICE_SETTINGS = ("workers", "redis_url", "parser_model", "verifier")
RUN_SETTINGS = ("convergence", "max_rounds", "max_sentences", "max_queries", "max_pages")
WEB_SETTINGS = ("contact", "allow_private_hosts")


def setting_options(*names: str) -> Callable[[Command], Command]:
    """A flag for `home` and each named setting. The command takes them as `**settings`."""

    def decorate(command: Command) -> Command:
        for name in reversed(("home", *names)):
            flag = f"--{name.replace('_', '-')}"
            switch: dict[str, Any] = {"is_flag": True} if name == "allow_private_hosts" else {}
            text = f"Overrides ANCHORLINE_{name.upper()}."
            command = click.option(flag, default=None, help=text, **switch)(command)
        return command

    return decorate


def emit(records: Iterable[Any], format_name: str | None, output: Path | None = None) -> None:
    """Write records to standard output, or replace a file once all of them are written."""
    if output is None:
        name = format_name or ("table" if sys.stdout.isatty() else "jsonl")
        stream = click.get_binary_stream("stdout")
        stream.writelines(format_named(name).write(records))
        stream.flush()
        return
    suffix = output.suffix[1:].lower()
    writer = format_named(format_name or (suffix if suffix in FORMATS else "jsonl"))
    partial = output.with_name(f".{output.name}.partial")
    try:
        with partial.open("wb") as file:
            file.writelines(writer.write(records))
        partial.replace(output)
    finally:
        partial.unlink(missing_ok=True)


def say(text: str) -> None:
    """Progress and remarks go to standard error."""
    click.echo("".join(c if c.isprintable() else " " for c in text), err=True)
