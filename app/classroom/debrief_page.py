"""The debrief, on the projector and as a spreadsheet."""

from fastapi import APIRouter, Response

from app.classroom.debrief import Debrief, sum_up
from app.classroom.keys import controlled_lesson, find_lesson, keys_on_device
from app.classroom.lessons import tables_at_play
from app.classroom.plan import plan_of
from app.db.tables.classroom import Lesson
from app.db.tables.library import HelpContact
from app.library.lists import in_use
from app.library.revisions import read_revisions
from app.spreadsheets.writing import FORMATS
from app.web.visit import PageVisit, Visit

router = APIRouter()


@router.get("/projektor/{handle}/samtal")
def debrief(visit: Visit, handle: str) -> Response:
    with visit.database.read() as session:
        lesson = find_lesson(session, handle)
        # It holds the answers, so while tables play it is the facilitator's alone.
        if not lesson.ended:
            controlled_lesson(visit, session, handle)
        contacts = in_use(session, HelpContact)
    summary, _skipped = _sum_up(visit, lesson)
    return visit.render(
        "classroom/debrief.html",
        lesson=lesson,
        plan=plan_of(lesson),
        debrief=summary,
        contacts=contacts,
        in_control=lesson.key in keys_on_device(visit),
    )


@router.get("/lektion/{handle}/samtal.xlsx")
def export_debrief(visit: Visit, handle: str) -> Response:
    from app.classroom.debrief_sheet import as_workbook  # its openpyxl takes 9 MB

    with visit.database.read() as session:
        lesson = controlled_lesson(visit, session, handle)
    name = f"beastander-{lesson.created_at:%Y-%m-%d}.xlsx"
    return Response(
        as_workbook(*_sum_up(visit, lesson)),
        media_type=FORMATS["xlsx"].media_type,
        headers={"Content-Disposition": f'attachment; filename="{name}"'},
    )


def _sum_up(visit: PageVisit, lesson: Lesson) -> tuple[Debrief, int]:
    """With how many scenarios were skipped, which only the facilitator may see."""
    tables = [at.games for at in tables_at_play(visit.database, lesson) if not at.table.removed]
    matches = [game.state for games in tables for game in games]
    texts = read_revisions(visit.database, (d.revision for match in matches for d in match.draws))
    return sum_up(tables, texts), sum(len(match.skipped) for match in matches)
