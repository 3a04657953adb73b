"""Starting, loading and adding to a game.

Each form says how many moves its page had seen, and (game, number) is unique, so of any
number of copies of a tap, on any number of workers, the database takes one.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from datetime import datetime
from functools import reduce
from typing import Generic, TypeVar

from pydantic import TypeAdapter
from sqlalchemy import Connection, and_, bindparam, exists, func, insert, or_, select
from sqlalchemy.exc import IntegrityError

from app.db import Database, among
from app.db.cache import Cache
from app.db.tables.movelog import GameRow, MoveRow
from app.movelog.addresses import is_token, new_token

# The SQL is built once: a tap has no time for the ORM.
_game, _move = GameRow.core(), MoveRow.core()
_at_address = and_(_game.c.token == bindparam("token"), _game.c.kind == bindparam("kind"))

_START_GAME = insert(_game).returning(_game.c.id)

_SETUP = select(_game.c.id, _game.c.setup).where(_at_address)

# Reads from the last cached move on, so that the cache can be checked against it. No row means no
# such game; one row without data means no such moves.
_MOVES_FROM = (
    select(_move.c.data)
    .select_from(_game)
    .outerjoin(_move, and_(_move.c.game_id == _game.c.id, _move.c.number >= bindparam("number")))
    .where(_at_address)
    .order_by(_move.c.number)
)

_new = {name: bindparam(name, type_=_move.c[name].type) for name in ("number", "data", "made_at")}
_previous = exists().where(_move.c.game_id == _game.c.id, _move.c.number == _new["number"] - 1)

# Inserts nothing once the game is deleted, its address replaced, or the move before it gone.
_APPEND = (
    insert(_move)
    .from_select(
        ["game_id", *_new],
        select(_game.c.id, *_new.values()).where(_at_address, or_(_new["number"] == 1, _previous)),
    )
    .execution_options(preserve_rowcount=True)
)

_latest = select(func.max(_move.c.number)).where(_move.c.game_id == _game.c.id).scalar_subquery()
_SETUPS = (
    select(_game.c.id, _game.c.token, _game.c.setup, func.coalesce(_latest, 0))
    .where(among(_game.c.id, "ids"))
    .order_by(_game.c.id)
)
_START_TIMES = select(_game.c.id, _game.c.started_at).where(among(_game.c.id, "ids"))
_ALL_MOVES = (
    select(_move.c.game_id, _move.c.number, _move.c.data)
    .where(among(_move.c.game_id, "ids"))
    .order_by(_move.c.game_id, _move.c.number)
)


Setup = TypeVar("Setup")
State = TypeVar("State")
Move = TypeVar("Move")

_CACHED_MOVES = 50_000  # of about 200 bytes each: some 1,000 matches in play
_SETUP_SIZE = 20  # a set-up takes as much of the cache as this many moves


class NoSuchGameError(Exception):
    pass


class StaleMoveError(Exception):
    """The game has changed since the page was drawn. Load it to get its current state."""


@dataclass(frozen=True, slots=True)
class Game(Generic[Setup, State, Move]):
    id: int
    token: str  # its secret address
    setup: Setup
    state: State
    moves: int = 0
    last_move: Move | None = None


class MoveLog(Generic[Setup, State, Move]):
    """One kind of game. Its set-up and moves are dataclasses, stored as JSON."""

    def __init__(
        self,
        kind: str,
        setup_type: type[Setup],
        move_type: type[Move],
        start: Callable[[Setup], State],
        apply: Callable[[State, Move], State],
    ) -> None:
        self.kind = kind
        self._setups = TypeAdapter(setup_type)
        self._moves = TypeAdapter(move_type)
        self._start = start
        self._apply = apply
        self._cache = Cache[str, Game[Setup, State, Move]](
            _CACHED_MOVES, lambda game: _SETUP_SIZE + game.moves
        )

    def start(
        self, connection: Connection, setup: Setup, now: datetime
    ) -> Game[Setup, State, Move]:
        token = new_token()
        stored = self._setups.dump_json(setup).decode()
        row = {"kind": self.kind, "token": token, "setup": stored, "started_at": now}
        game_id = connection.execute(_START_GAME, row).scalar_one()
        return Game(game_id, token, setup, self._start(setup))

    def load(self, database: Database, token: str) -> Game[Setup, State, Move]:
        if not is_token(token):
            raise NoSuchGameError
        address = {"kind": self.kind, "token": token}
        with database.engine.connect() as connection:
            cached = self._cache.get(database, token)
            game = self._catch_up(connection, cached) if cached else None
            if game is None:
                row = connection.execute(_SETUP, address).first()
                if row is None:
                    raise NoSuchGameError
                game = self._catch_up(connection, self._unplayed(row.id, token, row.setup))
        if game is None:
            raise NoSuchGameError
        return self._cached(database, game)

    def load_as_seen(self, database: Database, token: str, seen: int) -> Game[Setup, State, Move]:
        """The game after `seen` moves, to decide the next from. `append` checks it again."""
        game = self._cache.get(database, token)
        if game is None or game.moves != seen:
            game = self.load(database, token)
        if game.moves != seen:
            raise StaleMoveError
        return game

    def load_all(self, database: Database, ids: Collection[int]) -> list[Game[Setup, State, Move]]:
        """Any number of games in two queries, or in one if all their moves are cached."""
        games, behind = {}, []
        with database.engine.connect() as connection:
            rows = connection.execute(_SETUPS, {"ids": list(ids)}).all()
            for game_id, token, setup, latest in rows:
                game = self._cache.get(database, token) or self._unplayed(game_id, token, setup)
                games[game_id] = game
                if game.moves < latest:
                    behind.append(game_id)
            moves = connection.execute(_ALL_MOVES, {"ids": behind}) if behind else ()
            for game_id, number, data in moves:
                if number > games[game_id].moves:
                    games[game_id] = self._after(games[game_id], self._moves.validate_json(data))
        return [self._cached(database, game) for game in games.values()]

    def start_times(self, database: Database, ids: Collection[int]) -> dict[int, datetime]:
        with database.engine.connect() as connection:
            return dict(connection.execute(_START_TIMES, {"ids": list(ids)}).all())

    def append(
        self,
        database: Database,
        game: Game[Setup, State, Move],
        move: Move,
        now: datetime,
        alongside: Callable[[Connection, State], None] | None = None,
    ) -> Game[Setup, State, Move]:
        """Returns once the move is on disk.

        `alongside` gets the move's transaction and the new state, and may raise to cancel it.
        """
        after = self._after(game, move)
        data = self._moves.dump_json(move, exclude_defaults=True).decode()
        row = {"kind": self.kind, "token": game.token, "number": after.moves, "data": data}

        def store(connection: Connection) -> None:
            try:
                added = connection.execute(_APPEND, row | {"made_at": now}).rowcount
            except IntegrityError:
                raise StaleMoveError from None
            if not added:
                raise StaleMoveError
            if alongside:
                alongside(connection, after.state)

        database.write_grouped(store)
        return self._cached(database, after)

    def _catch_up(
        self, connection: Connection, game: Game[Setup, State, Move]
    ) -> Game[Setup, State, Move] | None:
        """The game with its newer moves applied.

        None if it is deleted, or a backup was restored.
        """
        where = {"kind": self.kind, "token": game.token, "number": game.moves}
        rows = connection.scalars(_MOVES_FROM, where).all()
        moves = [self._moves.validate_json(data) for data in rows if data]
        if not rows or (game.moves and moves[:1] != [game.last_move]):
            return None
        return reduce(self._after, moves[1:] if game.moves else moves, game)

    def _unplayed(self, game_id: int, token: str, stored: str) -> Game[Setup, State, Move]:
        setup = self._setups.validate_json(stored)
        return Game(game_id, token, setup, self._start(setup))

    def _after(self, game: Game[Setup, State, Move], move: Move) -> Game[Setup, State, Move]:
        state = self._apply(game.state, move)
        return Game(game.id, game.token, game.setup, state, game.moves + 1, move)

    def _cached(
        self, database: Database, game: Game[Setup, State, Move]
    ) -> Game[Setup, State, Move]:
        """Caches a game. Call it only with committed moves."""
        self._cache.put(database, game.token, game)
        return game
