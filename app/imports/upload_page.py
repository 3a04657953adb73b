"""The page for uploading a file, and the files to download: a template, or a set."""

from http import HTTPStatus
from io import BytesIO
from typing import Annotated
from zipfile import ZIP_DEFLATED, ZipFile

from fastapi import Depends, Query, Request, Response
from starlette.datastructures import UploadFile
from starlette.exceptions import HTTPException

from app.accounts.guard import admin_router, takes_uploads
from app.db.tables.library import ScenarioSet
from app.i18n import _
from app.imports.exporting import (
    export,
    export_for_translator,
    named_parts,
    stored_type_names,
)
from app.imports.options import ImportOptions
from app.imports.uploads import keep_upload, unfinished_uploads
from app.library.scenario import MAX_TEXT
from app.library.sets import slug_of
from app.library.translation_languages import LanguageError, language_to_translate
from app.spreadsheets.files import EXTENSIONS, open_file
from app.spreadsheets.sheet import (
    MAX_BYTES,
    MAX_MEGABYTES,
    MAX_SCENARIOS,
    UnreadableError,
    too_large,
)
from app.spreadsheets.writing import FORMATS, template
from app.text import tidy_line
from app.web.forms import Line, Number
from app.web.problems import ProblemError, problem_for
from app.web.visit import PageVisit, Visit

router = admin_router()
IntoSet = Annotated[Number | None, Query(alias="set")]
_MAX_FILE_NAME = 200
takes_a_file = takes_uploads(MAX_MEGABYTES, lambda: str(too_large()))


@router.get("/importera")
def import_scenarios(visit: Visit, set_id: IntoSet = None) -> Response:
    return _upload_page(visit, set_id)


async def _sent_file(request: Request) -> tuple[str, bytes] | str:
    """Its name and content, or why there is none."""
    try:
        async with request.form() as form:
            file = form.get("file")
            if not isinstance(file, UploadFile) or not file.filename:
                return _("Välj en fil först.")
            return tidy_line(file.filename)[-_MAX_FILE_NAME:], await file.read(MAX_BYTES + 1)
    except HTTPException as error:
        if error.status_code != HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
            raise
        return str(too_large())


@router.post("/importera")
@takes_a_file
def upload_file(
    visit: Visit,
    sent: Annotated[tuple[str, bytes] | str, Depends(_sent_file)],
    set_id: IntoSet = None,
) -> Response:
    if isinstance(sent, str):
        return _upload_page(visit, set_id, sent)
    name, content = sent
    try:
        open_file(name, content)
    except UnreadableError as error:
        return _upload_page(visit, set_id, str(error))
    upload_id = keep_upload(visit.database, name, content, ImportOptions(set_id=set_id), visit.now)
    return visit.redirect("preview_import", upload_id=upload_id)


def _upload_page(visit: PageVisit, set_id: int | None, error: str | None = None) -> Response:
    with visit.database.read() as session:
        into = session.get(ScenarioSet, set_id) if set_id else None
        unfinished = unfinished_uploads(session)
    return visit.render(
        "imports/upload.html",
        status=400 if error else 200,
        into=into,
        unfinished=unfinished,
        error=error,
        extensions=EXTENSIONS,
        limits={"megabytes": MAX_MEGABYTES, "rows": MAX_SCENARIOS, "letters": MAX_TEXT},
    )


@router.get("/set/{set_id}/exportera/{extension}")
def export_set(visit: Visit, set_id: Number, extension: str, language: Line = "") -> Response:
    """With a `language`, the file is a translator's."""
    with visit.database.read() as session:
        found = session.get(ScenarioSet, set_id)
        if not found or extension not in FORMATS or (language and extension == "toml"):
            raise problem_for(404)
        if not language:
            return _download(export(session, found, extension), found.slug, extension)
        try:
            code = language_to_translate(session, found, language)
        except LanguageError as error:
            raise ProblemError(422, _("Setet går inte att exportera"), str(error)) from None
        parts = export_for_translator(session, found, extension, code)
    return _download(parts, f"{found.slug}-{code}", extension)


@router.get("/mall/{extension}")
def import_template(visit: Visit, extension: str) -> Response:
    if extension not in FORMATS:
        raise problem_for(404)
    with visit.database.read() as session:
        types = stored_type_names(session)
    return _download([template(extension, types)], _("Scenarier"), extension)


def _download(parts: list[bytes], name: str, extension: str) -> Response:
    """Several files come in one .zip."""
    stem, content, media_type = slug_of(name), parts[0], FORMATS[extension].media_type
    if len(parts) > 1:
        packed = BytesIO()
        with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
            for part_name, part in named_parts(stem, parts).items():
                archive.writestr(f"{part_name}.{extension}", part)
        content, extension, media_type = packed.getvalue(), "zip", "application/zip"
    headers = {"Content-Disposition": f'attachment; filename="{stem}.{extension}"'}
    return Response(content, media_type=media_type, headers=headers)
