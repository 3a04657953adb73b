"""docs/running.md lists all that the command offers, and nothing else."""

import re

import click

from app.cli import main
from app.paths import CHECKOUT
from app.settings import Settings

PAGE = (CHECKOUT / "docs" / "running.md").read_text("utf-8")
SETTINGS = {f"BEASTANDER_{name.upper()}" for name in Settings.model_fields}


def commands(command, name):
    if isinstance(command, click.Group):
        context = click.Context(command)
        for word in command.list_commands(context):
            yield from commands(command.get_command(context, word), f"{name} {word}")
    else:
        yield name, {flag for option in command.params for flag in option.opts if "--" in flag}


def test_every_setting_has_its_row():
    assert set(re.findall(r"^\| `(BEASTANDER_\w+)` \|", PAGE, re.MULTILINE)) == SETTINGS


def test_every_command_has_its_row_with_all_its_options():
    rows = re.findall(r"^\| `(beastander(?: [a-z-]+)+)(.*?)` \|", PAGE, re.MULTILINE)
    listed = {name: set(re.findall(r"--[a-z-]+", options)) for name, options in rows}
    assert listed == dict(commands(main, "beastander"))


def test_compose_passes_on_every_setting_that_the_image_does_not_fix():
    files = (CHECKOUT / name for name in ("compose.yaml", "Dockerfile"))
    assert {
        name for file in files for name in re.findall(r"BEASTANDER_\w+", file.read_text())
    } == SETTINGS
