"""Use over time, and the state of the site."""

import json
import os
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from itertools import groupby
from typing import Any
from zoneinfo import ZoneInfo

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"

_TIME = sa.DateTime(timezone=True)

Counted = Iterator[tuple[datetime, int, str]]  # when, the set, and the kind


def upgrade() -> None:
    use_count = op.create_table(
        "use_count",
        sa.Column("month", sa.String(), nullable=False),
        sa.Column("set_id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("count", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("month", "set_id", "kind", name=op.f("pk_use_count")),
    )
    op.create_table(
        "site_operator",
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("contact", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("key", name=op.f("pk_site_operator")),
    )
    for table, column in (("site_event", "happened_at"), ("pending_picture", "uploaded_at")):
        op.create_table(
            table,
            sa.Column("key", sa.String(), nullable=False),
            sa.Column(column, _TIME, nullable=False),
            sa.PrimaryKeyConstraint("key", name=op.f(f"pk_{table}")),
        )
    op.create_table(
        "trial_link",
        sa.Column("set_id", sa.Integer(), nullable=False),
        sa.Column("token", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(
            ["set_id"], ["scenario_set.id"], name=op.f("fk_trial_link_set_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("set_id", name=op.f("pk_trial_link")),
        sa.UniqueConstraint("token", name=op.f("uq_trial_link_token")),
    )
    op.add_column(
        "submission", sa.Column("saved", sa.Boolean(), nullable=False, server_default="0")
    )
    op.bulk_insert(use_count, _use_so_far(op.get_bind()))


def _use_so_far(connection: sa.Connection) -> list[dict[str, Any]]:
    zone = ZoneInfo(os.environ.get("BEASTANDER_TIME_ZONE") or "Europe/Stockholm")
    counts = Counter(
        (f"{when.replace(tzinfo=when.tzinfo or UTC).astimezone(zone):%Y-%m}", set_id, kind)
        for source in (_matches, _lessons, _classes)
        for when, set_id, kind in source(connection)
    )
    return [
        {"month": month, "set_id": set_id, "kind": kind, "count": count}
        for (month, set_id, kind), count in counts.items()
    ]


def _matches(connection: sa.Connection) -> Counted:
    """A match counts at its first move, and a scenario at its first answer."""
    set_of = _sets_of_revisions(connection)
    games = connection.execute(sa.text("SELECT id, setup FROM game WHERE kind = 'beastander'"))
    played_with = {game.id: _set_in(game.setup) for game in games}
    query = sa.text("SELECT game_id, number, data, made_at FROM move ORDER BY game_id, number")
    rows = connection.execute(query.columns(made_at=_TIME).execution_options(yield_per=2000))
    for game_id, moves in groupby(rows, lambda row: row.game_id):
        if game_id not in played_with:
            continue
        made = list(moves)
        yield made[0].made_at, played_with[game_id], "match"
        for when, revision_id in _first_answers(made):
            if revision_id in set_of:
                yield when, set_of[revision_id], "scenario"


def _sets_of_revisions(connection: sa.Connection) -> dict[int, int]:
    """A lesson's own scenario is in no set, and so is not counted."""
    query = "SELECT revision.id, set_id FROM revision JOIN scenario ON scenario.id = scenario_id"
    return {row.id: row.set_id for row in connection.execute(sa.text(query))}


def _first_answers(moves: list[sa.Row[Any]]) -> Iterable[tuple[datetime, int]]:
    """When each draw was first answered, and the revision that it had."""
    draws = [-1]  # the latest draw after each move that has not been undone
    dealt: dict[int, int] = {}
    answers: dict[int, tuple[datetime, int]] = {}
    for row in moves:
        move = json.loads(row.data)
        if move["action"] == "undo":
            draws = draws[:-1] or draws
        elif move["action"] != "skip":
            draws.append(move.get("draw", draws[-1]))
        if "revision" in move:
            dealt[draws[-1]] = move["revision"]
        if move["action"] == "answer" and draws[-1] in dealt:
            answers.setdefault(draws[-1], (row.made_at, dealt[draws[-1]]))
    return answers.values()


def _lessons(connection: sa.Connection) -> Counted:
    """With the scenarios that their projectors showed."""
    set_of = _sets_of_revisions(connection)
    query = sa.text("SELECT plan, projected, created_at FROM lesson")
    for lesson in connection.execute(query.columns(projected=sa.JSON, created_at=_TIME)):
        yield lesson.created_at, _set_in(lesson.plan), "lesson"
        for revision_id in lesson.projected:
            if revision_id in set_of:
                yield lesson.created_at, set_of[revision_id], "scenario"


def _classes(connection: sa.Connection) -> Counted:
    """When a class was made is not stored, so its first lesson stands in for that."""
    query = sa.text(
        "SELECT coalesce(min(lesson.created_at), school_class.used_at) AS began FROM school_class"
        " LEFT JOIN lesson ON lesson.class_id = school_class.id GROUP BY school_class.id"
    )
    for began in connection.scalars(query.columns(began=_TIME)):
        yield began, 0, "class"


def _set_in(stored: str) -> int:
    """The set of a match's set-up or of a lesson's plan; 0 if scenarios were chosen one by one."""
    choice = json.loads(stored).get("choice") or {}
    return 0 if choice.get("scenario") else int(choice.get("set_id", 0))
