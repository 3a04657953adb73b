"""The facilitator's view of every table, and the orders given from it."""

import math
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Response
from sqlalchemy import bindparam
from sqlmodel import Session, col, select

from app import rules
from app.classroom.bar import TableStatus
from app.classroom.keys import class_of, controlled_lesson, holds, owns, substitute_key
from app.classroom.lessons.codes import (
    MOVE_CODE_LASTS,
    give_lesson_code,
    give_move_code,
    invitation,
    networks_to_pick,
)
from app.classroom.lessons.plan_pages import plan_of
from app.classroom.lessons.storage import (
    MAX_NAME,
    MOVES_IN_LESSON,
    TableAtPlay,
    count_tables,
    label_of,
    setup_of,
    tables_at_play,
    write_lesson,
)
from app.db.tables.classroom import Lesson, LessonPhase, LessonTable, SchoolClass
from app.i18n import _
from app.library.revisions import read_revisions
from app.library.scenario import ScenarioText
from app.matches.views import TeamView, team_views
from app.movelog import is_token, new_token
from app.web.forms import Number
from app.web.problems import problem_for
from app.web.visit import PageVisit, Visit

router = APIRouter()

Order = Literal["warn", "unwarn", "lock", "unlock", "new_code", "projector", "tables"]
TableOrder = Literal["answer", "move", "remove", "restore"]

_LIVE = "classroom/lessons/overview_live.html"  # the part that polls
_TABLE_MOVE = "classroom/lessons/table_move.html"
_PROGRESS = (
    select(Lesson.key, SchoolClass.key, Lesson.version, MOVES_IN_LESSON)
    .outerjoin(SchoolClass, col(SchoolClass.id) == Lesson.class_id)
    .where(Lesson.handle == bindparam("handle"))
)


@dataclass(frozen=True)
class TableView:
    table: LessonTable
    match: rules.Match
    teams: dict[rules.Team, TeamView]
    scenario: ScenarioText | None
    just_moved: bool


@router.get("/lektion/{handle}/nytt")
def poll_overview(visit: Visit, handle: str, shown: str = "") -> Response:
    with visit.database.engine.connect() as connection:
        row = is_token(handle) and connection.execute(_PROGRESS, {"handle": handle}).first()
    if row:
        key, class_key, version, moves = row
        if holds(visit, key, class_key, substitute_key(key)):
            if shown == _signature(version, moves, visit.now):
                return Response(status_code=204)
            return show_overview(visit, handle, _LIVE)
    return Response(headers={"HX-Refresh": "true"})


@router.get("/lektion/{handle}")
def overview(visit: Visit, handle: str) -> Response:
    return show_overview(visit, handle)


@router.post("/lektion/{handle}")
def give_order(
    visit: Visit,
    handle: str,
    order: Annotated[LessonPhase | Order, Form()],
    phase: Annotated[LessonPhase | None, Form()] = None,
) -> Response:
    """Each order sets a state, so a retry changes nothing. `phase` is the one that the page saw."""
    with write_lesson(visit, handle) as session:
        lesson = controlled_lesson(visit, session, handle)
        stale = _is_stale(session, lesson, order, phase)
        if not stale:
            _carry_out(visit, session, lesson, order)
    if stale:
        notice = _("Lektionen hade ändrats från en annan enhet, så det trycket räknades inte.")
        return show_overview(visit, handle, _answer_template(visit), notice)
    return _back_to_overview(visit, handle)


def _is_stale(
    session: Session, lesson: Lesson, order: LessonPhase | Order, seen: LessonPhase | None
) -> bool:
    if order == "projector":
        return count_tables(session, lesson) > 0
    if not isinstance(order, LessonPhase) or order == lesson.phase:
        return False
    if seen is None:  # a page from release 1.0.0 does not say
        return lesson.ended and order is LessonPhase.PAUSED
    return lesson.ended != (seen in (LessonPhase.ENDING, LessonPhase.CLOSED))


def _carry_out(
    visit: PageVisit, session: Session, lesson: Lesson, order: LessonPhase | Order
) -> None:
    match order:
        case "warn" | "unwarn":
            lesson.warned = order == "warn"
        case "lock" | "unlock":
            lesson.locked = order == "lock"
        case "projector" | "tables":
            lesson.projector_only = order == "projector"
        case "new_code":
            if lesson.code_expires_at <= visit.now:
                give_lesson_code(visit, session, lesson)
        case _:
            lesson.phase = order
            lesson.warned &= not lesson.ended
            lesson.debrief_open &= order is not LessonPhase.PLAYING
    lesson.version += 1


