"""Spelets delar: the characters, the types of violence and the help contacts."""

from typing import Annotated, Literal

from fastapi import Form, Response

from app.accounts.guard import admin_router
from app.db.tables.library import Listed, ViolenceType
from app.editor.game_data import (
    TABLES,
    EntryForm,
    ListName,
    add_entry,
    can_retire,
    dependents,
    move_up,
)
from app.editor.scenarios import get_or_404
from app.i18n import SWEDISH, _, language_name
from app.library.lists import all_entries
from app.settings import LANGUAGES
from app.web.forms import Line
from app.web.visit import PageVisit, Visit

MAX_ENTRIES = 50  # every match stores a copy of the types, and a tap may tick this many

router = admin_router()
Posted = Annotated[EntryForm, Form()]
Change = Literal["retire", "use_again", "move_up"]


@router.get("/delar")
def game_data(visit: Visit) -> Response:
    with visit.database.read() as session:
        lists = {list_name: all_entries(session, table) for list_name, table in TABLES.items()}
    return visit.render("editor/game_data.html", lists=lists)


@router.get("/delar/{list_name}")
def new_entry(visit: Visit, list_name: ListName) -> Response:
    return _show(visit, list_name, None, EntryForm(), {})


@router.post("/delar/{list_name}")
def create_entry(visit: Visit, list_name: ListName, form: Posted) -> Response:
    with visit.database.write() as session:
        entries = all_entries(session, TABLES[list_name])
        errors = form.errors(TABLES[list_name], entries)
        if len(entries) >= MAX_ENTRIES:
            message = _("Listan har plats för högst %(limit)s. Skriv om en som ni inte använder.")
            errors["name_sv"] = message % {"limit": MAX_ENTRIES}
        if not errors:
            add_entry(session, TABLES[list_name], form)
            return visit.redirect("game_data", done="entry_saved")
    return _show(visit, list_name, None, form, errors)


@router.get("/delar/{list_name}/{key}")
def edit_entry(visit: Visit, list_name: ListName, key: Line) -> Response:
    with visit.database.read() as session:
        entry = get_or_404(session, TABLES[list_name], key)
    return _show(visit, list_name, entry, EntryForm.showing(entry), {})


@router.post("/delar/{list_name}/{key}")
def save_entry(visit: Visit, list_name: ListName, key: Line, form: Posted) -> Response:
    table = TABLES[list_name]
    with visit.database.write() as session:
        entry = get_or_404(session, table, key)
        others = [each for each in all_entries(session, table) if each.key != key]
        if not (errors := form.errors(table, others)):
            entry.sqlmodel_update(form.columns(table))
            return visit.redirect("game_data", done="entry_saved")
    return _show(visit, list_name, entry, form, errors)


@router.get("/delar/{list_name}/{key}/bruk")
def confirm_retiring(visit: Visit, list_name: ListName, key: Line) -> Response:
    with visit.database.read() as session:
        entry = get_or_404(session, TABLES[list_name], key)
        allowed = can_retire(session, entry)
        affected = dependents(session, entry) if isinstance(entry, ViolenceType) else None
    return visit.render(
        "editor/retire.html", list_name=list_name, entry=entry, allowed=allowed, affected=affected
    )


@router.post("/delar/{list_name}/{key}/bruk")
def change_entry(
    visit: Visit, list_name: ListName, key: Line, change: Annotated[Change, Form()]
) -> Response:
    with visit.database.write() as session:
        entry = get_or_404(session, TABLES[list_name], key)
        if change == "move_up":
            move_up(session, entry)
        elif change == "retire" and not can_retire(session, entry):
            return visit.redirect("confirm_retiring", list_name=list_name, key=key)
        else:
            entry.retired = change == "retire"
    return visit.redirect("game_data", done="entry_saved")


def _show(
    visit: PageVisit,
    list_name: ListName,
    entry: Listed | None,
    form: EntryForm,
    errors: dict[str, str],
) -> Response:
    return visit.render(
        "editor/entry.html",
        status=422 if errors else 200,
        list_name=list_name,
        entry=entry,
        form=form,
        errors=errors,
        translations={code: language_name(code) for code in LANGUAGES if code != SWEDISH},
    )
