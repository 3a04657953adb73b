"""Spelets delar: characters, types of violence, help contacts, places and topics."""

from typing import Annotated, Literal

from fastapi import Form, Response
from sqlmodel import Session

from app.accounts.guard import admin_router
from app.db.tables.library import Listed, ViolenceType
from app.editor.conflicts import FormConflict
from app.editor.entry_form import EntryForm
from app.editor.game_data import (
    TABLES,
    ListName,
    add_entry,
    can_retire,
    confirm_topics_as_taken,
    move_up,
    update_entry,
)
from app.editor.images import PictureError, as_scene, as_square, read_picture
from app.editor.pictures import (
    erase_unused_pictures,
    erased_picture_errors,
    pictures_changed,
    store_picture,
    takes_a_picture,
)
from app.editor.scenarios import get_or_404
from app.editor.type_use import dependents, old_name_counts, use_by_set
from app.editor.violence_types import ViolenceTypes
from app.i18n import SWEDISH, _, language_name
from app.library.lists import all_entries
from app.library.places import forget_places
from app.library.sets import all_sets
from app.library.terms import languages_lacking
from app.library.topics import headings, read_topics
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
        old_names, sets = old_name_counts(session, ViolenceTypes.read(session)), all_sets(session)
        topics, lacking = read_topics(session), languages_lacking(session)
    return visit.render(
        "editor/game_data.html",
        lacking=lacking,
        topics=topics,
        lists=lists,
        old_names=old_names,
        sets=sets,
    )


@router.get("/delar/valdstyper/{key}/scenarier")
def type_in_scenarios(visit: Visit, key: Line) -> Response:
    with visit.database.read() as session:
        kind = get_or_404(session, ViolenceType, key)
        uses, sets = use_by_set(session, kind), all_sets(session)
    return visit.render("editor/type_use.html", kind=kind, uses=uses, sets=sets)


@router.post("/nya-amnen")
def confirm_topics(visit: Visit, topic: Annotated[list[Line], Form(max_length=500)]) -> Response:
    with visit.database.write() as session:
        confirm_topics_as_taken(session, topic)
    return visit.redirect("game_data", done="entry_saved")


@router.get("/delar/{list_name}")
def new_entry(visit: Visit, list_name: ListName) -> Response:
    return _show(visit, list_name, None, EntryForm(after_match=True), {})


@router.post("/delar/{list_name}")
@takes_a_picture
def create_entry(visit: Visit, list_name: ListName, form: Posted) -> Response:
    errors = _take_picture(visit, list_name, form)
    with visit.database.write() as session:
        entries = all_entries(session, TABLES[list_name])
        errors |= form.errors(TABLES[list_name], entries) | _drop_erased_picture(session, form)
        if len(entries) >= MAX_ENTRIES and list_name != "amnen":
            message = _("Listan har plats för högst %(limit)s. Skriv om en som ni inte använder.")
            errors["name_sv"] = message % {"limit": MAX_ENTRIES}
        if not errors:
            added = add_entry(session, TABLES[list_name], form)
            new_type = added.key if isinstance(added, ViolenceType) else None
            erase_unused_pictures(session, visit.now)
    if errors:
        return _show(visit, list_name, None, form, errors)
    pictures_changed(visit)
    forget_places()
    return visit.redirect("game_data", done="entry_saved", new_type=new_type)


@router.get("/delar/{list_name}/{key}")
def edit_entry(visit: Visit, list_name: ListName, key: Line) -> Response:
    with visit.database.read() as session:
        entry = get_or_404(session, TABLES[list_name], key)
    return _show(visit, list_name, entry, EntryForm.showing(entry), {})


@router.post("/delar/{list_name}/{key}")
@takes_a_picture
def save_entry(visit: Visit, list_name: ListName, key: Line, form: Posted) -> Response:
    table, errors = TABLES[list_name], _take_picture(visit, list_name, form)
    with visit.database.write() as session:
        entry = get_or_404(session, table, key)
        others = [each for each in all_entries(session, table) if each.key != key]
        errors |= form.errors(table, others)
        stored = EntryForm.showing(entry)
        conflict = None if errors else form.conflict_with(stored)
        if not (errors or conflict):
            errors = _drop_erased_picture(session, form)
        if not (errors or conflict):
            update_entry(entry, form)
            erase_unused_pictures(session, visit.now)
    if errors or conflict:
        return _show(visit, list_name, entry, form, errors, conflict)
    pictures_changed(visit)
    forget_places()
    return visit.redirect("game_data", done="entry_saved")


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
    forget_places()
    return visit.redirect("game_data", done="entry_saved")


def _take_picture(visit: PageVisit, list_name: ListName, form: EntryForm) -> dict[str, str]:
    """Stores an upload at once, so that it survives a refused form. Returns its errors."""
    try:
        image = read_picture(form.upload)
    except PictureError as error:
        return {"upload": str(error)}
    if image:
        shaped = as_scene if list_name == "platser" else as_square
        form.picture = store_picture(visit, shaped(image))
    elif form.remove_picture:
        form.picture = ""
    return {}


def _drop_erased_picture(session: Session, form: EntryForm) -> dict[str, str]:
    if errors := erased_picture_errors(session, form.picture):
        form.picture = ""
    return errors


def _show(
    visit: PageVisit,
    list_name: ListName,
    entry: Listed | None,
    form: EntryForm,
    errors: dict[str, str],
    conflict: FormConflict[EntryForm] | None = None,
) -> Response:
    return visit.render(
        "editor/entry.html",
        status=409 if conflict else 422 if errors else 200,
        list_name=list_name,
        entry=entry,
        form=conflict.both if conflict else form,
        conflict=conflict,
        errors=errors,
        headings=headings(),
        translations={code: language_name(code) for code in LANGUAGES if code != SWEDISH},
    )
