"""What the whole class sees: the code, a plan's slides, scenarios without tables, and the debrief.

Each is one page of slides, so poor wifi cannot stop it half-way. Nothing on it gives control.
"""

from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Form, Response
from sqlalchemy import bindparam
from sqlmodel import select
from starlette.concurrency import run_in_threadpool

from app.classroom.bar import TableStatus
from app.classroom.keys import controlled_lesson, controls, find_lesson
from app.classroom.lessons.codes import invitation
from app.classroom.lessons.plan_pages import plan_of
from app.classroom.lessons.storage import (
    TableAtPlay,
    count_tables,
    label_of,
    setup_of,
    tables_present,
    write_lesson,
)
from app.classroom.slides.debrief import sum_up
from app.db.tables.classroom import Lesson, LessonPhase
from app.db.tables.library import HelpContact, ViolenceType
from app.i18n import _
from app.library.chosen import MAX_CHOSEN
from app.library.lists import in_use
from app.library.revisions import read_revisions
from app.library.translated import translations_for_many
from app.movelog import is_token
from app.spreadsheets.writing import FORMATS
from app.web.forms import Number
from app.web.problems import ProblemError, problem_for
from app.web.visit import PageVisit, Visit

router = APIRouter()

MAX_PROJECTED = MAX_CHOSEN  # scenarios in one slide show

_LESSON = select(Lesson).where(Lesson.handle == bindparam("handle"))
_lesson = Lesson.core().c
_WHILE_TABLES_PLAY = select(_lesson.version, _lesson.code_expires_at).where(
    _lesson.handle == bindparam("handle"),
    _lesson.phase == LessonPhase.PLAYING.value,
    ~_lesson.projector_only,
    ~_lesson.debrief_open,
)


@router.get("/projektor/{handle}/nytt")
async def poll_projector(visit: Visit, handle: str, shown: str = "") -> Response:
    if is_token(handle):
        row = await visit.peek(
            lambda connection: connection.execute(_WHILE_TABLES_PLAY, {"handle": handle}).first()
        )
        if row and shown == _signature(visit, row.version, row.code_expires_at):
            return Response(status_code=204)
    return await run_in_threadpool(_show_any_news, visit, handle, shown)


def _show_any_news(visit: PageVisit, handle: str, shown: str) -> Response:
    with visit.database.read() as session:
        lesson = is_token(handle) and session.exec(_LESSON, params={"handle": handle}).first()
    if not lesson or lesson.projector_only:
        return Response(headers={"HX-Refresh": "true"})
    live = _live(visit, lesson)
    if shown == live["signature"]:
        return Response(status_code=204)
    return visit.render("classroom/slides/projector_live.html", 200, **live)


@router.get("/projektor/{handle}")
def projector(visit: Visit, handle: str, prov: bool = False) -> Response:
    """With `prov` the slides are only previewed, and no scenario counts as met."""
    with visit.database.read() as session:
        lesson = find_lesson(session, handle)
        if lesson.projector_only:  # it holds the answers, and records what the class has met
            controlled_lesson(visit, session, handle)
    deck = setup_of(lesson).as_of_today(visit.database).deck if lesson.projector_only else ()
    scenarios = read_revisions(visit.database, deck[:MAX_PROJECTED])
    context = _slides(visit, lesson, list(scenarios)) | _live(visit, lesson)
    context |= {"scenarios": scenarios, "preview": prov}
    return visit.render("classroom/slides/projector.html", 200, **context)


@router.post("/projektor/{handle}")
def note_projected(visit: Visit, handle: str, revision: Annotated[Number, Form()]) -> Response:
    """The class has come to a scenario's answer."""
    with write_lesson(visit, handle) as session:
        lesson = controlled_lesson(visit, session, handle)
        if revision not in setup_of(lesson).deck:
            raise problem_for(400)
        lesson.projected = list(dict.fromkeys([*lesson.projected, revision]))
        lesson.play_began_at = lesson.play_began_at or visit.now
        lesson.version += 1
    if visit.is_htmx:
        return Response(status_code=204)
    return visit.redirect_to(f"{visit.url('projector', handle=handle)}#answer-{revision}")


