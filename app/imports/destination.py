"""Which set a file's rows go into."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import count
from pathlib import PurePath

from sqlmodel import Session, col, select

from app.db.tables.library import Revision, Scenario, ScenarioSet
from app.i18n import _
from app.imports.diff import Comparer, SetDiff
from app.imports.options import NEW_SET, ImportOptions
from app.imports.stored import stored_scenarios, stored_terms
from app.library.in_bulk import OUR_KEY
from app.library.sets import MAX_NAME
from app.library.topics import read_sensitivity
from app.spreadsheets.files import Spreadsheet
from app.spreadsheets.parsing import ParsedFile
from app.spreadsheets.rows import Row
from app.spreadsheets.type_names import TypeNames
from app.text import clean

_PART = re.compile(r"-\d+-av-\d+$")  # of an export that was too large for one file
_DOWNLOADED_AGAIN = re.compile(r" ?\(\d+\)$")  # a browser saves "skolan (1).xlsx"


def as_name(text: str) -> str:
    return " ".join(clean(text).split())[:MAX_NAME].strip()


def name_from(file_name: str, file: Spreadsheet) -> str:
    stem = as_name(_PART.sub("", PurePath(file_name).stem).replace("_", " "))
    own = as_name(file.details.name) if file.details else ""
    return own or stem[:1].upper() + stem[1:] or _("Nytt set")


def find_set(session: Session, slug_or_name: str) -> ScenarioSet | None:
    sets = session.exec(
        select(ScenarioSet).order_by(col(ScenarioSet.archived), col(ScenarioSet.id))
    ).all()
    wanted = as_name(slug_or_name).casefold()
    found = [each for each in sets if each.slug == slug_or_name]
    found += [each for each in sets if as_name(each.name).casefold() == wanted]
    found += [each for each in sets if each.slug == wanted]
    return found[0] if found else None


class Destination:
    """Chooses the set or sets for a file, and compares the file with them."""

    def __init__(
        self,
        session: Session,
        file: Spreadsheet,
        parsed: ParsedFile,
        types: TypeNames,
        options: ImportOptions,
    ) -> None:
        self._session, self._file, self._parsed, self._options = session, file, parsed, options
        languages = {code for row in parsed.rows if row.is_term for code in row.translations}
        terms = stored_terms(session, languages) if languages else {}
        self._comparer = Comparer(types, read_sensitivity(session), options, file.details, terms)

    def diffs(self, file_name: str, *, ask: bool) -> list[SetDiff]:
        """Compares the file with the set or sets that it would go into.

        With `ask`, the admin sees a preview first, so a less certain set may be proposed.
        """
        parsed = self._parsed
        options, details, rows = self._options, self._file.details, parsed.rows
        name = as_name(options.name) or name_from(file_name, self._file)
        if options.set_per_sheet:
            return self._one_for_each_sheet(parsed, name)
        if options.set_id == NEW_SET:
            return [self._diff(self._free_name(name), rows)]
        if options.set_id and (chosen := self._session.get(ScenarioSet, options.set_id)):
            return [self._diff(chosen, rows)]
        translates = any(row.only_translates for row in rows)
        if options.name or (_PART.search(PurePath(file_name).stem) and not translates):
            return [self._diff(find_set(self._session, name) or name, rows)]
        by_slug = details and find_set(self._session, details.slug)
        if by_slug and (diff := self._diff(by_slug, rows)).belongs:
            return [diff]
        diff = self._by_name(name, rows)
        namesake = find_set(self._session, _DOWNLOADED_AGAIN.sub("", name))
        if (diff.into is None or _is_anothers_export(diff)) and (
            holder := self._holding_most(rows, namesake)
        ):
            renamed = self._diff(holder, rows)
            changes = renamed.having("added", "changed", "faulty")
            if ask or translates or holder is namesake or not changes:
                return [renamed]
        return [diff]

    def _diff(self, into: ScenarioSet | str, rows: list[Row]) -> SetDiff:
        stored = [] if isinstance(into, str) else stored_scenarios(self._session, into.id)
        return self._comparer.compare(into, stored, rows)

    def _one_for_each_sheet(self, parsed: ParsedFile, file_name: str) -> list[SetDiff]:
        diffs: list[SetDiff] = []
        for sheet in parsed.picked:
            if sheet.rows:
                taken = frozenset(diff.name.casefold() for diff in diffs)
                diffs.append(self._by_name(as_name(sheet.name) or file_name, sheet.rows, taken))
        return diffs

    def _by_name(self, name: str, rows: list[Row], taken: frozenset[str] = frozenset()) -> SetDiff:
        """Compares with the set named like the file, unless that set is unrelated to it."""
        found = ((each, find_set(self._session, each)) for each in _numbered(name))
        diffs = (self._diff(stored or each, rows) for each, stored in found)
        return next(diff for diff in diffs if diff.belongs and diff.name.casefold() not in taken)

    def _free_name(self, name: str) -> str:
        return next(each for each in _numbered(name) if not find_set(self._session, each))

    def _holding_most(self, rows: list[Row], namesake: ScenarioSet | None) -> ScenarioSet | None:
        """A set that has over half of the rows, for a file that was saved under a new name.

        A set and its copy share their texts, so the file's ids decide, and then its name.
        """
        rows = [row for row in rows if not row.is_term]
        texts = {row.content.text or row.id for row in rows}
        ids = {row.id for row in rows if row.id.startswith(OUR_KEY)}  # no other set has these
        ids |= {row.id for row in rows if row.only_translates and not row.id.isdigit()}
        query = select(Scenario.set_id, Scenario.key, Revision.text).where(
            Revision.id == Scenario.revision_id,
            Scenario.set_id == ScenarioSet.id,
            ~col(ScenarioSet.archived),
            ~col(Scenario.removed),
        )
        by_text, by_id = Counter[int](), Counter[int]()
        for set_id, key, text in self._session.exec(query):
            by_text[set_id] += clean(text) in texts
            by_id[set_id] += key in ids
        holders = [s for s in sorted(by_text) if max(by_text[s], by_id[s]) * 2 > len(texts)]
        named = namesake and namesake.id
        best = max(holders, key=lambda s: (by_id[s], s == named, by_text[s]), default=None)
        return self._session.get(ScenarioSet, best) if best else None


def _is_anothers_export(diff: SetDiff) -> bool:
    """Whether the rows come from another set: none of their generated ids is in this one."""
    ids = {entry.row.id for entry in diff.rows if entry.row.id.startswith(OUR_KEY)}
    return bool(ids and diff.stored) and ids.isdisjoint(each.key for each in diff.stored)


def _numbered(name: str) -> Iterator[str]:
    yield name
    for number in count(2):
        suffix = f" ({number})"
        yield name[: MAX_NAME - len(suffix)] + suffix
