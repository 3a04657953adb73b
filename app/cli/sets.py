"""`beastander sets`."""

import click
from sqlmodel import col, func, select

from app.cli.context import prepared_database
from app.cli.set_files import check_file, export_file, import_file
from app.db.tables.library import Scenario, ScenarioSet
from app.i18n import _, ngettext
from app.settings import Settings


@click.group(commands=[check_file, import_file, export_file])
def sets() -> None:
    """Work with scenario sets."""


@sets.command("list")
@click.pass_obj
def list_sets(settings: Settings) -> None:
    """Print a line per set, starting with its slug."""
    count = select(func.count()).where(Scenario.set_id == ScenarioSet.id, ~col(Scenario.removed))
    query = select(ScenarioSet, count.scalar_subquery())
    with prepared_database(settings) as database, database.read() as session:
        for found, size in session.exec(
            query.order_by(col(ScenarioSet.position), col(ScenarioSet.id))
        ):
            scenarios = ngettext("%(num)s scenario", "%(num)s scenarier", size) % {"num": size}
            click.echo(f"{found.slug}\t{found.name}\t{scenarios}\t{_status(found)}")


def _status(scenario_set: ScenarioSet) -> str:
    if scenario_set.archived:
        return _("arkiverat")
    return _("publicerat") if scenario_set.published else _("utkast")
