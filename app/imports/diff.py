"""Comparing a file's rows with a set: what an import would add, change and leave alone."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from app.db.tables.library import ScenarioSet, Topic
from app.i18n import SWEDISH, _
from app.imports.changes import Outcome, RowDiff, row_diff
from app.imports.options import ImportOptions
from app.imports.pairing import pair
from app.imports.stored import Stored, cell_of
from app.library.faults import Fault, faults
from app.library.scenario import FIELDS
from app.library.set_file import SetFile
from app.library.terms import term_fault
from app.library.topics import Sensitivity
from app.library.translations import MAX_LANGUAGES
from app.settings import LANGUAGES
from app.spreadsheets.headers import translated
from app.spreadsheets.letters import lost_since
from app.spreadsheets.rows import CellFault, Row, merge_repeats
from app.spreadsheets.type_names import TypeNames


@dataclass(frozen=True)
class SetDiff:
    name: str
    into: ScenarioSet | None  # none for a new set
    rows: list[RowDiff]
    repeats: list[Row]  # merged into another row with the same text
    stored: list[Stored]
    terms: list[RowDiff]  # the rows of a translator's file that translate a term
    former_terms: list[Row]  # reworded or retired since the file was made
    new_topics: list[Topic]

    def having(self, *outcomes: Outcome) -> list[RowDiff]:
        return [entry for entry in self.rows if entry.outcome in outcomes]

    @property
    def entries(self) -> list[RowDiff]:
        return self.rows + self.terms

    @property
    def not_in_file(self) -> int:
        paired = {entry.stored.id for entry in self.rows if entry.stored}
        return sum(not each.removed and each.id not in paired for each in self.stored)

    @property
    def belongs(self) -> bool:
        """Whether the set is empty, or the file is about some of its scenarios."""
        return not self.not_in_file or any(entry.stored for entry in self.rows)


@dataclass(frozen=True)
class Comparer:
    """All that a file's rows are compared with, besides a set."""

    types: TypeNames
    sensitivity: Sensitivity
    options: ImportOptions
    details: SetFile | None
    terms: Mapping[str, Stored] = field(default_factory=dict)

    def compare(self, into: ScenarioSet | str, stored: list[Stored], rows: list[Row]) -> SetDiff:
        """`into` is a stored set, or the name of a new one."""
        found, details = None if isinstance(into, str) else into, self.details
        terms = [row for row in rows if row.is_term and row.translations]
        known = {identity for s in stored for identity in (s.identity, *s.earlier_identities)}
        rows, repeats = merge_repeats([row for row in rows if not row.is_term], known)
        apart = {i for i, r in enumerate(rows) if r.number in self.options.of(r.sheet).kept_apart}
        pairs = pair(rows, stored, apart)
        stated = details if details and "language" in details.model_fields_set else found
        language = stated.language if stated else SWEDISH
        entries = [self._entry(row, pairs.get(index), language) for index, row in enumerate(rows)]
        saved = (entry.content for entry in entries if entry.outcome in ("added", "changed"))
        term_entries = (self._term(row) for row in terms if row.id in self.terms)
        return SetDiff(
            name=into if isinstance(into, str) else into.name,
            into=found,
            rows=entries,
            repeats=repeats,
            stored=stored,
            terms=[e for e in term_entries if e.outcome != "unchanged" or e.older_fields],
            former_terms=[row for row in terms if row.id not in self.terms],
            new_topics=self.sensitivity.topics.new({t: 0 for each in saved for t in each.topics}),
        )

    def _term(self, row: Row) -> RowDiff:
        """Compares a term's row. The interface's languages are edited elsewhere, and ignored."""
        others = {code: texts for code, texts in row.translations.items() if code not in LANGUAGES}
        return self._entry(replace(row, translations=others), self.terms[row.id], SWEDISH)

    def _entry(self, row: Row, stored: Stored | None, set_language: str) -> RowDiff:
        chosen = self.options.of(row.sheet)
        entry = row_diff(
            row,
            stored,
            self.sensitivity,
            takes_older=self.options.all_older or row.number in chosen.older,
            model_written=bool(self.details and self.details.model_written),
        )
        if entry.questions:
            entry.has_yes = self.options.yes_to_all or chosen.yes.get(row.number) == entry.checksum
        if (lost := list(_lost_letters(entry))) and row.number not in chosen.mended_rows:
            entry.row = row = replace(row, faults=[*row.faults, *lost], doubtful=True)
        entry.row = replace(row, faults=self._faults(entry, set_language))
        if entry.row.faults:
            entry.outcome = "faulty"
        return entry

    def _faults(self, entry: RowDiff, set_language: str) -> list[CellFault]:
        """The scenario's faults as it would be stored, with the fields that the row lacks."""
        row = entry.row
        on_its_own = [row.fault(*fault) for fault in faults(row.content, self.types.in_use)]
        found = [f for f in row.faults if f not in on_its_own and not _is_as_typed(f, entry)]
        if row.only_translates and not entry.stored:
            message = _(
                "Setet har inget sådant scenario att översätta. Välj rätt set, "
                "eller ange våldstyper så läggs det till."
            )
            return [*found, row.fault("required", message)]
        # Retiring a type can leave a stored scenario with a fault. Leaving it alone does no harm.
        if found or entry.outcome in ("added", "changed"):
            explained = {fault.field for fault in found}
            others = list(_translation_faults(entry, set_language))
            if not row.only_translates:
                others[:0] = faults(entry.content, self.types.in_use)
            found += [row.fault(*fault) for fault in others if fault.field not in explained]
        return found


def _lost_letters(entry: RowDiff) -> Iterator[CellFault]:
    """Faults for lost letters that show only in a comparison with the stored text."""
    row, stored = entry.row, entry.stored
    faulty = {fault.field for fault in row.faults}
    for name in entry.changed_fields:
        whole = stored.cell(name) if stored and name not in faulty else None
        if isinstance(whole, str) and (message := lost_since(whole, row.typed.get(name, ""))):
            yield row.fault(name, message)._replace(of_letters=True)


def _is_as_typed(fault: CellFault, entry: RowDiff) -> bool:
    """Whether letters that look lost are only what somebody once typed in the editor."""
    row, name, stored = entry.row, fault.field, entry.stored
    if not (fault.of_letters and stored):
        return False
    cell = cell_of(row.content, name) if name in FIELDS else row.typed[name]
    return cell == stored.cell(name) or cell in stored.earlier.get(name, ())


def _translation_faults(entry: RowDiff, set_language: str) -> Iterator[Fault]:
    for language, translation in entry.new_translations.items():
        text_field = translated("text", language)
        if language == set_language:
            message = _("Setet är skrivet på det här språket, så det kan inte översättas till det.")
            yield Fault(text_field, message)
        elif "text" not in translation.texts:
            message = _("Översättningen saknar scenariots text, ”scenario [%(code)s]”.")
            yield Fault(text_field, message % {"code": language})
        elif entry.row.is_term and (too_long := term_fault(translation.texts["text"])):
            yield Fault(text_field, too_long)
    if entry.new_translations and len(entry.translations) > MAX_LANGUAGES:
        message = _("Ett scenario kan ha högst %(most)s översättningar.")
        yield Fault("", message % {"most": MAX_LANGUAGES})
