"""Reading the preview's form. Only what the admin changed becomes a wish."""

from starlette.datastructures import FormData

from app.imports.destination import NEW_SET, ImportOptions, as_name
from app.imports.importing import Import
from app.imports.preview import unknown_words
from app.spreadsheets.choices import SheetChoices
from app.spreadsheets.columns import FIELDS
from app.spreadsheets.layout import roles
from app.spreadsheets.rows import Row
from app.spreadsheets.sheet_reading import SheetReading
from app.spreadsheets.type_names import TypeNames
from app.text import clean

PER_SHEET = "sheets"
NO_TYPE = "-"


class PreviewForm:
    """A field that the page did not have leaves its wish as it was."""

    def __init__(self, form: FormData) -> None:
        self._form = form

    def text(self, name: str) -> str | None:
        value = self._form.get(name)
        return clean(value) if isinstance(value, str) else None

    def number(self, name: str) -> int | None:
        value = self.text(name) or ""
        return int(value) if value.isdecimal() and len(value) < 10 else None

    def wishes(self, shown: Import) -> ImportOptions:
        wishes = shown.wishes.model_copy(deep=True)
        wishes.publish = "publish" in self._form
        self._destination(wishes)
        self._types(wishes, shown)
        for sheet in shown.reading.sheets:
            chosen = wishes.of(sheet.index)
            picked = str(sheet.index) in self._form.getlist("sheets")
            if "sheets-shown" in self._form and picked != sheet.picked:
                chosen.picked = picked
            self._columns(chosen, sheet, shown.types)
            for row in (*sheet.rows, *sheet.left_out):
                if f"shown-{row.sheet}-{row.number}" in self._form:
                    self._row(chosen, row, shown.types)
        return wishes

    def _destination(self, wishes: ImportOptions) -> None:
        into, name = self.text("into"), as_name(self.text("name") or "")
        renamed = bool(name) and name != self.text("name-shown")
        if into != self.text("into-shown"):
            wishes.set_per_sheet, wishes.set_id = into == PER_SHEET, self.number("into")
        elif renamed:
            wishes.set_per_sheet, wishes.set_id = False, NEW_SET
        elif shown_set := self.number("into"):
            wishes.set_id = shown_set  # a guess until now, which leaving rows out could change
        if renamed:
            wishes.name = name

    def _types(self, wishes: ImportOptions, shown: Import) -> None:
        for word in unknown_words(shown):
            meaning = self.text(f"type-{word.folded}")
            if meaning in (*shown.types.names, NO_TYPE):
                wishes.types[word.folded] = "" if meaning == NO_TYPE else str(meaning)
                wishes.spellings[word.folded] = word.written

    def _columns(self, chosen: SheetChoices, sheet: SheetReading, types: TypeNames) -> None:
        header_row = self.number(f"header-{sheet.index}")
        if header_row not in (None, sheet.layout.header.row):
            chosen.header_row = header_row
        for column in sheet.layout.columns:
            role = self.text(f"column-{sheet.index}-{column.number}")
            if role is not None and role != column.role and role in roles(types):
                chosen.columns[column.number] = role

    def _row(self, chosen: SheetChoices, row: Row, types: TypeNames) -> None:
        place = f"{row.sheet}-{row.number}"
        fate = self.text(f"fate-{place}")
        chosen.left_out.discard(row.number)
        if fate == "left_out":
            chosen.left_out.add(row.number)
        elif fate == "apart":
            chosen.kept_apart.add(row.number)
        elif fate == "update":
            chosen.kept_apart.discard(row.number)
        changes = {}
        for field in set(FIELDS).intersection(self._form.getlist(f"shown-{place}")):
            if field in ("required", "accepted"):
                ticked = types.in_order(list(map(str, self._form.getlist(f"{field}-{place}"))))
                if ticked != getattr(row.content, field) or field not in row.given:
                    changes[field] = "\n".join(map(types.unmistakable_name, ticked))
            elif (typed := self.text(f"{field}-{place}") or "") != row.typed.get(field, ""):
                changes[field] = typed
        if changes or f"approve-{place}" in self._form:
            chosen.mended[row.number] = row.typed | changes
