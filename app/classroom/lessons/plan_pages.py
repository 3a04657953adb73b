"""The pages on which a teacher reads and prints the site's plans."""

from fastapi import Response
from sqlmodel import Session

from app.classroom.access import check_owns_class, classes_on_device
from app.classroom.keys import Keys, router_with_keys
from app.classroom.lessons.setup import LessonSetup
from app.classroom.lessons.starting import draft_lesson
from app.classroom.showing import may_be_shown
from app.db.tables.library import ViolenceType
from app.i18n import _
from app.library.lists import in_use
from app.library.plans.site_plans import SitePlan, offered_plans
from app.library.revisions import read_revisions
from app.web.problems import ProblemError
from app.web.visit import Visit

router = router_with_keys()

LATEST_CLASS_COOKIE = "latest_class"  # the handle of the class whose page was opened last


def find_plan(session: Session, slug: str) -> SitePlan:
    if (found := offered_plans(session).get(slug)) is None:
        advice = _("Adressen kan vara felskriven eller för gammal.")
        raise ProblemError(404, _("Vi hittar inte lektionsplanen"), advice)
    return found


@router.get("/lektionsplaner")
def lesson_plans(visit: Visit) -> Response:
    with visit.database.read() as session:
        plans = list(offered_plans(session).values())
    return visit.render("classroom/lessons/plans.html", plans=plans)


@router.get("/lektionsplaner/{slug}")
def lesson_plan(visit: Visit, keys: Keys, slug: str, klass: str | None = None) -> Response:
    """`klass` is a class's handle. Without it, the plan is for the class that was opened last."""
    with visit.database.read() as session:
        offered = find_plan(session, slug)
        classes, types = classes_on_device(keys, session), in_use(session, ViolenceType)
    latest = visit.request.cookies.get(LATEST_CLASS_COOKIE)
    meant = (known for known in classes if klass in (None, known.handle))
    school_class = max(meant, key=lambda each: (each.handle == latest, each.used_at), default=None)
    class_id = check_owns_class(keys, school_class).id if school_class else None
    lesson = draft_lesson(
        LessonSetup(), visit.now, plan_revision_id=offered.revision_id, class_id=class_id
    )
    showing = may_be_shown(visit.database, lesson)
    deck = showing.deck() if showing.follows_its_plan else ()
    return visit.render(
        "classroom/lessons/plan.html",
        offered=offered,
        plan=showing.plan if showing.follows_its_plan else offered.plan,
        scenarios=read_revisions(visit.database, deck).values(),
        types=types,
        classes=classes,
        school_class=school_class,
    )
