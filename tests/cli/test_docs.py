from pathlib import Path

import pytest

import bootstrap
from bootstrap.cli import main
from bootstrap.settings import Settings

DOCS = Path(__file__).parents[2] / "docs"
COMMANDS = main.list_commands(None)


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_is_documented(name):
    assert f"`anchorline {name}" in (DOCS / "reference.md").read_text()


@pytest.mark.parametrize("name", Settings.__struct_fields__)
def test_each_setting_is_documented(name):
    assert f"`{name}`" in (DOCS / "reference.md").read_text()


@pytest.mark.parametrize("name", sorted(set(COMMANDS) - {"serve", "worker"}))
def test_each_command_is_a_python_function(name):
    assert getattr(bootstrap, name).__name__ == name
