"""The facilitator's view of every table, and the orders given from it."""

import math
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Response
from sqlalchemy import bindparam, func
from sqlmodel import Session, select

from app import rules
from app.classroom.bar import TableStatus
from app.classroom.codes import give_lesson_code, give_move_code, invitation
from app.classroom.keys import (
    controlled_lesson,
    find_lesson,
    hand_over_control,
    key_from,
    keys_on_device,
    no_such_lesson,
)
from app.classroom.lessons import TableAtPlay, delete_lesson, setup_of, tables_at_play
from app.db.tables.classroom import Lesson, LessonMatch, LessonPhase, LessonTable
from app.db.tables.movelog import MoveRow
from app.library.revisions import read_revisions
from app.library.scenario import ScenarioText
from app.matches.views import TeamView, team_views
from app.movelog import is_token, new_token
from app.web.forms import Number
from app.web.problems import problem_for
from app.web.visit import PageVisit, Visit

router = APIRouter()

_lesson, _match, _move = Lesson.core().c, LessonMatch.core().c, MoveRow.core().c
_MOVES = select(func.count()).where(_match.lesson_id == _lesson.id, _move.game_id == _match.game_id)
_PROGRESS = select(_lesson.key, _lesson.version, _MOVES.scalar_subquery()).where(
    _lesson.handle == bindparam("handle")
)


@dataclass(frozen=True)
class TableView:
    table: LessonTable
    match: rules.Match
    teams: dict[rules.Team, TeamView]
    scenario: ScenarioText | None


@router.get("/lektion/{handle}/nytt")
def poll_overview(visit: Visit, handle: str, shown: str = "") -> Response:
    with visit.database.engine.connect() as connection:
        row = is_token(handle) and connection.execute(_PROGRESS, {"handle": handle}).first()
    if not row or row.key not in keys_on_device(visit):
        return Response(headers={"HX-Refresh": "true"})
    if shown == _signature(row.version, row[2], visit.now):
        return Response(status_code=204)
    return _show(visit, handle, "classroom/overview_live.html")


@router.get("/lektion/{handle}")
def overview(visit: Visit, handle: str) -> Response:
    return _show(visit, handle, "classroom/overview.html")


def back_to_overview(visit: PageVisit, handle: str) -> Response:
    if visit.is_htmx:
        return _show(visit, handle, "classroom/overview_live.html")
    return visit.redirect("overview", handle=handle)


def _show(visit: PageVisit, handle: str, template: str) -> Response:
    with visit.database.read() as session:
        lesson = controlled_lesson(visit, session, handle)
    plan, tables = setup_of(lesson), tables_at_play(visit.database, lesson)
    present = [at for at in tables if not at.table.removed]
    moves = sum(game.moves for at in tables for game in at.games)
    return visit.render(
        template,
        lesson=lesson,
        plan=plan,
        tables=_views(visit, lesson, present),
        removed=[at.table for at in tables if at.table.removed],
        skipped=sum(len(game.state.skipped) for at in present for game in at.games),
        minutes_left=_minutes_left(lesson, plan.minutes, visit.now),
        code_valid=lesson.code_expires_at > visit.now,
        joining=invitation(visit, visit.url("set_up_table", handle=handle)),
        private=invitation(visit, visit.url("open_private_link", key=lesson.key)),
        key_seed=new_token(),
        signature=_signature(lesson.version, moves, visit.now),
    )


def _views(visit: PageVisit, lesson: Lesson, tables: list[TableAtPlay]) -> list[TableView]:
    matches = [
        TableStatus.at(at.table, lesson).time_limit.applied_to(at.games[-1].state) for at in tables
    ]
    on_screen = [match.draw.revision if match.draw and not match.over else 0 for match in matches]
    scenarios = read_revisions(visit.database, filter(None, on_screen))
    return [
        TableView(at.table, match, team_views(at.games[-1]), scenarios.get(revision))
        for at, match, revision in zip(tables, matches, on_screen, strict=True)
    ]


