"""The view for the whole class. Nothing on it gives control."""

from fastapi import APIRouter, Response

from app.classroom.invitation import invitation
from app.classroom.keys import find_lesson
from app.classroom.seating import count_tables
from app.db.tables.classroom import Lesson
from app.site import PageVisit, Visit
from app.web.problems import ProblemError

router = APIRouter()


@router.get("/projektor/{handle}/nytt")
def poll_projector(visit: Visit, handle: str, shown: str = "") -> Response:
    try:
        with visit.database.read() as session:
            lesson = find_lesson(session, handle)
    except ProblemError:
        return Response(headers={"HX-Refresh": "true"})
    if shown == _signature(visit, lesson):
        return Response(status_code=204)
    return _show(visit, lesson, "classroom/projector_live.html")


@router.get("/projektor/{handle}")
def projector(visit: Visit, handle: str) -> Response:
    with visit.database.read() as session:
        lesson = find_lesson(session, handle)
    return _show(visit, lesson, "classroom/projector.html")


def _show(visit: PageVisit, lesson: Lesson, template: str) -> Response:
    with visit.database.read() as session:
        tables = count_tables(session, lesson)
    return visit.render(
        template,
        lesson=lesson,
        tables=tables,
        code_valid=lesson.code_expires_at > visit.now,
        joining=invitation(visit, visit.url("set_up_table", handle=lesson.handle)),
        signature=_signature(visit, lesson),
    )


def _signature(visit: PageVisit, lesson: Lesson) -> str:
    return f"{lesson.version}-{lesson.code_expires_at > visit.now:d}"
