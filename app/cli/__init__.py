"""The `beastander` command."""

import sys
from io import TextIOWrapper
from typing import cast

import click

from app.cli import admin, backup, serve, sets
from app.cli.context import read_settings
from app.i18n import speaking


@click.group(commands=[admin.admin, backup.backup, backup.restore, serve.serve, sets.sets])
@click.version_option(package_name="beastander")
@click.pass_context
def main(context: click.Context) -> None:
    """An independent web companion for the card game Beastander."""
    # Windows would write a redirected output in a code page that lacks emoji and Arabic.
    cast(TextIOWrapper, sys.stdout).reconfigure(encoding="utf-8", errors="backslashreplace")
    context.obj = read_settings()
    context.with_resource(speaking(context.obj.language))
