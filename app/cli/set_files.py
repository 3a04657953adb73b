"""`beastander sets check`, `import` and `export`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn

import click
from sqlalchemy import make_url

from app.cli.context import prepared_database
from app.clock import system_clock
from app.db import Database
from app.db.tables.library import Topic
from app.i18n import _, current_language, ngettext
from app.imports.destination import find_set
from app.imports.diff import Comparer, SetDiff
from app.imports.exporting import (
    default_type_names,
    export,
    export_for_translator,
    named_parts,
    stored_type_names,
)
from app.imports.importing import Import, SetChangedError, read_import
from app.imports.options import ImportOptions
from app.imports.remarks import advice_on_letters, open_questions
from app.library.topics import Sensitivity, Topics, shipped_topics
from app.library.translation_languages import LanguageError, language_to_translate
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
    opened, diff = _compare_without_starting_a_site(settings, file)
    _report(opened, diff)
    rows = diff.rows
    click.echo("\n".join(_as_read(entry.row, opened.types) for entry in diff.entries))
    summary = ngettext("%(num)s scenario, inga fel.", "%(num)s scenarier, inga fel.", len(rows))
    click.echo(summary % {"num": len(rows)})


@click.command("import")
@_file
@click.option("--name", default="", help="The set to add or update. By default, FILE's name.")
@click.option("--publish", is_flag=True, help="Offer the set for new matches.")
@click.option("--yes", is_flag=True, help="Agree to the changes that need a yes.")
@click.option("--older", is_flag=True, help="Let FILE's older texts replace the set's newer ones.")
@click.pass_obj
def import_file(
    settings: Settings, file: Path, name: str, publish: bool, yes: bool, older: bool
) -> None:
    """Store all of FILE, or nothing: .csv, .tsv, .txt, .xlsx, .ods or .toml."""
    options = ImportOptions(name=name, publish=publish, yes_to_all=yes, all_older=older)
    with prepared_database(settings) as database:
        opened, diff = _compare(database, file, options)
        _report(opened, diff)
        try:
            with database.write() as session:
                [stored] = opened.save(session, [diff], AUTHOR, system_clock())
        except SetChangedError:
            message = _("Någon ändrade setet under importen. Inget har sparats. Försök igen.")
            raise click.ClickException(message) from None
    for entry in diff.having("changed"):
        old = entry.stored.content if entry.stored else entry.content
        if entry.content == old:
            message = _("%(place)s översätter ”%(text)s”.")
        else:
            message = _("%(place)s uppdaterar ”%(text)s”.")
        click.echo(message % {"place": entry.row.place(), "text": shorten(old.text)})
    if terms := sum(entry.outcome == "changed" for entry in diff.terms):
        click.echo(_("Översatta ord som gäller alla set: %(count)s.") % {"count": terms})
    click.echo(_summary(diff, stored.slug))
    if not stored.published:
        click.echo(_("Setet är inte publicerat. Lägg till --publish för att kunna spela det."))


@click.command("export")
@click.argument("slug_or_name", metavar="SET")
@_file
@click.option("--language", default="", help="Write a translator's file for this language.")
@click.pass_obj
def export_file(settings: Settings, slug_or_name: str, file: Path, language: str) -> None:
    """Write SET, a slug or a name, to FILE: .csv, .xlsx or .toml."""
    extension = file.suffix.lower().removeprefix(".")
    if extension not in FORMATS:
        raise click.ClickException(_("Filens namn ska sluta på .csv, .xlsx eller .toml."))
    if language and extension == "toml":
        raise click.ClickException(_("En översättningsfil ska sluta på .csv eller .xlsx."))
    with prepared_database(settings) as database, database.read() as session:
        if not (found := find_set(session, slug_or_name)):
            message = _("Inget set heter ”%(name)s”. Se vilka som finns med beastander sets list.")
            raise click.ClickException(message % {"name": slug_or_name})
        try:
            code = language and language_to_translate(session, found, language)
        except LanguageError as error:
            raise click.ClickException(str(error)) from None
        if code:
            parts = export_for_translator(session, found, extension, code)
        else:
            parts = export(session, found, extension)
    for stem, content in named_parts(file.stem, parts).items():
        part = file.with_stem(stem)
        with _explained(_("%(file)s går inte att skriva: %(cause)s"), part):
            part.write_bytes(content)
        click.echo(_("Sparat i %(file)s.") % {"file": click.format_filename(part)})


def _compare(database: Database, path: Path, options: ImportOptions) -> tuple[Import, SetDiff]:
    with database.read() as session:
        types = stored_type_names(session)
    opened = _read(path, types, options)
    [diff] = opened.diffs(database, ask=False)
    return opened, diff


def _compare_without_starting_a_site(settings: Settings, path: Path) -> tuple[Import, SetDiff]:
    url = settings.database
    if url.startswith("sqlite") and not Path(make_url(url).database or "").is_file():
        opened = _read(path, default_type_names(), ImportOptions())
        rows, details = opened.parsed.rows, opened.file.details
        topics = Topics([Topic(**entry) for entry in shipped_topics()["topics"]])
        comparer = Comparer(opened.types, Sensitivity(frozenset(), topics), opened.options, details)
        return opened, comparer.compare(path.stem, [], rows)
    with prepared_database(settings) as database:
        return _compare(database, path, ImportOptions())


def _read(path: Path, types: TypeNames, options: ImportOptions) -> Import:
    with _explained(_("%(file)s går inte att läsa: %(cause)s"), path), path.open("rb") as file:
        content = file.read(MAX_BYTES + 1)
    try:
        return read_import(click.format_filename(path.name), content, types, options)
    except UnreadableError as error:
        raise click.ClickException(str(error)) from None


def _report(opened: Import, diff: SetDiff) -> None:
    """Print the notes, and stop at any fault or any change that needs --yes."""
    for note in (*opened.parsed.notes(), *opened.notes([diff])):
        click.echo(note, err=True)
    if any(entry.kept_fields for entry in diff.entries):
        click.echo(_("Importera med --older om du vill ha filens äldre text."), err=True)
    if faults := opened.faults([diff]):
        _refuse(faults, advice_on_letters([diff]))
    if questions := open_questions([diff]):
        advice = _("Inget har sparats. Importera med --yes om det här är meningen:")
        raise click.ClickException("\n".join([advice, *questions]))


@contextmanager
def _explained(message: str, path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        values = {"file": click.format_filename(path), "cause": error.strerror}
        raise click.ClickException(message % values) from None


def _refuse(faults: list[str], advice: str) -> NoReturn:
    heading = ngettext(
        "Filen har %(num)s fel. Inget har sparats.",
        "Filen har %(num)s fel. Inget har sparats.",
        len(faults),
    )
    raise click.ClickException(
        "\n".join([heading % {"num": len(faults)}, *faults, advice]).rstrip()
    )


def _as_read(row: Row, types: TypeNames) -> str:
    fields = as_fields(row.id, row.content, row.translations, types, current_language())
    return "".join(
        f"{label}: {fields[name]}\n"
        for name, label in field_labels(row.translations).items()
        if fields.get(name)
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
