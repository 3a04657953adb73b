"""The log's SQL, built once: a tap has no time for the ORM."""

from sqlalchemy import and_, bindparam, exists, func, insert, or_, select

from app.db.tables.movelog import GameRow, MoveRow

_game, _move = GameRow.core(), MoveRow.core()
_at_address = and_(_game.c.token == bindparam("token"), _game.c.kind == bindparam("kind"))

START_GAME = insert(_game).returning(_game.c.id)

SETUP = select(_game.c.id, _game.c.setup).where(_at_address)

# From the last move that a worker remembers, so that it can check its memory.
# No row means no such game; one row without data means no such moves.
MOVES_FROM = (
    select(_move.c.data)
    .select_from(_game)
    .outerjoin(_move, and_(_move.c.game_id == _game.c.id, _move.c.number >= bindparam("number")))
    .where(_at_address)
    .order_by(_move.c.number)
)

_new = {name: bindparam(name, type_=_move.c[name].type) for name in ("number", "data", "made_at")}
_previous = exists().where(_move.c.game_id == _game.c.id, _move.c.number == _new["number"] - 1)

# Inserts nothing once the game is deleted, its address replaced, or the move before it gone.
APPEND = (
    insert(_move)
    .from_select(
        ["game_id", *_new],
        select(_game.c.id, *_new.values()).where(_at_address, or_(_new["number"] == 1, _previous)),
    )
    .execution_options(preserve_rowcount=True)
)

_among = _game.c.id.in_(bindparam("ids", expanding=True))
_latest = select(func.max(_move.c.number)).where(_move.c.game_id == _game.c.id).scalar_subquery()
SETUPS = (
    select(_game.c.id, _game.c.token, _game.c.setup, func.coalesce(_latest, 0))
    .where(_among)
    .order_by(_game.c.id)
)
ALL_MOVES = (
    select(_move.c.game_id, _move.c.number, _move.c.data)
    .where(_move.c.game_id.in_(bindparam("ids", expanding=True)))
    .order_by(_move.c.game_id, _move.c.number)
)
