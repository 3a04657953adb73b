"""The log, under a game that only adds numbers."""

from contextlib import closing
from dataclasses import dataclass

import pytest

from app.db import Database
from app.movelog import MoveLog, NoSuchGameError, StaleMoveError, delete_games, replace_address


@dataclass(frozen=True)
class Number:
    value: int


def adding(kind):
    return MoveLog(kind, Number, Number, lambda setup: setup.value, lambda n, move: n + move.value)


SUMS = adding("sums")


@pytest.fixture
def game(database, clock):
    with database.write_concurrently() as connection:
        token = SUMS.start(connection, Number(10), clock()).token
    return SUMS.load(database, token)


@pytest.fixture
def other_worker(settings, database):
    with closing(Database(settings.database)) as other:
        yield other


def test_a_game_is_its_moves_replayed(database, other_worker, game, clock):
    for value in (1, 2):
        game = SUMS.append(database, game, Number(value), clock())
    assert SUMS.load(other_worker, game.token) == game
    assert (game.state, game.moves) == (13, 2)


def test_a_worker_that_remembers_an_older_state_cannot_play_on_it(
    database, other_worker, game, clock
):
    SUMS.append(other_worker, game, Number(1), clock())
    with pytest.raises(StaleMoveError):
        SUMS.append(database, SUMS.load_as_seen(database, game.token, 0), Number(5), clock())
    assert SUMS.load(database, game.token).state == 11
    assert [loaded.state for loaded in SUMS.load_all(database, [game.id])] == [11]


def test_a_form_from_the_future_is_stale(database, game):
    with pytest.raises(StaleMoveError):
        SUMS.load_as_seen(database, game.token, 3)


def test_a_cancelled_move_is_neither_stored_nor_remembered(database, game, clock):
    def refuse(_connection, _state):
        raise PermissionError

    with pytest.raises(PermissionError):
        SUMS.append(database, game, Number(1), clock(), refuse)
    assert SUMS.load(database, game.token).moves == 0


def test_a_replaced_address_stops_working_on_every_worker(database, other_worker, game, clock):
    with other_worker.write() as session:
        token = replace_address(session, game.id)
    with pytest.raises(StaleMoveError):
        SUMS.append(database, game, Number(1), clock())
    with pytest.raises(NoSuchGameError):
        SUMS.load(database, game.token)
    assert SUMS.load(database, token).id == game.id


def test_a_deleted_game_is_gone_though_remembered(database, game):
    with database.write() as session:
        delete_games(session, [game.id])
    with pytest.raises(NoSuchGameError):
        SUMS.load(database, game.token)


def test_one_kind_of_game_cannot_open_another(database, game):
    with pytest.raises(NoSuchGameError):
        adding("other").load(database, game.token)


def test_a_database_put_back_to_an_earlier_time_wins_over_what_is_remembered(database, game, clock):
    for value in (1, 2):
        game = SUMS.append(database, game, Number(value), clock())
    with database.write_concurrently() as connection:
        connection.exec_driver_sql("DELETE FROM move WHERE number = 2")
    with pytest.raises(StaleMoveError):
        SUMS.append(database, game, Number(4), clock())
    assert SUMS.load(database, game.token).state == 11