@router.get("/projektor/{handle}/samtal")
def debrief(visit: Visit, handle: str) -> Response:
    with visit.database.read() as session:
        lesson = find_lesson(session, handle)
        in_control = controls(visit, session, lesson)
    if in_control and lesson.ended and not lesson.debrief_open:  # an earlier look opens nothing
        with write_lesson(visit, handle) as session:
            lesson = find_lesson(session, handle)
            lesson.debrief_open = lesson.ended
    tables = tables_present(visit.database, lesson)
    if not (in_control or lesson.debrief_open or _all_done(lesson, tables)):
        advice = _(
            "Här står svaren. Sidan öppnas när spelledaren vill, eller när alla bord är klara."
        )
        raise ProblemError(403, _("Samtalet har inte börjat"), advice)
    summary = sum_up(visit.database, tables)
    context = _slides(visit, lesson, [figures.revision for figures in summary.talking_points])
    return visit.render("classroom/slides/debrief.html", 200, debrief=summary, **context)


@router.get("/lektion/{handle}/underlag")
def debrief_report(visit: Visit, handle: str) -> Response:
    """Every scenario and figure, for the facilitator alone."""
    with visit.database.read() as session:
        lesson = controlled_lesson(visit, session, handle)
    return visit.render(
        "classroom/slides/report.html",
        lesson=lesson,
        setup=setup_of(lesson),
        label=label_of(visit, lesson),
        debrief=sum_up(visit.database, tables_present(visit.database, lesson)),
    )


@router.get("/lektion/{handle}/samtal.xlsx")
def export_debrief(visit: Visit, handle: str) -> Response:
    from app.classroom.slides.debrief_sheet import as_workbook  # its openpyxl takes 9 MB

    with visit.database.read() as session:
        lesson = controlled_lesson(visit, session, handle)
    name = f"beastander-{label_of(visit, lesson).date}.xlsx"
    return Response(
        as_workbook(sum_up(visit.database, tables_present(visit.database, lesson))),
        media_type=FORMATS["xlsx"].media_type,
        headers={"Content-Disposition": f'attachment; filename="{name}"'},
    )


def _slides(visit: PageVisit, lesson: Lesson, revisions: list[int]) -> dict[str, object]:
    setup = setup_of(lesson)
    translations = translations_for_many(visit, revisions, answered=True)
    with visit.database.read() as session:
        return {
            "lesson": lesson,
            "setup": setup,
            "plan": plan_of(setup),
            "label": label_of(visit, lesson),
            "translations": translations,
            "types": in_use(session, ViolenceType),
            "contacts": in_use(session, HelpContact),
            "in_control": controls(visit, session, lesson),
        }


def _live(visit: PageVisit, lesson: Lesson) -> dict[str, object]:
    """For the slide that follows the lesson while the tables play."""
    with visit.database.read() as session:
        tables = count_tables(session, lesson)
    may_debrief = _may_debrief(visit, lesson)
    return {
        "lesson": lesson,
        "tables": tables,
        "may_debrief": may_debrief,
        "code_valid": lesson.code_expires_at > visit.now,
        "joining": invitation(visit, visit.url("set_up_table", handle=lesson.handle), lesson),
        "signature": _signature(visit, lesson.version, lesson.code_expires_at, may_debrief),
    }


def _may_debrief(visit: PageVisit, lesson: Lesson) -> bool:
    """Whether to offer it. Tables that are done before the end may still play again."""
    if lesson.debrief_open:
        return True
    return lesson.ended and _all_done(lesson, tables_present(visit.database, lesson))


def _all_done(lesson: Lesson, tables: list[TableAtPlay]) -> bool:
    return (lesson.ended or bool(tables)) and all(
        TableStatus.at(at.table, lesson).time_limit.applied_to(at.games[-1].state).over
        for at in tables
    )


def _signature(
    visit: PageVisit, version: int, code_expires_at: datetime, may_debrief: bool = False
) -> str:
    return f"{version}-{code_expires_at > visit.now:d}{may_debrief:d}"
