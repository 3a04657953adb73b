"""Spelets delar: the characters, the types of violence and the help contacts."""

from typing import Annotated, Literal

from fastapi import Form, Response

from app.accounts.guard import admin_router
from app.db.tables.library import Listed, ViolenceType
from app.editor.finding import find
from app.editor.game_data import TABLES, Part, add_entry, can_retire, dependents, move_up
from app.editor.game_data_form import PartForm
from app.i18n import SWEDISH, _, language_name
from app.library.lists import all_entries
from app.settings import LANGUAGES
from app.web.forms import Line
from app.web.visit import PageVisit, Visit

MAX_ENTRIES = 50  # every match stores a copy of the types, and a tap may tick this many

router = admin_router()
Posted = Annotated[PartForm, Form()]
Change = Literal["retire", "use_again", "move_up"]


@router.get("/delar")
def list_parts(visit: Visit) -> Response:
    with visit.database.read() as session:
        parts = {part: all_entries(session, table) for part, table in TABLES.items()}
    return visit.render("editor/parts.html", parts=parts)


@router.get("/delar/{part}")
def new_part(visit: Visit, part: Part) -> Response:
    return _show(visit, part, None, PartForm(), {})


@router.post("/delar/{part}")
def add_part(visit: Visit, part: Part, form: Posted) -> Response:
    with visit.database.write() as session:
        entries = all_entries(session, TABLES[part])
        errors = form.errors(TABLES[part], entries)
        if len(entries) >= MAX_ENTRIES:
            message = _("Listan har plats för högst %(limit)s. Skriv om en som ni inte använder.")
            errors["name_sv"] = message % {"limit": MAX_ENTRIES}
        if not errors:
            add_entry(session, TABLES[part], form)
            return visit.redirect("list_parts", done="part_saved")
    return _show(visit, part, None, form, errors)


@router.get("/delar/{part}/{key}")
def edit_part(visit: Visit, part: Part, key: Line) -> Response:
    with visit.database.read() as session:
        entry = find(session, TABLES[part], key)
    return _show(visit, part, entry, PartForm.showing(entry), {})


@router.post("/delar/{part}/{key}")
def save_part(visit: Visit, part: Part, key: Line, form: Posted) -> Response:
    table = TABLES[part]
    with visit.database.write() as session:
        entry = find(session, table, key)
        others = [each for each in all_entries(session, table) if each.key != key]
        if not (errors := form.errors(table, others)):
            entry.sqlmodel_update(form.columns(table))
            return visit.redirect("list_parts", done="part_saved")
    return _show(visit, part, entry, form, errors)


@router.get("/delar/{part}/{key}/bruk")
def confirm_retiring(visit: Visit, part: Part, key: Line) -> Response:
    with visit.database.read() as session:
        entry = find(session, TABLES[part], key)
        allowed = can_retire(session, entry)
        affected = dependents(session, entry) if isinstance(entry, ViolenceType) else None
    return visit.render(
        "editor/retire.html", part=part, entry=entry, allowed=allowed, affected=affected
    )


@router.post("/delar/{part}/{key}/bruk")
def change_part(visit: Visit, part: Part, key: Line, change: Annotated[Change, Form()]) -> Response:
    with visit.database.write() as session:
        entry = find(session, TABLES[part], key)
        if change == "move_up":
            move_up(session, entry)
        elif change == "retire" and not can_retire(session, entry):
            return visit.redirect("confirm_retiring", part=part, key=key)
        else:
            entry.retired = change == "retire"
    return visit.redirect("list_parts", done="part_saved")


def _show(
    visit: PageVisit, part: Part, entry: Listed | None, form: PartForm, errors: dict[str, str]
) -> Response:
    return visit.render(
        "editor/part.html",
        status=422 if errors else 200,
        part=part,
        entry=entry,
        form=form,
        errors=errors,
        translations={code: language_name(code) for code in LANGUAGES if code != SWEDISH},
    )
