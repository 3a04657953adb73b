"""The preview of an import, where the admin mends what is wrong and then stores it."""

from typing import Annotated

from fastapi import Depends, Request, Response
from sqlalchemy import delete
from sqlmodel import col

from app.accounts.guard import Admin, admin_router
from app.db.tables.imports import Upload
from app.imports import preview
from app.imports.destination import as_name, name_from
from app.imports.importing import Import, read_import
from app.imports.preview_form import PreviewForm
from app.imports.storing import changed_details
from app.imports.uploads import get_upload, load_upload
from app.library.sets import all_sets
from app.spreadsheets.columns import field_labels
from app.spreadsheets.opening import open_file
from app.web.forms import Number
from app.web.visit import PageVisit, Visit

router = admin_router()
_MAX_FIELDS = 25_000  # a list for each column of each sheet


async def _form(request: Request) -> PreviewForm:
    return PreviewForm(await request.form(max_fields=_MAX_FIELDS, max_files=0))


@router.get("/importera/{upload_id}")
def preview_import(visit: Visit, upload_id: Number, halted: bool = False) -> Response:
    upload, types, wishes = load_upload(visit.database, upload_id)
    if upload.set_ids:
        return _done(visit, upload)
    opened = read_import(upload.file_name, upload.content, types, wishes)
    with visit.database.read() as session:
        plans = opened.plans(session, ask=True)
        sets = all_sets(session)
    details = opened.file.details
    return visit.render(
        "imports/preview.html",
        upload_id=upload_id,
        opened=opened,
        plans=plans,
        sets=sets,
        new_name=as_name(wishes.name) or name_from(upload.file_name, opened.file),
        ready=not opened.faults(plans),
        halted=halted,
        details_change=any(plan.into and changed_details(plan.into, details) for plan in plans),
        sections=preview.sections(opened, plans, visit.request.query_params),
        unknown_words=preview.unknown_words(opened),
        fingerprint=preview.fingerprint(plans),
        labels=field_labels(),
    )


@router.post("/importera/{upload_id}")
def revise_import(
    visit: Visit, admin: Admin, upload_id: Number, form: Annotated[PreviewForm, Depends(_form)]
) -> Response:
    """Every button saves the whole form first, so that none of them loses what was typed."""
    upload, types, wishes = load_upload(visit.database, upload_id)
    if upload.set_ids:
        return _onward(visit, upload)
    opened = read_import(upload.file_name, upload.content, types, wishes)
    wishes, action = form.wishes(opened), form.text("action") or ""
    if action in ("import", "leave_out_faulty"):
        opened = opened.revised(wishes)
    if action == "leave_out_faulty":
        opened.leave_out_faulty_rows()
    with visit.database.write() as session:
        kept = get_upload(session, upload_id)
        kept.wishes, kept.touched_at = wishes.model_dump_json(), visit.now
    if action == "import":
        return _store(visit, admin.email, upload_id, opened, form.text("fingerprint"))
    section, _dash, page = action.partition("-")
    if section in (*preview.SECTIONS, "left_out"):
        address = visit.url("preview_import", upload_id=upload_id, **{section: page[:6]})
        return visit.redirect_to(f"{address}#{section}")
    return visit.redirect("preview_import", upload_id=upload_id)


@router.post("/importera/{upload_id}/avbryt")
def cancel_import(visit: Visit, upload_id: Number) -> Response:
    with visit.database.write() as session:
        session.execute(delete(Upload).where(col(Upload.id) == upload_id))
    return visit.redirect("import_scenarios")


def _store(
    visit: PageVisit, author: str, upload_id: int, opened: Import, shown: str | None
) -> Response:
    with visit.database.write() as session:
        upload = get_upload(session, upload_id)
        if not upload.set_ids:  # or a second press got here first
            plans = opened.plans(session, ask=True)
            if opened.faults(plans) or preview.fingerprint(plans) != shown:
                return visit.redirect("preview_import", upload_id=upload_id, halted=1)
            upload.set_ids = [s.id for s in opened.carry_out(session, plans, author, visit.now)]
            upload.content = b""
    open_file.cache_clear()
    return _onward(visit, upload)


def _onward(visit: PageVisit, upload: Upload) -> Response:
    if len(upload.set_ids) == 1:
        return visit.redirect("edit_set", set_id=upload.set_ids[0], done="imported")
    return visit.redirect("preview_import", upload_id=upload.id)


def _done(visit: PageVisit, upload: Upload) -> Response:
    with visit.database.read() as session:
        sets = [found for found in all_sets(session) if found.id in upload.set_ids]
    return visit.render("imports/done.html", upload=upload, sets=sets)
