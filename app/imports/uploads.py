"""Keeping a file, and the admin's work on it, from one request to the next."""

from datetime import datetime, timedelta

from sqlalchemy import delete
from sqlmodel import Session, col, select

from app.db import Database
from app.db.tables.imports import Upload
from app.i18n import _
from app.imports.exporting import stored_type_names
from app.imports.options import Clash, ImportOptions, merge_options
from app.spreadsheets.type_names import TypeNames
from app.web.problems import ProblemError, problem_for

KEPT_FOR = timedelta(days=14)


def keep_upload(
    database: Database, file_name: str, content: bytes, options: ImportOptions, now: datetime
) -> int:
    upload = Upload(
        file_name=file_name, content=content, options=options.model_dump_json(), touched_at=now
    )
    with database.write() as session:
        forget_old_uploads(session, now)
        session.add(upload)
    return upload.id


def forget_old_uploads(session: Session, now: datetime) -> None:
    session.execute(delete(Upload).where(col(Upload.touched_at) < now - KEPT_FOR))


def unfinished_uploads(session: Session) -> list[tuple[int, str]]:
    query = select(Upload.id, Upload.file_name, Upload.set_ids).order_by(col(Upload.id).desc())
    return [(number, name) for number, name, set_ids in session.exec(query) if not set_ids]


def mended_rows(database: Database, upload_id: int) -> int:
    """How many rows have corrections that would be lost with the upload."""
    with database.read() as session:
        upload = session.get(Upload, upload_id)
    if upload is None or upload.set_ids:
        return 0
    sheets = ImportOptions.model_validate_json(upload.options).sheets.values()
    return sum(len(sheet.mended_rows) for sheet in sheets)


def get_upload(session: Session, upload_id: int) -> Upload:
    if upload := session.get(Upload, upload_id):
        return upload
    raise ProblemError(
        404,
        _("Den här importen finns inte kvar"),
        _("Den har avbrutits eller blivit för gammal. Ladda upp filen igen."),
    )


def load_upload(database: Database, upload_id: int) -> tuple[Upload, TypeNames, ImportOptions]:
    with database.read() as session:
        upload = get_upload(session, upload_id)
        return upload, stored_type_names(session), ImportOptions.model_validate_json(upload.options)


def options_as_shown(upload: Upload, based_on: int | None) -> ImportOptions:
    """`based_on` counts the saves that there had been when a page was shown."""
    versions = [*upload.earlier_options, upload.options]
    if based_on is None or based_on >= len(versions):
        raise problem_for(400)
    return ImportOptions.model_validate_json(versions[based_on])


def save_options(
    database: Database,
    upload_id: int,
    shown: ImportOptions,
    mine: ImportOptions,
    keep: str,
    now: datetime,
) -> tuple[Upload, list[Clash]]:
    """Merged with what others have saved. At a clash, `keep` must be "mine" or "theirs"."""
    with database.write() as session:
        upload = get_upload(session, upload_id)
        stored = ImportOptions.model_validate_json(upload.options)
        both, clashes = merge_options(shown, mine, stored, keep_theirs=keep == "theirs")
        if clashes and not keep:
            return upload, clashes
        if not upload.set_ids:
            upload.earlier_options = [*upload.earlier_options, upload.options]
            upload.options, upload.touched_at = both.model_dump_json(), now
    return upload, []
