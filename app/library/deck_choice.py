"""Choosing a set and its topics, for a match or for a lesson."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Form, Response
from pydantic import BaseModel, Field

from app.i18n import _, current_language
from app.library.playable_sets import Card, PlayableSet, playable_sets
from app.web.forms import Line, Number
from app.web.visit import Visit

router = APIRouter()


class NothingToDealError(Exception):
    """Its message is for the facilitator."""


@dataclass(frozen=True, slots=True)
class DeckChoice:
    set_id: int
    sensitive: bool = False
    left_out: tuple[str, ...] = ()  # topics


class DeckForm(BaseModel):
    set_id: Number | None = None
    sensitive: bool = False
    left_out: list[Line] = Field(default=[], max_length=500)

    def picker(self, sets: list[PlayableSet]) -> "DeckPicker":
        sets = sorted(sets, key=lambda offered: offered.details.language != current_language())
        chosen = next((offered for offered in sets if offered.details.id == self.set_id), None)
        return DeckPicker(self, sets, chosen or next(iter(sets), None))

    def choose(self, sets: list[PlayableSet]) -> tuple[DeckChoice, PlayableSet]:
        chosen = self.picker(sets).chosen
        if chosen is None or self.set_id not in (None, chosen.details.id):
            raise NothingToDealError(_("Det scenariosetet går inte att spela nu. Välj ett annat."))
        left_out = tuple(sorted(chosen.topics.keys() & self.left_out))
        return DeckChoice(chosen.details.id, self.sensitive, left_out), chosen


@dataclass(frozen=True)
class DeckPicker:
    """What library/deck_picker.html shows."""

    form: DeckForm
    sets: list[PlayableSet]
    chosen: PlayableSet | None

    @property
    def in_play(self) -> list[Card]:
        if self.chosen is None:
            return []
        return self.chosen.in_play(sensitive=self.form.sensitive, left_out=self.form.left_out)

    @property
    def other_topics(self) -> list[tuple[str, str]]:
        """Those of the sets not chosen, each with its language."""
        shown = self.chosen.topics if self.chosen else ()
        languages = {
            topic: offered.details.language for offered in self.sets for topic in offered.topics
        }
        return sorted(item for item in languages.items() if item[0] not in shown)


def empty_deck() -> NothingToDealError:
    return NothingToDealError(
        _("Inga scenarier är kvar med de här valen. Ta med fler ämnen eller välj ett annat set.")
    )


@router.post("/urval")
def count_deck(visit: Visit, form: Annotated[DeckForm, Form()]) -> Response:
    with visit.database.read() as session:
        picker = form.picker(playable_sets(session))
    return visit.render("library/deck_count.html", picker=picker)