@router.get("/lektion/{handle}/bord/{number}")
def table_page(visit: Visit, handle: str, number: Number, shown: str = "") -> Response:
    """While it shows a code it polls itself, to say when the match has moved."""
    with visit.database.read() as session:
        lesson = controlled_lesson(visit, session, handle)
        table = _table(session, lesson, number)
    expires = table.move_code_expires_at
    code = table.move_code if expires and expires > visit.now else None
    if shown == code:
        return Response(status_code=204)
    return visit.render(
        "classroom/lessons/table_move.html"
        if shown and visit.is_htmx
        else "classroom/lessons/table.html",
        lesson=lesson,
        table=table,
        code=code,
        just_moved=_just_moved(table, visit.now),
        joining=invitation(visit, visit.url("code_form", kod=code), lesson),
    )


@router.post("/lektion/{handle}/bord/{number}")
def give_table_order(
    visit: Visit, handle: str, number: Number, order: Annotated[TableOrder, Form()]
) -> Response:
    with write_lesson(visit, handle) as session:
        lesson = controlled_lesson(visit, session, handle)
        table = _table(session, lesson, number)
        lesson.version += 1
        if order == "move":
            give_move_code(visit, session, table)
            return visit.redirect("table_page", handle=handle, number=number)
        table.calling = False
        if order != "answer":
            table.removed = order == "remove"
    return _back_to_overview(visit, handle)


def _table(session: Session, lesson: Lesson, number: int) -> LessonTable:
    query = select(LessonTable).where(LessonTable.lesson_id == lesson.id)
    if (table := session.exec(query.where(LessonTable.number == number)).first()) is None:
        raise problem_for(404)
    return table


def _answer_template(visit: PageVisit) -> str:
    return _LIVE if visit.is_htmx else "classroom/lessons/overview.html"


def _back_to_overview(visit: PageVisit, handle: str) -> Response:
    if visit.is_htmx:
        return show_overview(visit, handle, _LIVE)
    return visit.redirect("overview", handle=handle)


def show_overview(
    visit: PageVisit,
    handle: str,
    template: str = "classroom/lessons/overview.html",
    notice: str | None = None,
    status: int = 200,
) -> Response:
    with visit.database.read() as session:
        lesson = controlled_lesson(visit, session, handle)
    setup, tables = setup_of(lesson), tables_at_play(visit.database, lesson)
    present = [at for at in tables if not at.table.removed]
    moves = sum(game.moves for at in tables for game in at.games)
    return visit.render(
        template,
        status,
        lesson=lesson,
        setup=setup,
        label=label_of(visit, lesson),
        refusal=notice,
        tables=_views(visit, lesson, present),
        removed=[at.table for at in tables if at.table.removed],
        skipped=sum(len(game.state.skipped) for at in present for game in at.games),
        minutes_left=_minutes_left(lesson, setup.minutes, visit.now),
        code_valid=lesson.code_expires_at > visit.now,
        joining=invitation(visit, visit.url("set_up_table", handle=handle), lesson),
        signature=_signature(lesson.version, moves, visit.now),
        **({} if template == _LIVE else _around_the_tables(visit, lesson)),
    )


def _around_the_tables(visit: PageVisit, lesson: Lesson) -> dict[str, object]:
    """What only the whole page shows."""
    with visit.database.read() as session:
        school_class, owner = class_of(session, lesson), owns(visit, session, lesson)
    return {
        "owner": owner,
        "school_class": school_class if school_class and holds(visit, school_class.key) else None,
        "plan": plan_of(setup_of(lesson)),
        "private": invitation(visit, visit.url("open_private_link", key=lesson.key), lesson),
        "addresses": [] if visit.is_htmx else networks_to_pick(visit, lesson),
        "key_seed": new_token(),
        "max_name": MAX_NAME,
    }


def _views(visit: PageVisit, lesson: Lesson, tables: list[TableAtPlay]) -> list[TableView]:
    matches = [
        TableStatus.at(at.table, lesson).time_limit.applied_to(at.games[-1].state) for at in tables
    ]
    on_screen = [match.draw.revision if match.draw and not match.over else 0 for match in matches]
    scenarios = read_revisions(visit.database, filter(None, on_screen))
    return [
        TableView(
            at.table,
            match,
            team_views(at.games[-1]),
            scenarios.get(revision),
            _just_moved(at.table, visit.now),
        )
        for at, match, revision in zip(tables, matches, on_screen, strict=True)
    ]


def _just_moved(table: LessonTable, now: datetime) -> bool:
    return table.moved_at is not None and now < table.moved_at + MOVE_CODE_LASTS


def _minutes_left(lesson: Lesson, minutes: int | None, now: datetime) -> int | None:
    if minutes is None:
        return None
    played = (now - (lesson.play_began_at or now)) / timedelta(minutes=1)
    return max(0, math.ceil(minutes - played))


def _signature(version: int, moves: int, now: datetime) -> str:
    """Differs whenever the overview might. The half minute is for the time left."""
    return f"{version}-{moves}-{int(now.timestamp()) // 30}"
