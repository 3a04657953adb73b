"""A published set to read through before a lesson, or to print for a day without a network."""

from typing import Annotated, NamedTuple

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, Field
from sqlmodel import Session, col, select

from app.db.tables.library import HelpContact, Revision, ViolenceType
from app.i18n import _
from app.library.lists import in_use
from app.library.playable_sets import Card, PlayableSet, playable_sets
from app.library.revisions import text_of
from app.library.scenario import ScenarioText
from app.web.forms import Line, Number
from app.web.paging import find_page
from app.web.problems import ProblemError
from app.web.visit import Visit

router = APIRouter()

PER_PAGE = 120  # twenty full sheets of cards


class Entry(NamedTuple):
    number: int  # its place in the whole set, so that cards and answers from any printing match
    scenario: ScenarioText
    sensitive: bool


class PrintForm(BaseModel):
    sensitive: bool = False
    left_out: list[Line] = Field(default=[], max_length=500)
    page: Number = 1


@router.get("/scenarier/{slug}")
def read_set(visit: Visit, slug: str, topic: Line = "", page: Number = 1) -> Response:
    topic = topic.casefold()
    with visit.database.read() as session:
        offered = _published(session, slug)
        cards = [card for card in offered.cards if not topic or topic in card.topics]
        cards.sort(key=lambda card: card.sensitive)  # last, since a child may open this page
        context = _page_of(session, offered, cards, page)
    return visit.render("guide/read_set.html", 200, topic=topic, **context)


@router.get("/scenarier/{slug}/utskrift")
def print_set(visit: Visit, slug: str, form: Annotated[PrintForm, Query()]) -> Response:
    with visit.database.read() as session:
        offered = _published(session, slug)
        cards = offered.in_play(sensitive=form.sensitive, left_out=form.left_out)
        context = _page_of(session, offered, cards, form.page)
        contacts = in_use(session, HelpContact)
    return visit.render("guide/print_set.html", 200, form=form, contacts=contacts, **context)


def _published(session: Session, slug: str) -> PlayableSet:
    for offered in playable_sets(session):
        if offered.details.slug == slug:
            return offered
    advice = _("Det kan ha tagits bort, eller så är det inte publicerat.")
    raise ProblemError(404, _("Vi hittar inte scenariosetet"), advice)


def _page_of(
    session: Session, offered: PlayableSet, cards: list[Card], wanted: int
) -> dict[str, object]:
    page = find_page(wanted, len(cards), PER_PAGE)
    shown = cards[page.rows]
    query = select(Revision).where(col(Revision.id).in_([card.revision_id for card in shown]))
    texts = {revision.id: text_of(revision) for revision in session.exec(query)}
    numbers = {card: number for number, card in enumerate(offered.cards, start=1)}
    return {
        "offered": offered,
        "entries": [Entry(numbers[c], texts[c.revision_id], c.sensitive) for c in shown],
        "types": in_use(session, ViolenceType),
        "total": len(cards),
        "page": page.number,
        "pages": page.last,
    }
