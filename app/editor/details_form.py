"""What is said about a set, as its form sends it."""

import re
from collections.abc import Collection
from typing import Self

from pydantic import BaseModel

from app.db.tables.library import ScenarioSet
from app.i18n import _
from app.library.faults import too_long
from app.library.sets import MAX_NAME
from app.web.forms import Line, Paragraphs

MAX_AGE = 120
_LIMITS = {"name": MAX_NAME, "description": 500, "reviewed_by": 200}
_AGES = ("min_age", "max_age")


class DetailsForm(BaseModel):
    name: Line = ""
    description: Paragraphs = ""
    min_age: Line = ""  # text, so that a slip comes back with the rest of the form
    max_age: Line = ""
    language: Line = "sv"
    reviewed_by: Line = ""
    model_written: bool = False

    @classmethod
    def showing(cls, details: ScenarioSet) -> Self:
        ages = {name: "" if (age := getattr(details, name)) is None else str(age) for name in _AGES}
        return cls.model_validate(details.model_dump() | ages)

    def errors(self, taken_names: Collection[str]) -> dict[str, str]:
        errors = dict(too_long(self, _LIMITS))
        if not self.name:
            errors["name"] = _("Ge setet ett namn.")
        elif self.name.casefold() in taken_names:
            errors["name"] = _("Ett annat set heter redan så. Välj ett annat namn.")
        for name in _AGES:
            if (typed := getattr(self, name)) and _age(typed) is None:
                message = _("Skriv åldern med siffror, högst %(limit)s.")
                errors[name] = message % {"limit": MAX_AGE}
        youngest, oldest = _age(self.min_age), _age(self.max_age)
        if youngest is not None and oldest is not None and youngest > oldest:
            errors["max_age"] = _("Den högsta åldern kan inte vara lägre än den lägsta.")
        if not re.fullmatch("[a-z]{2,3}", self.language):
            errors["language"] = _("Välj ett språk i listan.")
        return errors

    def apply_to(self, details: ScenarioSet) -> None:
        ages = {name: _age(getattr(self, name)) for name in _AGES}
        details.sqlmodel_update(self.model_dump() | ages)


def _age(typed: str) -> int | None:
    return int(typed) if re.fullmatch("[0-9]{1,3}", typed) and int(typed) <= MAX_AGE else None
