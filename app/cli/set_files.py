"""`beastander sets check`, `import` and `export`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn

import click
from sqlalchemy import make_url

from app.cli.context import prepared_database
from app.clock import system_clock
from app.i18n import _, current_language, ngettext
from app.imports.destination import ImportOptions, find_set
from app.imports.diff import SetDiff
from app.imports.exporting import default_type_names, export, stored_type_names
from app.imports.importing import Import, read_import
from app.settings import Settings
from app.spreadsheets.headers import field_labels
from app.spreadsheets.rows import Row, as_fields
from app.spreadsheets.sheet import MAX_BYTES, UnreadableError
from app.spreadsheets.type_names import TypeNames
from app.spreadsheets.writing import FORMATS
from app.text import shorten

AUTHOR = "beastander sets import"
_file = click.argument("file", type=click.Path(path_type=Path))


@click.command("check")
@_file
@click.pass_obj
def check_file(settings: Settings, file: Path) -> None:
    """Print FILE's scenarios as they are read, or each fault with its row. Stores nothing."""
    opened = _read(file, _types_without_starting_a_site(settings), ImportOptions())
    if faults := list(opened.parsed.faults()):
        _refuse(faults)
    rows = opened.parsed.rows
    click.echo("\n".join(_as_read(row, opened.types) for row in rows))
    summary = ngettext("%(num)s scenario, inga fel.", "%(num)s scenarier, inga fel.", len(rows))
    click.echo(summary % {"num": len(rows)})


@click.command("import")
@_file
@click.option("--name", default="", help="The set to add or update. By default, FILE's name.")
@click.option("--publish", is_flag=True, help="Offer the set for new matches.")
@click.pass_obj
def import_file(settings: Settings, file: Path, name: str, publish: bool) -> None:
    """Store all of FILE, or nothing: .csv, .tsv, .txt, .xlsx, .ods or .toml."""
    with prepared_database(settings) as database:
        with database.read() as session:
            types = stored_type_names(session)
        opened = _read(file, types, ImportOptions(name=name, publish=publish))
        with database.write() as session:
            [diff] = opened.diffs(session, ask=False)
            if faults := opened.faults([diff]):
                _refuse(faults)
            [stored] = opened.save(session, [diff], AUTHOR, system_clock())
    for entry in diff.having("changed"):
        message = _("%(place)s uppdaterar ”%(text)s”.")
        old = entry.stored.content if entry.stored else entry.content
        click.echo(message % {"place": opened.parsed.place(entry.row), "text": shorten(old.text)})
    click.echo(_summary(diff, stored.slug))
    if not stored.published:
        click.echo(_("Setet är inte publicerat. Lägg till --publish för att kunna spela det."))


@click.command("export")
@click.argument("slug_or_name", metavar="SET")
@_file
@click.pass_obj
def export_file(settings: Settings, slug_or_name: str, file: Path) -> None:
    """Write SET, a slug or a name, to FILE: .csv, .xlsx or .toml."""
    extension = file.suffix.lower().removeprefix(".")
    if extension not in FORMATS:
        raise click.ClickException(_("Filens namn ska sluta på .csv, .xlsx eller .toml."))
    with prepared_database(settings) as database, database.read() as session:
        if not (found := find_set(session, slug_or_name)):
            message = _("Inget set heter ”%(name)s”. Se vilka som finns med beastander sets list.")
            raise click.ClickException(message % {"name": slug_or_name})
        content = export(session, found, extension)
    with _explained(_("%(file)s går inte att skriva: %(cause)s"), file):
        file.write_bytes(content)
    click.echo(_("Sparat i %(file)s.") % {"file": click.format_filename(file)})


def _types_without_starting_a_site(settings: Settings) -> TypeNames:
    url = settings.database
    if url.startswith("sqlite") and not Path(make_url(url).database or "").is_file():
        return default_type_names()
    with prepared_database(settings) as database, database.read() as session:
        return stored_type_names(session)


def _read(path: Path, types: TypeNames, options: ImportOptions) -> Import:
    with _explained(_("%(file)s går inte att läsa: %(cause)s"), path), path.open("rb") as file:
        content = file.read(MAX_BYTES + 1)
    try:
        opened = read_import(click.format_filename(path.name), content, types, options)
    except UnreadableError as error:
        raise click.ClickException(str(error)) from None
    for note in opened.parsed.notes():
        click.echo(note, err=True)
    return opened


@contextmanager
def _explained(message: str, path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        values = {"file": click.format_filename(path), "cause": error.strerror}
        raise click.ClickException(message % values) from None


def _refuse(faults: list[str]) -> NoReturn:
    heading = ngettext(
        "Filen har %(num)s fel. Inget har sparats.",
        "Filen har %(num)s fel. Inget har sparats.",
        len(faults),
    )
    raise click.ClickException("\n".join([heading % {"num": len(faults)}, *faults]))


def _as_read(row: Row, types: TypeNames) -> str:
    fields = as_fields(row.id, row.content, types, current_language())
    return "".join(
        f"{label}: {fields[name]}\n" for name, label in field_labels().items() if fields[name]
    )


def _summary(diff: SetDiff, slug: str) -> str:
    message = _("%(name)s (%(slug)s). Nya: %(added)s. Ändrade: %(changed)s. Orörda: %(same)s.")
    return message % {
        "name": diff.name,
        "slug": slug,
        "added": len(diff.having("added")),
        "changed": len(diff.having("changed")),
        "same": len(diff.having("unchanged", "removed")) + diff.not_in_file,
    }
