"""The `beastander` command."""

import sys
from importlib import import_module
from io import TextIOWrapper
from typing import cast

import click

from app.cli.context import read_settings
from app.i18n import speaking

_MODULES = {
    "admin": "app.cli.admin",
    "backup": "app.cli.backup",
    "restore": "app.cli.backup",
    "serve": "app.cli.serve",
    "sets": "app.cli.sets",
}


class _LazyGroup(click.Group):
    """Imports only the command that is run, so that few of them wait for the web server."""

    def list_commands(self, _context: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, _context: click.Context, name: str) -> click.Command | None:
        return getattr(import_module(_MODULES[name]), name) if name in _MODULES else None


@click.group(cls=_LazyGroup)
@click.version_option(package_name="beastander")
@click.pass_context
def main(context: click.Context) -> None:
    """An independent web companion for the card game Beastander."""
    # Windows would write a redirected output in a code page that lacks emoji and Arabic.
    cast(TextIOWrapper, sys.stdout).reconfigure(encoding="utf-8", errors="backslashreplace")
    context.obj = read_settings()
    context.with_resource(speaking(context.obj.language))
