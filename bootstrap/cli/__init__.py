"""The `anchorline` command. Each module of `commands` is the command of that name."""

import pkgutil
from importlib import import_module
from typing import Any, cast

import click

from bootstrap.cli import commands
from bootstrap.errors import AnchorlineError


class _Mistake(click.ClickException):
    exit_code = 2


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [module.name for module in pkgutil.iter_modules(commands.__path__)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        module = import_module(f"{commands.__name__}.{cmd_name}")
        return cast(click.Command, getattr(module, cmd_name))

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except AnchorlineError as error:
            raise _Mistake(str(error)) from error
        except BrokenPipeError:
            raise
        except OSError as error:
            raise _Mistake(
                f"{error}. Check the path, its permissions and the free space."
            ) from error


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="anchorline")
def main() -> None:
    """Learn the ways in which text says a thing. Try `anchorline demo`."""
