"""Counting play for the statistics. Only a first draw or answer counts, so undo changes nothing."""

from collections import Counter, defaultdict

from sqlalchemy import Connection, text
from sqlmodel import Session

from app.accounts.logins import admin_in
from app.db.tables.matches import COUNTERS
from app.library.use_counts import NO_SET, Use, count_scenario, count_use, month_of
from app.matches.log import MatchGame
from app.rules import Match
from app.web.visit import PageVisit

# Raw SQL: the upsert is the same on both databases, but SQLAlchemy has an API for each.
_ADD = text(
    f"INSERT INTO revision_tally (revision_id, ticked, {', '.join(COUNTERS)}) "
    f"VALUES (:revision_id, :ticked, {', '.join(f':{name}' for name in COUNTERS)}) "
    "ON CONFLICT (revision_id, ticked) DO UPDATE SET "
    + ", ".join(f"{name} = revision_tally.{name} + excluded.{name}" for name in COUNTERS)
)


def count_start(visit: PageVisit, session: Session, kind: Use, set_id: int | None = None) -> None:
    """Call it in the transaction that starts a lesson or makes a class."""
    connection = session.connection()
    if not admin_in(connection, visit):
        count_use(connection, kind, _this_month(visit), set_id or NO_SET)


def count_projected(visit: PageVisit, session: Session, revision: int) -> None:
    """Call it when a lesson without tables first shows that scenario's answer."""
    connection = session.connection()
    if not admin_in(connection, visit):
        count_scenario(connection, revision, None, _this_month(visit))


def count_move(visit: PageVisit, connection: Connection, game: MatchGame, after: Match) -> None:
    """A match counts at its first move, and a scenario at its first answer."""
    news = _counts_to_add(game.state, after)
    if game.setup.trial or (game.moves and not news) or admin_in(connection, visit):
        return
    # Sorted, so that two tables lock the rows in the same order and cannot deadlock.
    for (revision, ticked), counts in sorted(news.items()):
        row = {name: int(counts[name]) for name in COUNTERS}
        connection.execute(_ADD, row | {"revision_id": revision, "ticked": ticked})
    if game.moves == 0:
        choice = game.setup.choice
        set_id = NO_SET if choice.scenario else choice.set_id
        count_use(connection, Use.MATCH, _this_month(visit), set_id)
    if after.draw and any(counts["answered"] for counts in news.values()):
        count_scenario(connection, after.draw.revision, after.draw.tried, _this_month(visit))


def _this_month(visit: PageVisit) -> str:
    return month_of(visit.now, visit.settings.time_zone)


def _counts_to_add(before: Match, after: Match) -> dict[tuple[int, str], Counter[str]]:
    """What to add, by revision and ticked types."""
    news: defaultdict[tuple[int, str], Counter[str]] = defaultdict(Counter)
    for revision in after.skipped - before.skipped:
        news[revision, ""]["skipped"] += 1
    if (index := after.turn.draw) is not None:
        draw = after.draws[index]
        earlier = before.draws[index] if index < len(before.draws) else None
        if earlier is None or earlier.revision != draw.revision:
            news[draw.revision, ""]["drawn"] += 1
        elif draw.answer and not earlier.answer:
            right = draw.answer.points > 0
            counts = news[draw.revision, ",".join(sorted(draw.answer.types))]
            counts.update(answered=1, solved=draw.solved, answered_right=right)
    return news
