"""The facilitator's view of every table and the current slide.

It is often mirrored, so it shows no topic or skip.
"""

import math
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Annotated

from fastapi import Form, Response

from app import rules
from app.classroom.access import check_controls, controlled_lesson, held_class_of, owns
from app.classroom.classes.storage import class_of
from app.classroom.keys import DeviceKeys, Keys, router_with_keys, substitute_key
from app.classroom.lessons.codes import just_moved, renew_code
from app.classroom.lessons.invitations import invitation, networks_to_pick
from app.classroom.lessons.labels import label_of
from app.classroom.lessons.orders import Order, carry_out, is_stale
from app.classroom.lessons.plan_choice import teachers_plans
from app.classroom.lessons.progress import read_progress
from app.classroom.lessons.setup import setup_of
from app.classroom.lessons.storage import change_lesson, minutes_shown
from app.classroom.lessons.tables import TableAtPlay, all_done, tables_at_play, ways_at
from app.classroom.limits import MAX_NAME
from app.classroom.polls import poll
from app.classroom.showing import Showing, may_be_shown
from app.classroom.slides.position import current_position, slides_of
from app.db.tables.classroom import Lesson, LessonPhase, LessonTable
from app.i18n import _
from app.library.revisions import read_revisions
from app.library.scenario import ScenarioText
from app.matches.views import TeamView, team_views
from app.web.visit import PageVisit, Visit

router = router_with_keys()

_PAGE = "classroom/lessons/overview.html"
_LIVE = "classroom/lessons/overview_live.html"  # the part that polls


@dataclass(frozen=True)
class TableView:
    table: LessonTable
    match: rules.Match
    teams: dict[rules.Team, TeamView]
    scenario: ScenarioText | None
    just_moved: bool


@router.get("/lektion/{handle}/nytt")
@poll
def poll_overview(visit: Visit, keys: Keys, handle: str, shown: str = "") -> Response:
    lesson = read_progress(visit.database, handle)
    if not lesson or not keys.holds(lesson.key, lesson.class_key, substitute_key(lesson.key)):
        return Response(headers={"HX-Refresh": "true"})
    news = shown != _signature(lesson.version, lesson.moves, lesson.class_used_at, visit.now)
    response = show_overview(visit, keys, handle, _LIVE) if news else Response(status_code=204)
    keys.note_poll(tables_moved=not shown.startswith(f"{lesson.moves}-"))
    return response


@router.get("/lektion/{handle}")
def overview(visit: Visit, keys: Keys, handle: str) -> Response:
    return open_overview(visit, keys, handle)


@router.post("/lektion/{handle}")
def give_order(
    visit: Visit,
    keys: Keys,
    handle: str,
    order: Annotated[Order, Form()],
    phase: Annotated[LessonPhase, Form()] = LessonPhase.PLAYING,
) -> Response:
    """`phase` is the one that the page saw."""
    with change_lesson(visit.database, handle) as (session, lesson):
        stale = is_stale(session, check_controls(keys, session, lesson), order, phase)
        if not stale:
            carry_out(visit.database, session, lesson, order, visit.now)
    if stale:
        notice = _("Lektionen hade ändrats från en annan enhet, så det trycket räknades inte.")
        return show_overview(visit, keys, handle, _LIVE if visit.is_htmx else _PAGE, notice)
    return back_to_overview(visit, keys, handle)


def back_to_overview(visit: PageVisit, keys: DeviceKeys, handle: str) -> Response:
    if visit.is_htmx:
        return show_overview(visit, keys, handle, _LIVE)
    return visit.redirect("overview", handle=handle)


def open_overview(visit: PageVisit, keys: DeviceKeys, handle: str) -> Response:
    """The lesson may have been prepared weeks ago, so its code is renewed."""
    with visit.database.read() as session:
        lesson = controlled_lesson(keys, session, handle)
    renew_code(visit.database, lesson, visit.now)
    return show_overview(visit, keys, handle)


def show_overview(
    visit: PageVisit,
    keys: DeviceKeys,
    handle: str,
    template: str = _PAGE,
    notice: str | None = None,
    status: int = 200,
) -> Response:
    with visit.database.read() as session:
        lesson = controlled_lesson(keys, session, handle)
        school_class = class_of(session, lesson)
        label = label_of(session, lesson, visit.settings.time_zone)
    class_used_at = school_class.used_at if school_class else None
    showing, tables = may_be_shown(visit.database, lesson), tables_at_play(visit.database, lesson)
    moves = sum(game.moves for at in tables for game in at.games)
    present = [at for at in tables if not at.table.removed]
    slides = slides_of(visit.database, lesson, showing, present)
    return visit.render(
        template,
        status,
        lesson=lesson,
        showing=showing,
        label=label,
        warning=notice,
        tables=_views(visit, lesson, showing, present),
        all_done=bool(present) and all_done(lesson, present),
        ways=ways_at(present),
        position=current_position(lesson, slides, visit.now),
        minutes_shown=minutes_shown(lesson, visit.now),
        removed=[at.table for at in tables if at.table.removed],
        minutes_left=_minutes_left(lesson, showing.setup.minutes, visit.now),
        code_valid=lesson.code_expires_at > visit.now,
        joining=invitation(visit, visit.url("set_up_table", handle=handle), lesson),
        signature=_signature(lesson.version, moves, class_used_at, visit.now),
        **({} if template == _LIVE else _around_the_tables(visit, keys, lesson)),
    )


def _around_the_tables(visit: PageVisit, keys: DeviceKeys, lesson: Lesson) -> dict[str, object]:
    """The template context that the whole page needs and its poll does not."""
    with visit.database.read() as session:
        school_class, owner = held_class_of(keys, session, lesson), owns(keys, session, lesson)
        plans = teachers_plans(session, [school_class.id] if school_class else [], keys.all)
    return {
        "owns_its_plan": setup_of(lesson).slug in (each.slug for each in plans),
        "owner": owner,
        "school_class": school_class,
        "private": invitation(visit, visit.url("open_private_link", key=lesson.key), lesson),
        "addresses": [] if visit.is_htmx else networks_to_pick(visit, lesson),
        "max_name": MAX_NAME,
    }


def _views(
    visit: PageVisit, lesson: Lesson, showing: Showing, tables: list[TableAtPlay]
) -> list[TableView]:
    matches = [at.latest_match(lesson) for at in tables]
    on_screen = [match.draw.revision if match.draw and not match.over else 0 for match in matches]
    allowed = showing.as_of_now(set(on_screen) - {0})
    scenarios = read_revisions(visit.database, allowed.values())
    return [
        TableView(
            at.table,
            match,
            team_views(at.games[-1]),
            scenarios.get(allowed.get(revision, 0)),
            just_moved(at.table, visit.now),
        )
        for at, match, revision in zip(tables, matches, on_screen, strict=True)
    ]


def _minutes_left(lesson: Lesson, minutes: int | None, now: datetime) -> int | None:
    if minutes is None:
        return None
    played = (now - (lesson.play_began_at or now)) / timedelta(minutes=1)
    return max(0, math.ceil(minutes - played))


def _signature(version: int, moves: int, class_used_at: datetime | None, now: datetime) -> str:
    """Changes with the lesson and its class, and every half minute for the time and the library."""
    class_used = int(class_used_at.timestamp() * 1000) if class_used_at else 0
    return f"{moves}-{version}-{class_used}-{int(now.timestamp()) // 30}"
