"""The substitute's sheet, and the code on it that opens one lesson."""

from typing import Annotated

from fastapi import Form, Response

from app.classroom.access import owned_lesson
from app.classroom.classes.storage import class_of
from app.classroom.keys import DeviceKeys, Keys, router_with_keys, substitute_key
from app.classroom.lessons.codes import as_code, lesson_for_substitute
from app.classroom.lessons.guessing import count_wrong_code, must_wait
from app.classroom.lessons.invitations import invitation
from app.classroom.lessons.labels import label_of
from app.classroom.lessons.overview import open_overview
from app.classroom.lessons.storage import find_lesson, no_such_lesson
from app.classroom.showing import may_be_shown
from app.db.tables.library import ViolenceType
from app.i18n import _
from app.library.lists import in_use
from app.library.revisions import read_revisions
from app.web.forms import Line
from app.web.problems import ProblemError
from app.web.visit import PageVisit, Visit

router = router_with_keys()

MOST_SCENARIOS = 12  # on a sheet; a lesson seldom gets further

_FORM = "classroom/lessons/substitute_code.html"


@router.get("/lektion/{handle}/vikarie")
def substitute_sheet(visit: Visit, keys: Keys, handle: str) -> Response:
    with visit.database.read() as session:
        lesson = owned_lesson(keys, session, handle)
        school_class, types = class_of(session, lesson), in_use(session, ViolenceType)
        label = label_of(session, lesson, visit.settings.time_zone)
    showing = may_be_shown(visit.database, lesson)
    if not showing.plan.substitute:
        advice = _("Lektionen behöver en vuxen som känner klassen, och passar inte en vikarie.")
        raise ProblemError(409, _("Välj en annan lektion"), advice)
    code = lesson.substitute_code
    path, revisions = visit.url("open_substitute_code", code=code), showing.on_paper()
    return visit.render(
        "classroom/lessons/substitute.html",
        lesson=lesson,
        label=label,
        school_class=school_class,
        plan=showing.plan,
        setup=showing.setup,
        scenarios=read_revisions(visit.database, revisions[:MOST_SCENARIOS]),
        more=len(revisions) > MOST_SCENARIOS,
        types=types,
        code=code,
        path=path,
        private=invitation(visit, path, lesson),
    )


@router.get("/vikarie")
def substitute_form(visit: Visit) -> Response:
    return visit.render(_FORM, error=None)


@router.post("/vikarie")
def enter_substitute_code(visit: Visit, keys: Keys, code: Annotated[Line, Form()] = "") -> Response:
    return let_substitute_in(visit, keys, code)


@router.get("/vikarie/{code}")
def open_substitute_code(visit: Visit, keys: Keys, code: str) -> Response:
    return let_substitute_in(visit, keys, code)


@router.get("/vikarie/{handle}/{key}")
def open_substitute_link(visit: Visit, keys: Keys, handle: str, key: str) -> Response:
    """Opens a substitute's link in the form that release 1.1.0 printed."""
    with visit.database.read() as session:
        if key != substitute_key(find_lesson(session, handle).key):
            raise no_such_lesson()
    keys.borrow(key)
    return open_overview(visit, keys, handle)


def let_substitute_in(visit: PageVisit, keys: DeviceKeys, typed: str) -> Response:
    """The screen may be projected, so what was typed is never shown again."""
    if must_wait(visit):
        error = _("Det har blivit många fel koder. Vänta två minuter och försök igen.")
        return visit.render(_FORM, 429, error=error)
    with visit.database.read() as session:
        lesson = lesson_for_substitute(session, as_code(typed))
    if lesson is None:
        error = _("Den koden finns inte, eller så har läraren bytt länk. Jämför med bladet.")
        return count_wrong_code(visit, visit.render(_FORM, 404, error=error))
    key = substitute_key(lesson.key)
    if lesson.ended and not keys.holds(key):
        return visit.render(_FORM, 410, error=_("Lektionen är slut, så koden gäller inte längre."))
    keys.borrow(key)
    if visit.request.method == "POST":
        return visit.redirect("overview", handle=lesson.handle)
    return open_overview(visit, keys, lesson.handle)
