"""Ticking scenarios and putting them in order. The list is a cookie, so it lasts over any pages."""

from datetime import timedelta
from typing import Annotated

from fastapi import APIRouter, Form, Query, Response
from pydantic import BaseModel, Field

from app.library.chosen import MAX_CHOSEN, ScenarioIds, chosen_by_id
from app.library.playable_sets import playable_set
from app.library.revisions import read_revisions
from app.web.forms import Line, Number
from app.web.visit import PageVisit, Visit

router = APIRouter()

_COOKIE = "chosen"
_KEEP = timedelta(days=30)
_LONGEST_ID = 9


class TicksForm(BaseModel):
    """The checkboxes on one page. Ticks made on other pages stay as they are."""

    shown: list[Number] = Field(default=[], max_length=500)
    chosen: list[Number] = Field(default=[], max_length=500)


class OrderForm(BaseModel):
    """The list as the page showed it, so that a second press gives the same result."""

    scenario: list[Number] = Field(default=[], max_length=MAX_CHOSEN)
    up: Number | None = None
    down: Number | None = None
    remove: Number | None = None

    def reordered(self) -> list[int]:
        ids = [number for number in self.scenario if number != self.remove]
        for moved, by in ((self.up, -1), (self.down, 1)):
            if moved in ids:
                place = ids.index(moved)
                ids.insert(max(place + by, 0), ids.pop(place))
        return ids


def ids_on_device(visit: PageVisit) -> list[int]:
    parts = visit.request.cookies.get(_COOKIE, "").split(".")[:MAX_CHOSEN]
    return [int(part) for part in parts if part.isdecimal() and len(part) <= _LONGEST_ID]


@router.get("/valda-scenarier")
def chosen_scenarios(
    visit: Visit, for_manga: bool = False, ersatt: Annotated[ScenarioIds | None, Query()] = None
) -> Response:
    """`ersatt` is the list that one topic has just replaced, so that it can be brought back."""
    return _show(visit, ids_on_device(visit), too_many=for_manga, replaced=ersatt)


@router.post("/valda-scenarier")
def tick_scenarios(visit: Visit, form: Annotated[TicksForm, Form()]) -> Response:
    kept = [n for n in ids_on_device(visit) if n in form.chosen or n not in form.shown]
    ids = list(dict.fromkeys(kept + form.chosen))
    if not visit.is_htmx:
        return _go_to_list(visit, ids)
    return _remember(visit, visit.render("guide/chosen_count.html", chosen=ids), ids)


@router.post("/valda-scenarier/amne")
def choose_topic(
    visit: Visit, set_id: Annotated[Number, Form()], topic: Annotated[Line, Form()]
) -> Response:
    """Chooses a topic's scenarios, with the sensitive ones only if it has no others."""
    offered = playable_set(visit.database, set_id)
    candidates = offered.about(topic) if offered else []
    candidates = [candidate for candidate in candidates if not candidate.sensitive] or candidates
    ids, before = [candidate.scenario_id for candidate in candidates], ids_on_device(visit)
    return _go_to_list(visit, ids, replaced=None if before == ids else before)


@router.post("/valda-scenarier/ordning")
def order_scenarios(visit: Visit, form: Annotated[OrderForm, Form()]) -> Response:
    ids = form.reordered()
    return _remember(visit, _show(visit, ids), ids) if visit.is_htmx else _go_to_list(visit, ids)


def _go_to_list(visit: PageVisit, ids: list[int], replaced: list[int] | None = None) -> Response:
    too_many = "true" if len(ids) > MAX_CHOSEN else None
    response = visit.redirect("chosen_scenarios", for_manga=too_many, ersatt=replaced or None)
    return _remember(visit, response, ids)


def _remember(visit: PageVisit, response: Response, ids: list[int]) -> Response:
    value = ".".join(map(str, ids[:MAX_CHOSEN]))
    visit.set_cookie(response, _COOKIE, value, _KEEP if ids else timedelta())
    return response


def _show(
    visit: PageVisit, ids: list[int], *, too_many: bool = False, replaced: list[int] | None = None
) -> Response:
    chosen = chosen_by_id(visit.database, ids)
    texts = read_revisions(
        visit.database, (candidate.revision_id for candidate in chosen.candidates)
    )
    return visit.render(
        "guide/chosen.html",
        chosen=chosen,
        texts=texts,
        too_many=too_many,
        replaced=replaced,
        limit=MAX_CHOSEN,
    )
