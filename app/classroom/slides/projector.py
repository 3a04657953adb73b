"""The projector during a lesson: the plan's slides, with the code or the scenarios between them."""

from datetime import datetime
from typing import Annotated

from fastapi import Form, Response
from pydantic import BaseModel

from app.classroom.access import check_controls, controls
from app.classroom.classes.memory import record_projected, scenarios_of
from app.classroom.keys import Keys, router_with_keys
from app.classroom.lessons.codes import renew_code
from app.classroom.lessons.invitations import invitation
from app.classroom.lessons.progress import read_version_in_play
from app.classroom.lessons.storage import change_lesson, find_lesson, lesson_at, note_play
from app.classroom.lessons.tables import all_done, count_tables, tables_present
from app.classroom.limits import check_space
from app.classroom.polls import poll
from app.classroom.showing import may_be_shown
from app.classroom.slides.position import current_position, slides_of
from app.classroom.slides.slide_show import slide_context
from app.db.tables.classroom import Lesson
from app.matches.counting import count_projected
from app.web.forms import Number
from app.web.problems import problem_for
from app.web.visit import PageVisit, Visit

router = router_with_keys()


class Projected(BaseModel):
    """The class has come to a scenario's answer, or has swapped the scenario away."""

    revision: Number
    swapped: bool = False
    following: Number | None = None  # the next revision in the show


@router.get("/projektor/{handle}/nytt")
@poll
def poll_projector(visit: Visit, handle: str, shown: str = "") -> Response:
    playing = read_version_in_play(visit.database, handle)
    if playing and shown == _signature(playing.version, playing.code_expires_at, visit.now):
        return Response(status_code=204)
    with visit.database.read() as session:
        lesson = lesson_at(session, handle)
    if not lesson or lesson.projector_only:
        return Response(headers={"HX-Refresh": "true"})
    live = _live(visit, lesson)
    if shown == live["signature"]:
        return Response(status_code=204)
    return visit.render("classroom/slides/projector_live.html", 200, **live)


@router.get("/projektor/{handle}")
def projector(visit: Visit, keys: Keys, handle: str, prov: bool = False) -> Response:
    """With `prov` the slides are only previewed, and no scenario counts as met."""
    with visit.database.read() as session:
        lesson = find_lesson(session, handle)
        if lesson.projector_only:  # it holds the answers, and records what the class has met
            check_controls(keys, session, lesson)
        in_control = controls(keys, session, lesson)
    if in_control:
        lesson = renew_code(visit.database, lesson, visit.now)
    showing = may_be_shown(visit.database, lesson)
    position = current_position(lesson, slides_of(visit.database, lesson, showing), visit.now)
    slides = [slide for slide in position.slides if slide.part != "debrief"]
    context = slide_context(visit, keys, lesson, showing, slides) | _live(visit, lesson)
    context |= {"position": None if prov else position, "preview": prov}
    return visit.render("classroom/slides/projector.html", 200, **context)


@router.post("/projektor/{handle}")
def note_projected(
    visit: Visit, keys: Keys, handle: str, form: Annotated[Projected, Form()]
) -> Response:
    """Records a projected scenario. A late report may name a revision that is no longer current."""
    with visit.database.read() as session:
        lesson = check_controls(keys, session, find_lesson(session, handle))
        scenario = scenarios_of(session, [form.revision]).get(form.revision)
    if scenario not in may_be_shown(visit.database, lesson).allowed:
        raise problem_for(400)
    check_space(visit.quota)
    with change_lesson(visit.database, handle) as (session, lesson):
        is_new = record_projected(session, lesson, form.revision, visit.now, skipped=form.swapped)
        if is_new and not lesson.trial:
            count_projected(visit, session, form.revision)
        note_play(lesson, visit.now)
    if visit.is_htmx:
        return Response(status_code=204)
    following = f"scenario-{form.following}" if form.following else "after"
    slide = following if form.swapped else f"answer-{form.revision}"
    return visit.redirect_to(f"{visit.url('projector', handle=handle)}#{slide}")


def _live(visit: PageVisit, lesson: Lesson) -> dict[str, object]:
    """For the slide that follows the lesson while the tables play."""
    with visit.database.read() as session:
        tables = count_tables(session, lesson)
    # Tables that are done before the end may still play again, so the debrief waits for it.
    may_debrief = lesson.debrief_open or (
        lesson.ended and all_done(lesson, tables_present(visit.database, lesson))
    )
    return {
        "lesson": lesson,
        "tables": tables,
        "may_debrief": may_debrief,
        "code_valid": lesson.code_expires_at > visit.now,
        "joining": invitation(visit, visit.url("set_up_table", handle=lesson.handle), lesson),
        "signature": _signature(lesson.version, lesson.code_expires_at, visit.now, may_debrief),
    }


def _signature(version: int, expires: datetime, now: datetime, may_debrief: bool = False) -> str:
    return f"{version}-{expires > now:d}{may_debrief:d}"
