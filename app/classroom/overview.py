"""The facilitator's view of every table."""

import math
from dataclasses import dataclass
from datetime import datetime, timedelta

from fastapi import APIRouter, Response
from sqlalchemy import bindparam, func, select

from app import rules
from app.classroom.bar import TableStatus
from app.classroom.invitation import invitation
from app.classroom.keys import controlled_lesson, keys_on_device
from app.classroom.lessons import TableAtPlay, tables_at_play
from app.classroom.plan import plan_of
from app.db.tables.classroom import Lesson, LessonMatch, LessonTable
from app.db.tables.movelog import MoveRow
from app.library.revisions import read_revisions
from app.library.scenario import ScenarioText
from app.matches.views import TeamView, team_views
from app.movelog import is_token, new_token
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
    plan, tables = plan_of(lesson), tables_at_play(visit.database, lesson)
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
