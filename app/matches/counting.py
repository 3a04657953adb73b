"""Counting what happens to each scenario. Only first times count, so undo changes nothing here."""

from collections import Counter, defaultdict

from sqlalchemy import Connection, text

from app.db.tables.matches import COUNTERS
from app.rules import Match

# As text, since SQLAlchemy spells this differently for each database and they do not.
_ADD = text(
    f"INSERT INTO revision_tally (revision_id, ticked, {', '.join(COUNTERS)}) "
    f"VALUES (:revision_id, :ticked, {', '.join(f':{name}' for name in COUNTERS)}) "
    "ON CONFLICT (revision_id, ticked) DO UPDATE SET "
    + ", ".join(f"{name} = revision_tally.{name} + excluded.{name}" for name in COUNTERS)
)


def count_move(connection: Connection, before: Match, after: Match) -> None:
    # In order, so that two tables never wait for each other's rows.
    for (revision, ticked), counts in sorted(_news(before, after).items()):
        row = {name: int(counts[name]) for name in COUNTERS}
        connection.execute(_ADD, row | {"revision_id": revision, "ticked": ticked})


def _news(before: Match, after: Match) -> dict[tuple[int, str], Counter[str]]:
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
