"""Keeping the projector and the facilitator's phone on the same slide."""

from typing import Annotated

from fastapi import Form, Response
from fastapi.responses import PlainTextResponse

from app.classroom.access import controlled_lesson, controls
from app.classroom.classes.memory import record_projected
from app.classroom.keys import DeviceKeys, Keys, router_with_keys
from app.classroom.lessons.overview import back_to_overview
from app.classroom.lessons.progress import read_slide_turns
from app.classroom.lessons.storage import change_lesson, find_lesson, note_play
from app.classroom.limits import check_space
from app.classroom.polls import poll
from app.classroom.showing import may_be_shown
from app.classroom.slides.position import (
    Position,
    current_position,
    find_position,
    slides_of,
    turn_to,
)
from app.web.forms import Line, Number
from app.web.visit import PageVisit, Visit

router = router_with_keys()


@router.get("/projektor/{handle}/bild")
@poll
def poll_position(visit: Visit, keys: Keys, handle: str, shown: str = "") -> Response:
    """A projector asks every second or two, so a poll without news is one query."""
    turns = read_slide_turns(visit.database, handle)
    if turns is None or shown == str(turns):
        return Response(status_code=204)
    with visit.database.read() as session:
        lesson = find_lesson(session, handle)
        if lesson.projector_only and not controls(keys, session, lesson):
            return Response(status_code=204)
    slides = slides_of(visit.database, lesson, may_be_shown(visit.database, lesson))
    position = current_position(lesson, slides, visit.now)
    return visit.render("classroom/slides/position.html", lesson=lesson, position=position)


@router.post("/projektor/{handle}/bild")
def report_position(visit: Visit, keys: Keys, handle: str, to: Annotated[Line, Form()]) -> Response:
    """Stores the projector's position. It always wins, since the class has seen that slide."""
    position = _asked_for(visit, keys, handle, to)
    with change_lesson(visit.database, handle) as (_session, lesson):
        if position:
            turn_to(lesson, position, visit.now)
    return PlainTextResponse(str(lesson.slide_turns))


@router.post("/lektion/{handle}/bild")
def turn_slide(
    visit: Visit,
    keys: Keys,
    handle: str,
    to: Annotated[Line, Form()],
    turns: Annotated[Number, Form()],
) -> Response:
    """Turns the slide from the phone, unless it was turned since the page saw `turns`."""
    position = _asked_for(visit, keys, handle, to)
    with change_lesson(visit.database, handle) as (_session, lesson):
        if position and turns == lesson.slide_turns:
            turn_to(lesson, position, visit.now)
    return back_to_overview(visit, keys, handle)


@router.post("/lektion/{handle}/byt")
def swap_scenario(visit: Visit, keys: Keys, handle: str, to: Annotated[Line, Form()]) -> Response:
    """`to` is one of the scenario's slides."""
    position = _asked_for(visit, keys, handle, to)
    if position and position.slide.part == "play" and (revision := position.slide.revision):
        check_space(visit.quota)
        with change_lesson(visit.database, handle) as (session, lesson):
            record_projected(session, lesson, revision, visit.now, skipped=True)
            note_play(lesson, visit.now)
            turn_to(lesson, position.after_scenario, visit.now)
    return back_to_overview(visit, keys, handle)


def _asked_for(visit: PageVisit, keys: DeviceKeys, handle: str, to: str) -> Position | None:
    """The position that the form asks for, or None if that slide has been withdrawn."""
    with visit.database.read() as session:
        lesson = controlled_lesson(keys, session, handle)
    showing = may_be_shown(visit.database, lesson)
    return find_position(slides_of(visit.database, lesson, showing), to)
