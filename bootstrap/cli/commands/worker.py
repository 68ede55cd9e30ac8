import os
from typing import Any

import click

from bootstrap.cli.options import WEB_SETTINGS, setting_options


@click.command()
@setting_options("redis_url", "opensearch_url", "parser_model", "verifier", *WEB_SETTINGS)
def worker(**settings: Any) -> None:
    """Run one worker for the service that uses the same Redis."""
    from bootstrap.runs.processes import python_module
    from bootstrap.settings import load_settings

    command = python_module("workers")
    os.execve(command[0], command, {**os.environ, **load_settings(**settings).environment()})
