"""Keeping anonymous visitors from filling the disk. docs/limits.md works out the worst case."""

import logging
from datetime import datetime, timedelta
from enum import IntEnum

from sqlalchemy import Connection
from sqlmodel import Session

from app.db import Database
from app.db.space import Space, measure_space
from app.i18n import _
from app.settings import Settings
from app.web.problems import ProblemError
from app.web.throttle import Throttle

log = logging.getLogger(__name__)

MEGABYTE = 1_000_000
STARTS_IN_A_LESSON = 10  # with its own scenarios, it can take as much disk as ten matches
MOVES_BETWEEN_MEASURES = 1000


class Level(IntEnum):
    PLENTY = 0
    LOW = 1  # only the operator is told
    NO_NEW_GAMES = 2
    FINISHING_ONLY = 3


# Where each level begins: (a share of max_database_mb, a multiple of min_free_disk_mb).
_BOUNDS = {Level.FINISHING_ONLY: (1.1, 0.5), Level.NO_NEW_GAMES: (1, 1), Level.LOW: (0.8, 2)}


class QuotaExceededError(Exception):
    """Its message is for the table."""


class StorageQuota:
    def __init__(self, database: Database, settings: Settings) -> None:
        self._database = database
        self._most_used = settings.max_database_mb * MEGABYTE
        self._least_free = settings.min_free_disk_mb * MEGABYTE
        self._starts = Throttle("starts", settings.starts_per_day, timedelta(days=1))
        self._level = Level.PLENTY
        self._moves_until_measure = 0  # threads may lose a count, which only delays a measure

    def admit(self, session: Session, address: str, now: datetime, starts: int = 1) -> None:
        """Call it last in the transaction that starts a game or a lesson.

        From here to the commit, others who start from the same address wait.
        """
        session.flush()
        if self._measure(session.connection()) >= Level.NO_NEW_GAMES:
            advice = _("Inget nytt går att starta nu. Säg till den som driver webbplatsen.")
            # Not a 5xx status, which a tablet would retry for ever.
            raise ProblemError(409, _("Det är fullt här just nu"), advice)
        if self._starts.take(session, address, now, starts):
            advice = _("Spel som redan pågår går att spela klart. Försök igen i morgon.")
            raise ProblemError(429, _("Ert nätverk har startat väldigt många spel i dag"), advice)

    def check_move(self, *, finishing: bool) -> None:
        """Refuses a move if storage is full. Call it outside the move's transaction.

        It measures the disk only now and then.
        """
        if finishing:
            return
        self._moves_until_measure -= 1
        if self._moves_until_measure < 0 or self._level is Level.FINISHING_ONLY:
            with self._database.engine.connect() as connection:
                level = self._measure(connection)
            if level is Level.FINISHING_ONLY:
                raise QuotaExceededError(
                    _("Det är fullt på servern, så nu går spelet bara att avsluta.")
                )

    def level_at(self, space: Space) -> Level:
        used, free = space
        reached = (
            level
            for level, (share, multiple) in _BOUNDS.items()
            if used >= share * self._most_used
            or (free is not None and free < multiple * self._least_free)
        )
        return next(reached, Level.PLENTY)

    def _measure(self, connection: Connection) -> Level:
        space = measure_space(connection)
        level = self.level_at(space)
        if level is not self._level:
            log.warning("storage level=%s used_mb=%s", level.name.lower(), space.used // MEGABYTE)
        self._level, self._moves_until_measure = level, MOVES_BETWEEN_MEASURES
        return level
