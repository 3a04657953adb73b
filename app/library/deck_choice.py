"""Choosing a set and its topics, for a match or for a lesson."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

from fastapi import APIRouter, Form, Response
from pydantic import BaseModel, Field

from app.db import Database
from app.i18n import _, current_language
from app.library.playable_sets import (
    Card,
    OfferedSet,
    PlayableSet,
    current_cards,
    offered_sets,
    playable_set,
)
from app.library.scenario import in_both_languages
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
    scenario: tuple[int, ...] = ()  # ids, if they were chosen one by one in place of the set


class DeckForm(BaseModel):
    set_id: Number | None = None
    sensitive: bool = False
    left_out: list[Line] = Field(default=[], max_length=500)


@dataclass(frozen=True)
class DeckPicker:
    """What library/deck_picker.html shows."""

    form: DeckForm
    sets: list[OfferedSet]
    chosen: PlayableSet | None

    @cached_property
    def in_play(self) -> list[Card]:
        if self.chosen is None:
            return []
        return self.chosen.in_play(sensitive=self.form.sensitive, left_out=self.form.left_out)

    @cached_property
    def left_out(self) -> list[str]:
        """As the chosen set names them. One that it lacks stays ticked, for the next set."""
        topics = set(self.chosen.topics if self.chosen else ())
        names = (in_both_languages([topic]) & topics or {topic} for topic in self.form.left_out)
        return sorted(set[str]().union(*names))

    @cached_property
    def topics(self) -> list[str]:
        return sorted({*(self.chosen.topics if self.chosen else ()), *self.left_out})

    @property
    def other_topics(self) -> list[tuple[str, str]]:
        """Those of the sets not chosen, each with its language."""
        languages = {
            topic: offered.details.language for offered in self.sets for topic in offered.topics
        }
        return sorted((topic, languages[topic]) for topic in languages.keys() - self.topics)


def pick_deck(database: Database, form: DeckForm) -> DeckPicker:
    """Sets in the visitor's language come first, and the first is chosen until another is."""
    sets = offered_sets(database)
    sets.sort(key=lambda offered: offered.details.language != current_language())
    ids = sorted((offered.details.id for offered in sets), key=lambda each: each != form.set_id)
    playable = (playable_set(database, id=set_id) for set_id in ids)
    return DeckPicker(form, sets, next(filter(None, playable), None))


def choose_deck(database: Database, form: DeckForm) -> tuple[DeckChoice, PlayableSet]:
    if form.set_id is None:
        chosen = pick_deck(database, form).chosen
    else:
        chosen = playable_set(database, id=form.set_id)
    if chosen is None:
        raise NothingToDealError(_("Det scenariosetet går inte att spela nu. Välj ett annat."))
    left_out = tuple(sorted(chosen.topics.keys() & in_both_languages(form.left_out)))
    return DeckChoice(chosen.details.id, form.sensitive, left_out), chosen


def now_excluded(database: Database, choice: DeckChoice, revision_ids: Collection[int]) -> set[int]:
    """Of a deck that was dealt earlier: what has since become sensitive or got a left-out topic."""
    return {
        revision_id
        for revision_id, card in current_cards(database, revision_ids).items()
        if not card.is_in_play(sensitive=choice.sensitive, left_out=choice.left_out)
    }


def empty_deck() -> NothingToDealError:
    return NothingToDealError(
        _("Inga scenarier är kvar med de här valen. Ta med fler ämnen eller välj ett annat set.")
    )


@router.post("/urval")
def count_deck(visit: Visit, form: Annotated[DeckForm, Form()]) -> Response:
    return visit.render("library/deck_count.html", picker=pick_deck(visit.database, form))
