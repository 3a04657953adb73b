"""The view for the whole class. Nothing on it gives control."""

from datetime import datetime

from fastapi import APIRouter, Response
from sqlalchemy import bindparam, select

from app.classroom.codes import invitation
from app.classroom.joining import count_tables
from app.classroom.keys import find_lesson
from app.db.tables.classroom import Lesson
from app.movelog import is_token
from app.web.visit import PageVisit, Visit

router = APIRouter()

_lesson = Lesson.core().c
_PROGRESS = select(_lesson.version, _lesson.code_expires_at).where(
    _lesson.handle == bindparam("handle")
)


@router.get("/projektor/{handle}/nytt")
def poll_projector(visit: Visit, handle: str, shown: str = "") -> Response:
    with visit.database.engine.connect() as connection:
        row = is_token(handle) and connection.execute(_PROGRESS, {"handle": handle}).first()
    if not row:
        return Response(headers={"HX-Refresh": "true"})
    if shown == _signature(visit, *row):
        return Response(status_code=204)
    return _show(visit, handle, "classroom/projector_live.html")


@router.get("/projektor/{handle}")
def projector(visit: Visit, handle: str) -> Response:
    return _show(visit, handle, "classroom/projector.html")


def _show(visit: PageVisit, handle: str, template: str) -> Response:
    with visit.database.read() as session:
        lesson = find_lesson(session, handle)
        tables = count_tables(session, lesson)
    return visit.render(
        template,
        lesson=lesson,
        tables=tables,
        code_valid=lesson.code_expires_at > visit.now,
        joining=invitation(visit, visit.url("set_up_table", handle=lesson.handle)),
        signature=_signature(visit, lesson.version, lesson.code_expires_at),
    )


def _signature(visit: PageVisit, version: int, code_expires_at: datetime) -> str:
    return f"{version}-{code_expires_at > visit.now:d}"
