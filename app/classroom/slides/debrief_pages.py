"""The debrief: slides for the class, and every figure for the facilitator."""

from fastapi import Response

from app.classroom.access import controlled_lesson, controls, owns
from app.classroom.keys import Keys, router_with_keys
from app.classroom.lessons.labels import label_of
from app.classroom.lessons.setup import setup_of
from app.classroom.lessons.storage import change_lesson, find_lesson
from app.classroom.lessons.tables import all_done, tables_present
from app.classroom.showing import may_be_shown
from app.classroom.slides.debrief import Debrief, for_facilitator, for_projector, sum_up
from app.classroom.slides.debrief_sheet import as_workbook
from app.classroom.slides.position import current_position, open_debrief
from app.classroom.slides.running_order import running_order
from app.classroom.slides.slide_show import slide_context
from app.db import Database
from app.db.tables.classroom import Lesson
from app.i18n import _
from app.spreadsheets.writing import FORMATS
from app.web.problems import ProblemError
from app.web.visit import Visit

router = router_with_keys()


@router.get("/projektor/{handle}/samtal")
def debrief(visit: Visit, keys: Keys, handle: str) -> Response:
    with visit.database.read() as session:
        lesson = find_lesson(session, handle)
        in_control = controls(keys, session, lesson)
    # Looking before the end does not open it to others.
    if in_control and lesson.ended and not lesson.debrief_open:
        with change_lesson(visit.database, handle) as (_session, lesson):
            open_debrief(lesson)
    tables = tables_present(visit.database, lesson)
    if not (in_control or lesson.debrief_open or all_done(lesson, tables)):
        advice = _(
            "Här står svaren. Sidan öppnas när spelledaren vill, eller när alla bord är klara."
        )
        raise ProblemError(403, _("Samtalet har inte börjat"), advice)
    showing = may_be_shown(visit.database, lesson)
    summary = for_projector(visit.database, sum_up(visit.database, tables), showing)
    position = current_position(lesson, running_order(showing.plan, None, summary), visit.now)
    slides = [slide for slide in position.slides if slide.part in ("debrief", "closing")]
    context = slide_context(visit, keys, lesson, showing, slides)
    under_way = lesson.ended and not lesson.projector_only
    context |= {"position": position if under_way else None, "preview": False}
    return visit.render("classroom/slides/debrief.html", 200, debrief=summary, **context)


@router.get("/lektion/{handle}/underlag")
def debrief_report(visit: Visit, keys: Keys, handle: str) -> Response:
    with visit.database.read() as session:
        lesson = controlled_lesson(keys, session, handle)
        label = label_of(session, lesson, visit.settings.time_zone)
        owner = owns(keys, session, lesson)
    return visit.render(
        "classroom/slides/report.html",
        lesson=lesson,
        setup=setup_of(lesson),
        label=label,
        owner=owner,
        debrief=_figures(visit.database, lesson),
    )


@router.get("/lektion/{handle}/samtal.xlsx")
def export_debrief(visit: Visit, keys: Keys, handle: str) -> Response:
    with visit.database.read() as session:
        lesson = controlled_lesson(keys, session, handle)
        name = f"beastander-{label_of(session, lesson, visit.settings.time_zone).date}.xlsx"
        owner = owns(keys, session, lesson)
    return Response(
        as_workbook(_figures(visit.database, lesson), with_skips=owner),
        media_type=FORMATS["xlsx"].media_type,
        headers={"Content-Disposition": f'attachment; filename="{name}"'},
    )


def _figures(database: Database, lesson: Lesson) -> Debrief:
    played = sum_up(database, tables_present(database, lesson))
    return for_facilitator(played, may_be_shown(database, lesson))
