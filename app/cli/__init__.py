"""The `beastander` command."""

import sys
from importlib import import_module
from io import TextIOWrapper
from typing import cast

import click

from app.cli.admin import admin
from app.cli.backup import backup, restore
from app.cli.context import read_settings
from app.cli.serve import serve
from app.cli.sets import sets
from app.i18n import speaking


@click.group(commands=[admin, backup, restore, serve, sets])
@click.version_option(package_name="beastander")
@click.pass_context
def main(context: click.Context) -> None:
    """An independent web companion for the card game Beastander."""
    # Windows would write a redirected output in a code page that lacks emoji and Arabic.
    cast(TextIOWrapper, sys.stdout).reconfigure(encoding="utf-8", errors="backslashreplace")
    context.obj = read_settings()
    context.with_resource(speaking(context.obj.language))
