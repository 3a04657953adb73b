"""What every page of slides shares. All slides load at once, so poor wifi cannot stop the show."""

from dataclasses import replace
from zlib import crc32

from fastapi import APIRouter, Response

from app.classroom.access import controls
from app.classroom.keys import DeviceKeys
from app.classroom.lessons.labels import label_of
from app.classroom.lessons.storage import lesson_at
from app.classroom.polls import poll
from app.classroom.showing import Showing, may_be_shown
from app.classroom.slides.running_order import LessonSlide
from app.db.tables.classroom import Lesson
from app.db.tables.library import ViolenceType
from app.library.contacts import contacts_after_match
from app.library.lists import in_use
from app.library.scenario import follow_ups_of
from app.library.translated import translations_for_many
from app.web.visit import PageVisit, Visit

router = APIRouter()


def slide_context(
    visit: PageVisit, keys: DeviceKeys, lesson: Lesson, showing: Showing, slides: list[LessonSlide]
) -> dict[str, object]:
    """`slides` are those on this page."""
    revisions = list({slide.revision for slide in slides} - {0})
    translations = {
        revision: replace(found, class_languages=tuple(showing.languages))
        for revision, found in translations_for_many(visit, revisions, answered=True).items()
    }
    scenarios = lesson.projector_only or bool(revisions)
    shown = _signature(showing, scenarios)
    with visit.database.read() as session:
        return {
            "lesson": lesson,
            "slides": slides,
            "follow_ups_of": follow_ups_of,
            "setup": showing.setup,
            "plan": showing.plan,
            "label": label_of(session, lesson, visit.settings.time_zone),
            "translations": translations,
            "types": in_use(session, ViolenceType),
            "contacts": contacts_after_match(session, *showing.setup.ages),
            "in_control": controls(keys, session, lesson),
            "poll": visit.url(
                "poll_slides", handle=lesson.handle, shown=shown, scenarios=scenarios
            ),
        }


@router.get("/projektor/{handle}/bilder")
@poll
def poll_slides(visit: Visit, handle: str, shown: str = "", scenarios: bool = False) -> Response:
    """Has the page load again when what it may show has changed."""
    with visit.database.read() as session:
        lesson = lesson_at(session, handle)
    if lesson and shown == _signature(may_be_shown(visit.database, lesson), scenarios):
        return Response(status_code=204)
    return Response(headers={"HX-Refresh": "true"})


def _signature(showing: Showing, scenarios: bool) -> str:
    steps = [step.title for step in showing.plan.steps] if showing.follows_its_plan else []
    revisions = sorted(showing.allowed.values()) if scenarios else []
    return str(crc32(repr((steps, showing.languages, revisions)).encode()))
