"""Choosing a set and its topics, for a match or for a lesson."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

from fastapi import APIRouter, Form, Response
from pydantic import BaseModel, Field

from app.db import Database
from app.db.tables.library import Topic
from app.i18n import _, current_language
from app.library.playable_sets import (
    Candidate,
    OfferedSet,
    PlayableSet,
    offered_sets,
    playable_set,
)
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
    def in_play(self) -> list[Candidate]:
        if self.chosen is None:
            return []
        return self.chosen.in_play(sensitive=self.form.sensitive, left_out=self.form.left_out)

    @cached_property
    def left_out(self) -> frozenset[str]:
        """The left-out topics' keys.

        One that this set lacks is kept, in case the set is changed.
        """
        return self.chosen.site_topics.keys(self.form.left_out) if self.chosen else frozenset()

    @property
    def topics(self) -> dict[str, list[Topic]]:
        return self._under_headings(self._shown)

    @property
    def other_topics(self) -> dict[str, list[Topic]]:
        """The topics of the sets that are not chosen."""
        in_any = {topic for offered in self.sets for topic in offered.topics}
        return self._under_headings(in_any - self._shown)

    @property
    def _shown(self) -> frozenset[str]:
        return self.left_out.union(self.chosen.topics if self.chosen else ())

    def _under_headings(self, keys: Collection[str]) -> dict[str, list[Topic]]:
        return self.chosen.site_topics.under_headings(keys) if self.chosen else {}


def pick_deck(database: Database, form: DeckForm) -> DeckPicker:
    """Sets in the visitor's language come first, and the first is chosen until another is."""
    sets = offered_sets(database)
    sets.sort(key=lambda offered: offered.details.language != current_language())
    ids = sorted((offered.details.id for offered in sets), key=lambda each: each != form.set_id)
    playable = (playable_set(database, set_id) for set_id in ids)
    return DeckPicker(form, sets, next(filter(None, playable), None))


def choose_deck(database: Database, form: DeckForm) -> tuple[DeckChoice, PlayableSet]:
    if form.set_id is None:
        chosen = pick_deck(database, form).chosen
    else:
        chosen = playable_set(database, form.set_id)
    if chosen is None:
        raise NothingToDealError(_("Det scenariosetet går inte att spela nu. Välj ett annat."))
    left_out = tuple(sorted(chosen.topics.keys() & chosen.site_topics.keys(form.left_out)))
    return DeckChoice(chosen.details.id, form.sensitive, left_out), chosen


def empty_deck() -> NothingToDealError:
    return NothingToDealError(
        _("Inga scenarier är kvar med de här valen. Ta med fler ämnen eller välj ett annat set.")
    )


@router.post("/urval")
def count_deck(visit: Visit, form: Annotated[DeckForm, Form()]) -> Response:
    return visit.render("library/deck_count.html", picker=pick_deck(visit.database, form))
