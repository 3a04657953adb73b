"""What the facilitator chose for a lesson, and the deck that it gives each table."""

from dataclasses import dataclass
from random import Random

from pydantic import TypeAdapter

from app.db.tables.classroom import Lesson
from app.library.deck_choice import DeckChoice
from app.matches.starting import Past


@dataclass(frozen=True)
class Plan:
    """Stored as it stands: a new field needs a default. The numbers are revisions."""

    choice: DeckChoice
    set_name: str
    language: str
    own: tuple[int, ...]  # the facilitator's scenarios
    unmet: tuple[int, ...]
    met: tuple[int, ...]  # by this class, in an earlier lesson
    easier: bool = False
    harder: bool = False
    same_order: bool = True
    minutes: int | None = None
    met_before: tuple[int, ...] = ()  # all that the class has met, in any set

    def deck_for_table(self, past: Past, random: Random) -> list[int]:
        deck = list(self.own)
        for part in (self.unmet, self.met):
            deck += part if self.same_order else random.sample(part, len(part))
        kept = (revision for revision in deck if revision not in past.skipped)
        return sorted(kept, key=set(past.met).__contains__)


_PLANS = TypeAdapter(Plan)


def plan_of(lesson: Lesson) -> Plan:
    return _PLANS.validate_json(lesson.plan)


def stored(plan: Plan) -> str:
    return _PLANS.dump_json(plan).decode()
