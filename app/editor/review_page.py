"""The reviewer's list: what is new or changed in a set since it was reviewed."""

from typing import Annotated, NamedTuple

from fastapi import Form, Response
from pydantic import BaseModel, Field
from sqlmodel import Session, col, func, select

from app.accounts.guard import admin_router
from app.db.tables.library import Revision, Scenario, ScenarioSet
from app.editor.conflicts import Difference, differences
from app.editor.scenarios import get_or_404
from app.editor.violence_types import ViolenceTypes
from app.i18n import _
from app.library.reviews import MAX_REVIEWER, approve_revisions, reviewers_with, unreviewed_in
from app.library.revisions import text_of
from app.library.scenario import ScenarioText
from app.web.forms import Line, Number
from app.web.paging import find_page
from app.web.visit import PageVisit, Visit

PAGE_SIZE = 20

router = admin_router()


class Waiting(NamedTuple):
    revision: Revision
    content: ScenarioText
    changes: list[Difference] | None  # None if no version of it has been reviewed


class ReviewForm(BaseModel):
    """It names revisions, so that nothing is approved that the reviewer has not seen."""

    reviewer: Line = ""
    shown: list[Number] = Field(default=[], max_length=PAGE_SIZE)
    ticked: list[Number] = Field(default=[], max_length=1000)  # a draft may add earlier ones
    whole_page: bool = False
    page: Number = 1

    @property
    def approved(self) -> list[int]:
        return self.shown if self.whole_page else self.ticked

    def errors(self, reviewers: str) -> dict[str, str]:
        if not self.reviewer:
            return {"reviewer": _("Skriv vem som har granskat.")}
        if len(reviewers) > MAX_REVIEWER:
            message = _("Granskarnas namn får ha högst %(limit)s tecken tillsammans.")
            return {"reviewer": message % {"limit": MAX_REVIEWER}}
        if not self.approved:
            return {"waiting": _("Kryssa i de scenarier som du har granskat.")}
        return {}


@router.get("/set/{set_id}/granskning")
def review_list(visit: Visit, set_id: Number, page: Number = 1, reviewer: Line = "") -> Response:
    return _show(visit, set_id, ReviewForm(page=page, reviewer=reviewer), {})


@router.post("/set/{set_id}/granskning")
def save_review(visit: Visit, set_id: Number, form: Annotated[ReviewForm, Form()]) -> Response:
    with visit.database.write() as session:
        details = get_or_404(session, ScenarioSet, set_id)
        reviewers = reviewers_with(session, details, form.reviewer)
        if not (errors := form.errors(reviewers)):
            changed_again = approve_revisions(session, set_id, form.approved)
            details.reviewed_by, details.reviewed_at = reviewers, visit.now
            done = "changed_again" if changed_again else "reviewed"
            return visit.redirect(
                "review_list", set_id=set_id, done=done, page=form.page, reviewer=form.reviewer
            )
    return _show(visit, set_id, form, errors)


def _show(visit: PageVisit, set_id: int, form: ReviewForm, errors: dict[str, str]) -> Response:
    with visit.database.read() as session:
        details, types = get_or_404(session, ScenarioSet, set_id), ViolenceTypes.read(session)
        count = session.exec(select(func.count()).where(unreviewed_in(set_id))).one()
        page = find_page(form.page, count, PAGE_SIZE)
        waiting = _waiting(session, set_id, page.rows, types)
    return visit.render(
        "editor/review.html",
        422 if errors else 200,
        set=details,
        types=types,
        form=form,
        errors=errors,
        waiting=waiting,
        page=page,
    )


def _waiting(session: Session, set_id: int, rows: slice, types: ViolenceTypes) -> list[Waiting]:
    query = (
        select(Revision, Scenario.reviewed_revision_id)
        .where(unreviewed_in(set_id), Revision.id == Scenario.revision_id)
        .order_by(col(Scenario.position), col(Scenario.id))
    )
    waiting = []
    for revision, reviewed_id in session.exec(query.slice(rows.start, rows.stop)).all():
        text, reviewed = text_of(revision), session.get(Revision, reviewed_id)
        changes = differences(text_of(reviewed), text, types.names) if reviewed else None
        waiting.append(Waiting(revision, text, changes))
    return waiting
