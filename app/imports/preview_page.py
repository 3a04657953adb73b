"""The page that previews an uploaded file, and its buttons: mend, cancel and store."""

from typing import Annotated

from fastapi import Depends, Request, Response
from sqlalchemy import delete
from sqlmodel import col

from app.accounts.guard import Admin, admin_router
from app.db.tables.imports import Upload
from app.imports.destination import as_name, name_from
from app.imports.importing import Import, SetChangedError, read_import
from app.imports.options import ImportOptions
from app.imports.preview import SECTIONS, Preview, PreviewForm, unknown_words
from app.imports.remarks import advice_on_letters, open_questions
from app.imports.upload_page import takes_a_file
from app.imports.uploads import get_upload, load_upload, mended_rows, options_as_shown, save_options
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
        unanswered=len(open_questions(preview.diffs)),
        advice_on_letters=advice_on_letters(preview.diffs),
        sections=preview.sections(visit.request.query_params),
        unknown_words=unknown_words(opened),
        field_labels=field_labels,
    )


@router.post("/importera/{upload_id}")
@takes_a_file  # the form can hold a correction for every row
def revise_import(visit: Visit, admin: Admin, upload_id: Number, form: SentForm) -> Response:
    """Every button saves the whole form first, so that none of them loses what was typed."""
    upload, types, _options = load_upload(visit.database, upload_id)
    if upload.set_ids:
        return _done(visit, upload, too_late=form)
    shown = options_as_shown(upload, form.number("based_on"))
    opened = read_import(upload.file_name, upload.content, types, shown)
    mine, keep, action = form.options(opened), form.text("keep") or "", form.text("action") or ""
    upload, clashes = save_options(visit.database, upload_id, shown, mine, keep, visit.now)
    if upload.set_ids:
        return _done(visit, upload, too_late=form)
    if clashes:
        return visit.render("imports/clash.html", 409, upload=upload, clashes=clashes, form=form)
    opened = opened.revised(ImportOptions.model_validate_json(upload.options))
    if action == "leave_out_faulty":
        _leave_out_faulty(visit, upload_id, opened)
    if action == "import":
        return _store(visit, admin.email, upload, opened, form)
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


def _leave_out_faulty(visit: PageVisit, upload_id: int, opened: Import) -> None:
    options = opened.options.model_copy(deep=True)
    for diff in opened.diffs(visit.database, ask=True):
        for entry in diff.entries:
            if entry.outcome == "faulty":
                options.of(entry.row.sheet).left_out.add(entry.row.number)
    save_options(visit.database, upload_id, opened.options, options, "mine", visit.now)


def _store(
    visit: PageVisit, author: str, saved: Upload, opened: Import, form: PreviewForm
) -> Response:
    halted = visit.redirect("preview_import", upload_id=saved.id, halted=1)
    diffs = opened.diffs(visit.database, ask=True)
    unseen = Preview(opened, diffs).fingerprint != form.text("fingerprint")
    stopped = unseen or opened.faults(diffs) or open_questions(diffs)
    try:
        with visit.database.write() as session:
            upload = get_upload(session, saved.id)
            if not (too_late := bool(upload.set_ids)):
                if stopped or upload.options != saved.options:
                    return halted
                upload.set_ids = [s.id for s in opened.save(session, diffs, author, visit.now)]
                upload.content, upload.earlier_options = b"", []
    except SetChangedError:
        return halted
    if too_late:
        return _done(visit, upload, too_late=form)
    open_file.cache_clear()
    if len(upload.set_ids) == 1:
        return visit.redirect("edit_set", set_id=upload.set_ids[0], done="imported")
    return visit.redirect("preview_import", upload_id=upload.id)


def _done(visit: PageVisit, upload: Upload, too_late: PreviewForm | None = None) -> Response:
    """The page after an import. A form that came `too_late` is shown its unsaved texts."""
    with visit.database.read() as session:
        sets = [found for found in all_sets(session) if found.id in upload.set_ids]
    status = 409 if too_late else 200
    return visit.render("imports/done.html", status, upload=upload, sets=sets, too_late=too_late)
