"""Which set a file's rows go into."""

from collections import Counter
from collections.abc import Iterator
from itertools import count
from pathlib import PurePath

from pydantic import Field
from sqlmodel import Session, col, select

from app.db.tables.library import Revision, Scenario, ScenarioSet
from app.i18n import _
from app.imports.diff import SetDiff, compare
from app.library.scenario import ScenarioText
from app.library.sets import MAX_NAME
from app.spreadsheets.files import Spreadsheet
from app.spreadsheets.layout import ReadOptions
from app.spreadsheets.parsing import ParsedFile
from app.spreadsheets.rows import Row
from app.spreadsheets.type_names import TypeNames
from app.text import clean

NEW_SET = 0


class ImportOptions(ReadOptions):
    """With neither an id nor a name, the file's own name and content decide."""

    set_id: int | None = None  # or NEW_SET
    name: str = ""
    set_per_sheet: bool = False
    publish: bool = False
    spellings: dict[str, str] = Field(default_factory=dict)  # how the file wrote each of `types`


def as_name(text: str) -> str:
    return " ".join(clean(text).split())[:MAX_NAME].strip()


def name_from(file_name: str, file: Spreadsheet) -> str:
    stem = as_name(PurePath(file_name).stem.replace("_", " "))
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
    """Plans a file's import against what one transaction sees."""

    def __init__(self, session: Session, types: TypeNames, options: ImportOptions) -> None:
        self._session, self._types, self._options = session, types, options

    def diffs(
        self, file_name: str, file: Spreadsheet, parsed: ParsedFile, *, ask: bool
    ) -> list[SetDiff]:
        """`ask` says that the admin sees the diff first, so that it may be a bolder guess."""
        options, rows = self._options, _merged(parsed.rows)
        name = as_name(options.name) or name_from(file_name, file)
        if options.set_per_sheet:
            return self._one_for_each_sheet(parsed, name)
        if options.set_id == NEW_SET:
            return [self._diff(self._free_name(name), rows)]
        if options.set_id and (chosen := self._session.get(ScenarioSet, options.set_id)):
            return [self._diff(chosen, rows)]
        if options.name:
            return [self._diff(find_set(self._session, name) or name, rows)]
        by_slug = file.details and find_set(self._session, file.details.slug)
        if by_slug and (diff := self._diff(by_slug, rows)).belongs:
            return [diff]
        diff = self._by_name(name, rows)
        if diff.into is None and (holder := self._holding_most(rows)):
            renamed = self._diff(holder, rows)
            if ask or not renamed.having("added", "changed"):
                return [renamed]
        return [diff]

    def _diff(self, into: ScenarioSet | str, rows: list[Row]) -> SetDiff:
        return compare(self._session, into, rows, self._types, self._options)

    def _one_for_each_sheet(self, parsed: ParsedFile, file_name: str) -> list[SetDiff]:
        diffs: list[SetDiff] = []
        for sheet in parsed.picked:
            if sheet.rows:
                taken = frozenset(diff.name.casefold() for diff in diffs)
                diffs.append(self._by_name(as_name(sheet.name) or file_name, sheet.rows, taken))
        return diffs

    def _by_name(self, name: str, rows: list[Row], taken: frozenset[str] = frozenset()) -> SetDiff:
        """A file that only happens to be called "Skolan" is not poured into that set."""
        found = ((each, find_set(self._session, each)) for each in _numbered(name))
        diffs = (self._diff(stored or each, rows) for each, stored in found)
        return next(diff for diff in diffs if diff.belongs and diff.name.casefold() not in taken)

    def _free_name(self, name: str) -> str:
        return next(each for each in _numbered(name) if not find_set(self._session, each))

    def _holding_most(self, rows: list[Row]) -> ScenarioSet | None:
        """The set that has over half of the rows' texts: the file was saved under a new name."""
        texts = {row.content.text for row in rows}
        query = (
            select(Scenario.set_id, Revision.text)
            .where(
                Revision.id == Scenario.revision_id,
                Scenario.set_id == ScenarioSet.id,
                ~col(ScenarioSet.archived),
                ~col(Scenario.removed),
            )
            .order_by(col(Scenario.set_id))
        )
        held = Counter(set_id for set_id, text in self._session.exec(query) if clean(text) in texts)
        for set_id, shared in held.most_common(1):
            if shared > len(texts) / 2:
                return self._session.get(ScenarioSet, set_id)
        return None


def _merged(rows: list[Row]) -> list[Row]:
    """A scenario that stands on several sheets is taken from the first."""
    first_sheet: dict[ScenarioText, int] = {}
    return [r for r in rows if first_sheet.setdefault(r.content, r.sheet) == r.sheet or r.faults]


def _numbered(name: str) -> Iterator[str]:
    yield name
    for number in count(2):
        suffix = f" ({number})"
        yield name[: MAX_NAME - len(suffix)] + suffix
