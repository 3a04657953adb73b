"""The page that previews an uploaded file, and its buttons: mend, cancel and store."""

from typing import Annotated

from fastapi import Depends, Request, Response
from sqlalchemy import delete
from sqlmodel import col

from app.accounts.guard import Admin, admin_router
from app.db.tables.imports import Upload
from app.imports.destination import as_name, name_from
from app.imports.importing import Import, SetChangedError, read_import
from app.imports.preview import SECTIONS, Preview, PreviewForm, unknown_words
from app.imports.upload_page import takes_a_file
from app.imports.uploads import get_upload, load_upload, mended_rows
from app.library.sets import all_sets
from app.spreadsheets.files import open_file
from app.spreadsheets.headers import field_labels
from app.web.forms import Number
from app.web.visit import PageVisit, Visit

router = admin_router()
_MAX_FIELDS = 25_000  # a list for each column of each sheet


async def _form(request: Request) -> PreviewForm:
    return PreviewForm(await request.form(max_fields=_MAX_FIELDS, max_files=0))


SentForm = Annotated[PreviewForm, Depends(_form)]


@router.get("/importera/{upload_id}")
def preview_import(visit: Visit, upload_id: Number, halted: bool = False) -> Response:
    upload, types, options = load_upload(visit.database, upload_id)
    if upload.set_ids:
        return _done(visit, upload)
    opened = read_import(upload.file_name, upload.content, types, options)
    preview = Preview(opened, opened.diffs(visit.database, ask=True))
    with visit.database.read() as session:
        sets = all_sets(session)
    return visit.render(
        "imports/preview.html",
        upload=upload,
        opened=opened,
        preview=preview,
        diffs=preview.diffs,
        sets=sets,
        new_name=as_name(options.name) or name_from(upload.file_name, opened.file),
        ready=not opened.faults(preview.diffs),
        halted=halted,
        sections=preview.sections(visit.request.query_params),
        unknown_words=unknown_words(opened),
        field_labels=field_labels,
    )


@router.post("/importera/{upload_id}")
@takes_a_file  # the form can hold a correction for every row
def revise_import(visit: Visit, admin: Admin, upload_id: Number, form: SentForm) -> Response:
    """Every button saves the whole form first, so that none of them loses what was typed."""
    upload, types, options = load_upload(visit.database, upload_id)
    if upload.set_ids:
        return _onward(visit, upload)
    opened = read_import(upload.file_name, upload.content, types, options)
    options, action = form.options(opened), form.text("action") or ""
    if action == "leave_out_faulty":
        for diff in opened.revised(options).diffs(visit.database, ask=True):
            for entry in diff.having("faulty"):
                options.of(entry.row.sheet).left_out.add(entry.row.number)
    with visit.database.write() as session:
        kept = get_upload(session, upload_id)
        kept.options, kept.touched_at = options.model_dump_json(), visit.now
    if action == "import":
        return _store(
            visit, admin.email, upload_id, opened.revised(options), form.text("fingerprint")
        )
    section, _dash, page = action.partition("-")
    if section in SECTIONS:
        address = visit.url("preview_import", upload_id=upload_id, **{section: page[:6]})
        return visit.redirect_to(f"{address}#{section}")
    return visit.redirect("preview_import", upload_id=upload_id)


@router.post("/importera/{upload_id}/avbryt")
@takes_a_file
def cancel_import(visit: Visit, upload_id: Number, form: SentForm) -> Response:
    if not form.text("confirmed") and (mended := mended_rows(visit.database, upload_id)):
        return visit.render("imports/cancel.html", upload_id=upload_id, mended=mended)
    with visit.database.write() as session:
        session.execute(delete(Upload).where(col(Upload.id) == upload_id))
    return visit.redirect("import_scenarios")


def _store(
    visit: PageVisit, author: str, upload_id: int, opened: Import, shown: str | None
) -> Response:
    halted = visit.redirect("preview_import", upload_id=upload_id, halted=1)
    diffs = opened.diffs(visit.database, ask=True)
    unseen = opened.faults(diffs) or Preview(opened, diffs).fingerprint != shown
    try:
        with visit.database.write() as session:
            upload = get_upload(session, upload_id)
            if not upload.set_ids:  # or a second press got here first
                if unseen:
                    return halted
                upload.set_ids = [s.id for s in opened.save(session, diffs, author, visit.now)]
                upload.content = b""
    except SetChangedError:
        return halted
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
