"""Tables that play as tablets do: an unanswered tap is sent again, to any of the servers."""

import json
import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from random import Random

import httpx
from sqlmodel import select

from app.db import Database
from app.db.tables.movelog import GameRow, MoveRow
from app.matches.log import MATCHES
from tests.helpers.server import wait_until
from tests.helpers.visitor import Visitor

TO_WIN = ("result", "answer", "solve", "creature", "draw", "next")
TO_LAST = ("answer", "fail", "next")


class Table:
    def __init__(self, addresses, seed, pause):
        self.pause = pause
        self.addresses = addresses
        self.random = Random(seed)
        visitor = Visitor(self.random.choice(addresses)).open("/").press("Starta match")
        self.http, self.page = visitor.http, visitor.response.text
        self.token = visitor.response.url.path.rpartition("/")[2]
        self.acknowledged = []
        self.cut_off = 0  # taps that were under way when their server died

    @property
    def scores(self):
        return [int(score) for score in re.findall(r'data-team-score="(\d+)"', self.page)]

    def play(self, may_end, abandoned):
        while "data-result" not in self.page and not abandoned.wait(self.pause):
            offered = re.findall(r'name="action" value="(\w+)"', self.page)
            wanted = TO_WIN if may_end.is_set() or max(self.scores) < 7 else TO_LAST
            self._tap(next(action for action in wanted if action in offered), abandoned)

    def _tap(self, action, abandoned):
        form = {"seen": len(self.acknowledged), "action": action, "types": "physical"}
        while (page := self._send(form)) is None:
            if abandoned.wait(1):
                return
        self.page = page
        self.acknowledged.append(action)
        assert f'name="seen" value="{len(self.acknowledged)}"' in page, "a move is lost or doubled"

    def _send(self, form):
        address = f"{self.random.choice(self.addresses)}/match/{self.token}"
        # A new connection each time, so that any worker may get the tap.
        headers = {"HX-Request": "true", "Connection": "close"}
        try:
            response = self.http.post(address, data=form, headers=headers)
        except httpx.TransportError as error:
            self.cut_off += not isinstance(error, httpx.ConnectError)
            return None
        assert response.status_code in (200, 503), response.text
        return response.text if response.status_code == 200 else None


class Room:
    def __init__(self, size, *addresses, pause=0):
        self.tables = [Table(addresses, seed, pause) for seed in range(size)]

    @property
    def taps(self):
        return sum(len(table.acknowledged) for table in self.tables)

    @contextmanager
    def playing(self):
        """No match ends inside the block. On leaving it, all are played to their end."""
        may_end, abandoned = threading.Event(), threading.Event()
        with ThreadPoolExecutor(len(self.tables)) as threads:
            self._plays = [threads.submit(t.play, may_end, abandoned) for t in self.tables]
            try:
                yield self
                may_end.set()
                wait_until(lambda: self._finished() == len(self.tables), seconds=240)
            finally:
                abandoned.set()

    def wait_for_taps(self, count):
        goal = self.taps + count
        wait_until(lambda: self._finished() or self.taps >= goal, seconds=120)
        assert not self._finished(), "a match ended early"

    def assert_every_tap_is_stored_once(self, settings):
        with closing(Database(settings.database)) as database:
            for table in self.tables:
                assert stored_actions(database, table.token) == table.acknowledged
                match = MATCHES.load(database, table.token).state
                assert match.over
                assert list(match.scores) == table.scores
                table.http.close()

    def _finished(self):
        time.sleep(0.02)
        return len([play.result() for play in self._plays if play.done()])


def stored_actions(database, token):
    query = select(MoveRow).join(GameRow).where(GameRow.token == token).order_by(MoveRow.number)
    with database.read() as session:
        moves = session.exec(query).all()
    assert [move.number for move in moves] == list(range(1, len(moves) + 1))
    return [json.loads(move.data)["action"] for move in moves]
