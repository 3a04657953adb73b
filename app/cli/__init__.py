"""The `beastander` command."""

import click

from app.cli.admin import admin
from app.cli.backup import backup, restore
from app.cli.context import read_settings
from app.cli.serve import serve
from app.cli.sets import sets
from app.web.language import speaking


@click.group()
@click.version_option(package_name="beastander")
@click.pass_context
def main(context: click.Context) -> None:
    """An independent web companion for the card game Beastander."""
    context.obj = read_settings()
    context.with_resource(speaking(context.obj.language))


main.add_command(admin)
main.add_command(backup)
main.add_command(restore)
main.add_command(serve)
main.add_command(sets)
