"""Small scenario sets for tests that need to know the deck."""

from datetime import UTC, datetime

from app.db.tables.library import Scenario, ScenarioSet
from app.library.revisions import save_revision
from app.library.scenario import ScenarioText


def scenario(number=1, **changes):
    """Its right answer is "Fysiskt", with or without "Verbalt"."""
    fields = {
        "title": f"Knuffen {number}",
        "text": f"Någon knuffar en elev vid skåp nummer {number}.",
        "required": ("physical",),
        "accepted": ("verbal",),
        "explanation": f"Knuff nummer {number} gör ont.",
        "direct": "Säg stopp.",
        "question": f"Fråga nummer {number}?",
    }
    return ScenarioText(**fields | changes)


def add_set(database, scenarios, name="Provet", **details):
    """Published and first in the list, so the set-up chooses it. Returns its id."""
    details = {"published": True, "position": -1} | details
    now = datetime(2026, 1, 1, tzinfo=UTC)
    with database.write() as session:
        added = ScenarioSet(slug=name.lower(), name=name, **details)
        session.add(added)
        session.flush()
        for position, text in enumerate(scenarios):
            row = Scenario(set_id=added.id, key=f"s{position}", position=position)
            save_revision(session, row, text, "test", now)
    return added.id
