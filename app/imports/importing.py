"""An import from start to end: all of a file is stored, or none of it."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime

from sqlmodel import Session, col, select

from app.db import Database
from app.db.tables.library import Scenario, ScenarioSet
from app.i18n import _
from app.imports.changes import RowDiff
from app.imports.destination import Destination, find_set
from app.imports.diff import SetDiff
from app.imports.options import ImportOptions
from app.imports.remarks import notes
from app.library.in_bulk import OUR_KEY, reserve_places, save_revisions
from app.library.reviews import review_whole_set
from app.library.set_file import SetFile
from app.library.sets import add_set
from app.library.terms import save_terms
from app.library.translations import read_terms, save_translations, translations_of
from app.spreadsheets.files import Spreadsheet, open_file
from app.spreadsheets.headers import translated
from app.spreadsheets.parsing import ParsedFile, parse
from app.spreadsheets.type_names import TypeNames
from app.text import clean, tidy_line

_DETAILS = {"description", "language", "min_age", "max_age", "model_written", "reviewed_by"}


class SetChangedError(Exception):
    """Somebody changed the set after the file was compared with it."""


@dataclass(frozen=True)
class Import:
    """A file that has been parsed. Parsing is slow, so it is done before any transaction."""

    file_name: str
    file: Spreadsheet
    parsed: ParsedFile
    types: TypeNames
    options: ImportOptions

    def revised(self, options: ImportOptions) -> "Import":
        if (options.sheets, options.types) == (self.options.sheets, self.options.types):
            return replace(self, options=options)
        return replace(self, options=options, parsed=parse(self.file.sheets, self.types, options))

    def diffs(self, database: Database, *, ask: bool) -> list[SetDiff]:
        """Comparing is slow too, so it takes no lock. `save` checks that the result still holds."""
        with database.read() as session:
            destination = Destination(session, self.file, self.parsed, self.types, self.options)
            return destination.diffs(self.file_name, ask=ask)

    def faults(self, diffs: list[SetDiff]) -> list[str]:
        found = list(self.parsed.faults([entry.row for diff in diffs for entry in diff.entries]))
        if not found and not all(diff.rows or diff.into for diff in diffs):  # only terms
            found.append(_("Det finns inga scenarier att importera."))
        return found

    def notes(self, diffs: list[SetDiff]) -> Iterator[str]:
        """Notes on the comparison with the set. `parsed` has those on how the file was read."""
        yield from notes(diffs)
        for into in (diff.into for diff in diffs if diff.into):
            if names := changed_details(into, self.file.details):
                note = _("Filen ändrar uppgifter om setet. Så här stod det förut: %(details)s.")
                were = (f"{name} ({getattr(into, name) or '–'})" for name in names)
                yield note % {"details": ", ".join(were)}

    def save(
        self, session: Session, diffs: list[SetDiff], author: str, now: datetime
    ) -> list[ScenarioSet]:
        """Store diffs without faults, or raise SetChangedError before storing anything."""
        if not all(_still_holds(session, diff) for diff in diffs):
            raise SetChangedError
        sets = [_store(session, diff, self.file.details, author, now) for diff in diffs]
        if self.options.publish:
            for each in sets:
                each.published, each.archived = True, False
        return sets


def read_import(file_name: str, content: bytes, types: TypeNames, options: ImportOptions) -> Import:
    file = open_file(file_name, content)
    return Import(file_name, file, parse(file.sheets, types, options), types, options)


def changed_details(stored: ScenarioSet, file: SetFile | None) -> dict[str, object]:
    """What a .toml file says about the set itself, where the set says otherwise."""
    stated = file.model_dump(include=_DETAILS, exclude_unset=True) if file else {}
    old = stored.model_dump(include=_DETAILS)
    old |= {name: clean(value) for name, value in old.items() if isinstance(value, str)}
    return {name: value for name, value in stated.items() if old[name] != value}


def _still_holds(session: Session, diff: SetDiff) -> bool:
    """Whether the set is as it was when compared. A revision's id stands for its text."""
    if diff.terms and not _terms_still_hold(session, diff.terms):
        return False
    if diff.into is None:
        return find_set(session, diff.name) is None
    scenario = Scenario.core().c
    query = select(scenario.id, scenario.revision_id, scenario.removed)
    versions = session.connection().execute(query.where(scenario.set_id == diff.into.id))
    compared = {
        each.id: each.translations for e in diff.rows if (each := e.stored) and e.new_translations
    }
    translations = translations_of(session, compared)
    into = session.get(ScenarioSet, diff.into.id)
    return (
        into is not None
        and into.model_dump(include=_DETAILS) == diff.into.model_dump(include=_DETAILS)
        and set(map(tuple, versions)) == {(s.id, s.revision_id, s.removed) for s in diff.stored}
        and all(translations[scenario_id] == was for scenario_id, was in compared.items())
    )


def _terms_still_hold(session: Session, entries: list[RowDiff]) -> bool:
    terms = read_terms(session)
    return all(
        clean(terms.get(code, {}).get(entry.content.text, "")) == was.cell(translated("text", code))
        for entry in entries
        if (was := entry.stored)
        for code in entry.new_translations
    )


def _store(
    session: Session, diff: SetDiff, details: SetFile | None, author: str, now: datetime
) -> ScenarioSet:
    slug = details.slug if details and details.name == diff.name else ""
    into = (
        session.get_one(ScenarioSet, diff.into.id)
        if diff.into
        else add_set(session, diff.name, slug)
    )
    new_details = changed_details(into, details)
    into.sqlmodel_update(new_details)
    added = diff.having("added")
    ids = reserve_places(session, into.id, _free_places(session, into.id, added))
    entries = dict(zip(ids, added, strict=True))
    entries |= {entry.stored.id: entry for entry in diff.having("changed") if entry.stored}
    texts = {
        scenario_id: entry.content
        for scenario_id, entry in entries.items()
        if not entry.stored or entry.content != entry.stored.content
    }
    save_revisions(session, texts, author, now)
    translations = {
        (scenario_id, language): translation
        for scenario_id, entry in entries.items()
        for language, translation in entry.new_translations.items()
    }
    save_translations(session, translations, author, now)
    for entry in diff.terms:
        for language, term in entry.new_translations.items():
            save_terms(session, language, {entry.content.text: tidy_line(term.texts["text"])})
    if "reviewed_by" in new_details:
        review_whole_set(session, into, None)
    return into


def _free_places(session: Session, set_id: int, rows: list[RowDiff]) -> list[tuple[str, int]]:
    query = select(Scenario.key, Scenario.position).where(col(Scenario.set_id) == set_id)
    positions = dict(session.exec(query).all())
    last, taken = max(positions.values(), default=0), set(positions)
    return [(_claim_key(entry, taken), position) for position, entry in enumerate(rows, last + 1)]


def _claim_key(entry: RowDiff, taken: set[str]) -> str:
    key = entry.row.id
    while not key or key in taken:
        seed = f"{key}{len(taken)}{entry.content.text}"
        key = OUR_KEY + hashlib.sha256(seed.encode()).hexdigest()[:8]
    taken.add(key)
    return key
