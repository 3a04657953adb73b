"""Creating a set, and changing its name, description, ages, language and reviewer."""

import re
from collections.abc import Collection
from datetime import datetime
from typing import Annotated, Self

from fastapi import Form, Response
from pydantic import Field
from sqlmodel import Session, func, select

from app.accounts.guard import admin_router
from app.db.tables.library import Revision, ScenarioSet
from app.editor.conflicts import FormConflict, SharedForm
from app.editor.scenarios import get_or_404
from app.editor.sets import names_in_use
from app.i18n import _, language_name
from app.library.faults import too_long
from app.library.reviews import MAX_REVIEWER, review_whole_set
from app.library.sets import MAX_NAME, add_set
from app.settings import LANGUAGES
from app.text import visible
from app.web.forms import Line, Number, Paragraphs
from app.web.visit import PageVisit, Visit

MAX_AGE = 120
_LIMITS = {"name": MAX_NAME, "description": 500, "reviewed_by": MAX_REVIEWER}
_AGES = ("min_age", "max_age")


class DetailsForm(SharedForm):
    name: Line = ""
    description: Paragraphs = ""
    min_age: Line = ""  # text, so that an invalid number can be shown again with its error
    max_age: Line = ""
    language: Line = "sv"
    reviewed_by: Line = ""
    model_written: bool = False
    # The newest revision when the form was opened. A review covers nothing saved after it.
    newest: Number | None = Field(default=None, exclude=True)

    @classmethod
    def showing(cls, details: ScenarioSet) -> Self:
        ages = {name: "" if (age := getattr(details, name)) is None else str(age) for name in _AGES}
        return cls.model_validate(details.model_dump() | ages).opened()

    def errors(self, taken_names: Collection[str]) -> dict[str, str]:
        errors = dict(too_long(self, _LIMITS))
        if not visible(self.name):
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

    def apply_to(self, session: Session, details: ScenarioSet, now: datetime) -> None:
        """Copies the form to the set.

        Naming a reviewer records a review; changing the name does not.
        """
        was_reviewed = bool(details.reviewed_by)
        ages = {name: _age(getattr(self, name)) for name in _AGES}
        details.sqlmodel_update(self.values | ages)
        if bool(self.reviewed_by) != was_reviewed:
            review_whole_set(session, details, now, self.newest)


def _age(typed: str) -> int | None:
    return int(typed) if re.fullmatch("[0-9]{1,3}", typed) and int(typed) <= MAX_AGE else None


router = admin_router()

# A set needs no interface in its language. These are the likeliest in a Swedish school.
# An imported set keeps any other.
_OTHER_LANGUAGES = "ar bs da de es fa fi fit fr ku nb pl rom se so ti tr uk yi"


@router.get("/set/nytt")
def new_set(visit: Visit) -> Response:
    return _show(visit, None, DetailsForm(), {})


@router.post("/set/nytt")
def create_set(visit: Visit, form: Annotated[DetailsForm, Form()]) -> Response:
    with visit.database.write() as session:
        if not (errors := form.errors(names_in_use(session))):
            added = add_set(session, form.name)
            form.apply_to(session, added, visit.now)
            return visit.redirect("edit_set", set_id=added.id, done="created")
    return _show(visit, None, form, errors)


@router.get("/set/{set_id}/uppgifter")
def edit_set_details(visit: Visit, set_id: Number) -> Response:
    with visit.database.read() as session:
        details = get_or_404(session, ScenarioSet, set_id)
        form = DetailsForm.showing(details)
        form.newest = session.exec(select(func.max(Revision.id))).one()
    return _show(visit, details, form, {})


@router.post("/set/{set_id}/uppgifter")
def save_set_details(
    visit: Visit, set_id: Number, form: Annotated[DetailsForm, Form()]
) -> Response:
    with visit.database.write() as session:
        details = get_or_404(session, ScenarioSet, set_id)
        errors = form.errors(names_in_use(session) - {details.name.casefold()})
        conflict = None if errors else form.conflict_with(DetailsForm.showing(details))
        if not (errors or conflict):
            form.apply_to(session, details, visit.now)
            return visit.redirect("edit_set", set_id=set_id, done="saved")
    return _show(visit, details, form, errors, conflict)


def _show(
    visit: PageVisit,
    details: ScenarioSet | None,
    form: DetailsForm,
    errors: dict[str, str],
    conflict: FormConflict[DetailsForm] | None = None,
) -> Response:
    codes = [*LANGUAGES, *_OTHER_LANGUAGES.split(), *([details.language] if details else [])]
    return visit.render(
        "editor/details.html",
        status=409 if conflict else 422 if errors else 200,
        set=details,
        form=conflict.both if conflict else form,
        conflict=conflict,
        errors=errors,
        languages={code: language_name(code).capitalize() for code in codes},
    )
