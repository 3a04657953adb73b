"""Creating a set, and changing its name, description, ages, language and review."""

from typing import Annotated

from fastapi import Form, Response

from app.accounts.guard import admin_router
from app.db.tables.library import ScenarioSet
from app.editor.details_form import DetailsForm
from app.editor.finding import find
from app.editor.sets import names_in_use
from app.i18n import language_name
from app.library.sets import add_set
from app.settings import LANGUAGES
from app.web.forms import Number
from app.web.visit import PageVisit, Visit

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
            form.apply_to(added)
            return visit.redirect("edit_set", set_id=added.id, done="created")
    return _show(visit, None, form, errors)


@router.get("/set/{set_id}/uppgifter")
def edit_set_details(visit: Visit, set_id: Number) -> Response:
    with visit.database.read() as session:
        details = find(session, ScenarioSet, set_id)
    return _show(visit, details, DetailsForm.showing(details), {})


@router.post("/set/{set_id}/uppgifter")
def save_set_details(
    visit: Visit, set_id: Number, form: Annotated[DetailsForm, Form()]
) -> Response:
    with visit.database.write() as session:
        details = find(session, ScenarioSet, set_id)
        if not (errors := form.errors(names_in_use(session) - {details.name.casefold()})):
            form.apply_to(details)
            return visit.redirect("edit_set", set_id=set_id, done="saved")
    return _show(visit, details, form, errors)


def _show(
    visit: PageVisit, details: ScenarioSet | None, form: DetailsForm, errors: dict[str, str]
) -> Response:
    codes = [*LANGUAGES, *_OTHER_LANGUAGES.split(), *([details.language] if details else [])]
    return visit.render(
        "editor/details.html",
        status=422 if errors else 200,
        set=details,
        form=form,
        errors=errors,
        languages={code: language_name(code).capitalize() for code in codes},
    )