def _minutes_left(lesson: Lesson, minutes: int | None, now: datetime) -> int | None:
    if minutes is None:
        return None
    played = (now - (lesson.play_began_at or now)) / timedelta(minutes=1)
    return max(0, math.ceil(minutes - played))


def _signature(version: int, moves: int, now: datetime) -> str:
    """Differs whenever the overview might. The half minute is for the time left."""
    return f"{version}-{moves}-{int(now.timestamp()) // 30}"


Order = Literal["warn", "unwarn", "lock", "unlock", "new_code"]


@router.post("/lektion/{handle}")
def give_order(
    visit: Visit, handle: str, order: Annotated[LessonPhase | Order, Form()]
) -> Response:
    with visit.database.write() as session:
        lesson = controlled_lesson(visit, session, handle)
        match order:
            case "warn" | "unwarn":
                lesson.warned = order == "warn"
            case "lock" | "unlock":
                lesson.locked = order == "lock"
            case "new_code":
                if lesson.code_expires_at <= visit.now:
                    give_lesson_code(session, lesson, visit.now)
            case _:
                lesson.phase = order
                lesson.warned &= order in (LessonPhase.PLAYING, LessonPhase.PAUSED)
        lesson.version += 1
    return back_to_overview(visit, handle)


@router.get("/spelledare/{key}")
def open_private_link(visit: Visit, key: str) -> Response:
    with visit.database.read() as session:
        lesson = is_token(key) and session.exec(select(Lesson).where(Lesson.key == key)).first()
    if not lesson:
        raise no_such_lesson()
    return hand_over_control(visit, lesson)


@router.post("/lektion/{handle}/ny-lank")
def replace_private_link(visit: Visit, handle: str, seed: Annotated[str, Form()] = "") -> Response:
    """The form decides the key, so that it can be sent again if the reply is lost."""
    key = key_from(handle, seed or new_token())
    with visit.database.write() as session:
        lesson = find_lesson(session, handle)
        if lesson.key != key:
            controlled_lesson(visit, session, handle).key = key
    return hand_over_control(visit, lesson)


@router.get("/lektion/{handle}/radera")
def confirm_deleting_lesson(visit: Visit, handle: str) -> Response:
    with visit.database.read() as session:
        lesson = controlled_lesson(visit, session, handle)
    return visit.render("classroom/delete.html", lesson=lesson)


@router.post("/lektion/{handle}/radera")
def erase_lesson(visit: Visit, handle: str) -> Response:
    with visit.database.write() as session:
        delete_lesson(session, controlled_lesson(visit, session, handle))
    return visit.redirect("lesson_form")


TableOrder = Literal["answer", "move", "remove", "restore"]


@router.get("/lektion/{handle}/bord/{number}")
def table_page(visit: Visit, handle: str, number: Number) -> Response:
    with visit.database.read() as session:
        lesson = controlled_lesson(visit, session, handle)
        table = _table(session, lesson, number)
    expires = table.move_code_expires_at
    code = table.move_code if expires and expires > visit.now else None
    return visit.render(
        "classroom/table.html",
        lesson=lesson,
        table=table,
        code=code,
        joining=invitation(visit, visit.url("code_form", kod=code)),
    )


@router.post("/lektion/{handle}/bord/{number}")
def give_table_order(
    visit: Visit, handle: str, number: Number, order: Annotated[TableOrder, Form()]
) -> Response:
    with visit.database.write() as session:
        lesson = controlled_lesson(visit, session, handle)
        table = _table(session, lesson, number)
        lesson.version += 1
        if order == "move":
            give_move_code(session, table, visit.now)
            return visit.redirect("table_page", handle=handle, number=number)
        table.calling = False
        if order != "answer":
            table.removed = order == "remove"
    return back_to_overview(visit, handle)


def _table(session: Session, lesson: Lesson, number: int) -> LessonTable:
    query = select(LessonTable).where(LessonTable.lesson_id == lesson.id)
    if (table := session.exec(query.where(LessonTable.number == number)).first()) is None:
        raise problem_for(404)
    return table
