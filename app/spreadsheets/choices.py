"""What an admin has decided about a file, on top of what we could tell from it."""

from pydantic import BaseModel


class SheetChoices(BaseModel):
    """Keyed by the file's own row and column numbers. None leaves it to us."""

    picked: bool | None = None
    header_row: int | None = None  # 0 for a sheet without headers
    columns: dict[int, str] = {}  # to a role, as in layout.Column
    mended: dict[int, dict[str, str]] = {}  # a row's fields, as typed anew
    left_out: set[int] = set()
    kept_apart: set[int] = set()  # new, however like a stored scenario they look


class Choices(BaseModel):
    sheets: dict[int, SheetChoices] = {}
    types: dict[str, str] = {}  # an unknown word, folded, to a type's key or to "" for none

    def of(self, sheet: int) -> SheetChoices:
        if sheet not in self.sheets:
            self.sheets[sheet] = SheetChoices()
        return self.sheets[sheet]
