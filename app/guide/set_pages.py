"""The published sets: to search, to read through before a lesson, or to print."""

from typing import Annotated, Any, NamedTuple

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, Field
from sqlmodel import col, select

from app.db import among
from app.db.tables.library import Revision, ScenarioSet, ViolenceType
from app.guide.choosing import ids_on_device
from app.i18n import _, current_language
from app.library.contacts import contacts_after_match
from app.library.lists import in_use
from app.library.playable_sets import (
    Candidate,
    PlayableSet,
    offered_sets,
    playable_set,
    playable_sets,
)
from app.library.reviews import unreviewed_ids
from app.library.revisions import text_of
from app.library.scenario import ScenarioText
from app.library.search import LONGEST_SEARCH, search_scenarios
from app.library.topics import read_topics
from app.library.translated import Translated, translations_for_many
from app.web.forms import Line, Number
from app.web.paging import find_page
from app.web.problems import ProblemError
from app.web.visit import PageVisit, Visit

router = APIRouter()

PER_PAGE = 120  # twenty full sheets of cards
MAX_HITS = 60


class Entry(NamedTuple):
    number: int  # its place in the whole set, so that cards and answers from any printing match
    scenario: ScenarioText
    candidate: Candidate
    details: ScenarioSet


class PrintForm(BaseModel):
    sensitive: bool = False
    left_out: list[Line] = Field(default=[], max_length=500)
    page: Number = 1


def all_sets(visit: PageVisit) -> list[PlayableSet]:
    """Those in the visitor's language first."""
    sets = playable_sets(visit.database, [s.details.id for s in offered_sets(visit.database)])
    return sorted(sets, key=lambda s: s.details.language != current_language())


@router.get("/scenarier")
def browse_sets(visit: Visit, sok: Line = "") -> Response:
    sets = all_sets(visit)
    hits = search_scenarios(visit.database, sets, sok)
    with visit.database.read() as session:
        types, site_topics = in_use(session, ViolenceType), read_topics(session)
    entries = _entries(visit, hits[:MAX_HITS])
    return visit.render(
        "guide/sets.html",
        sets=sets,
        site_topics=site_topics,
        search=sok[:LONGEST_SEARCH],
        entries=entries,
        translations=_translations(visit, entries),
        total=len(hits),
        types=types,
        chosen=ids_on_device(visit),
    )


@router.get("/scenarier/{slug}")
def read_set(visit: Visit, slug: Line, topic: Line = "", page: Number = 1) -> Response:
    offered = _published(visit, slug)
    wanted = offered.site_topics.named(topic) if topic else None
    candidates = offered.about(topic) if topic else list(offered.candidates)
    candidates.sort(key=lambda each: each.sensitive)  # last, since a child may open this page
    with visit.database.read() as session:
        reviewed = offered.details.reviewed_by
        unreviewed = unreviewed_ids(session, offered.details.id) if reviewed else set()
    context = _page_of(visit, offered, candidates, page)
    context |= {"topic": wanted, "unreviewed": unreviewed, "chosen": ids_on_device(visit)}
    context["translations"] = _translations(visit, context["entries"])
    return visit.render("guide/read_set.html", 200, **context)


@router.get("/scenarier/{slug}/utskrift")
def print_set(visit: Visit, slug: Line, form: Annotated[PrintForm, Query()]) -> Response:
    offered = _published(visit, slug)
    candidates = offered.in_play(sensitive=form.sensitive, left_out=form.left_out)
    context = _page_of(visit, offered, candidates, form.page)
    with visit.database.read() as session:
        contacts = contacts_after_match(session, offered.details.min_age, offered.details.max_age)
    return visit.render("guide/print_set.html", 200, form=form, contacts=contacts, **context)


def _published(visit: PageVisit, slug: str) -> PlayableSet:
    if offered := playable_set(visit.database, slug):
        return offered
    advice = _("Det kan ha tagits bort, eller så är det inte publicerat.")
    raise ProblemError(404, _("Vi hittar inte scenariosetet"), advice)


def _page_of(
    visit: PageVisit, offered: PlayableSet, candidates: list[Candidate], wanted: int
) -> dict[str, Any]:
    page = find_page(wanted, len(candidates), PER_PAGE)
    with visit.database.read() as session:
        types = in_use(session, ViolenceType)
    return {
        "offered": offered,
        "site_topics": offered.site_topics,
        "entries": _entries(visit, [(offered, candidate) for candidate in candidates[page.rows]]),
        "types": types,
        "total": len(candidates),
        "page": page.number,
        "pages": page.last,
    }


def _entries(visit: PageVisit, shown: list[tuple[PlayableSet, Candidate]]) -> list[Entry]:
    """Bypasses the revision cache, which is kept for the matches in play."""
    query = select(Revision).where(among(col(Revision.id), [c.revision_id for _set, c in shown]))
    with visit.database.read() as session:
        texts = {revision.id: text_of(revision) for revision in session.exec(query)}
    sets = {offered.details.id: offered for offered, _candidate in shown}
    numbers = {
        candidate: n
        for each in sets.values()
        for n, candidate in enumerate(each.candidates, start=1)
    }
    return [Entry(numbers[c], texts[c.revision_id], c, each.details) for each, c in shown]


def _translations(visit: PageVisit, entries: list[Entry]) -> dict[int, Translated]:
    revision_ids = [entry.candidate.revision_id for entry in entries]
    return translations_for_many(visit, revision_ids, answered=True)
