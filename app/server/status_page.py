"""Drift: the state of the site, and who is responsible for it."""

from importlib.metadata import version
from typing import Annotated, Self

from fastapi import Form, Request, Response

from app.accounts.guard import admin_router
from app.db.tables.site import Operator
from app.editor.conflicts import FormConflict, SharedForm
from app.library.faults import too_long
from app.server.checks import Finding, read_state
from app.web.branding import stored_operator
from app.web.forms import Line
from app.web.quota import MEGABYTE
from app.web.visit import PageVisit, Visit

_LIMITS = {"name": 200, "contact": 200}

router = admin_router()


class OperatorForm(SharedForm):
    name: Line = ""
    contact: Line = ""

    @classmethod
    def showing(cls, row: Operator) -> Self:
        return cls(name=row.name, contact=row.contact).opened()


@router.get("/drift")
def site_status(visit: Visit) -> Response:
    visit.request.app.state.branding.refresh()  # another worker may have just saved it
    with visit.database.read() as session:
        form = OperatorForm.showing(stored_operator(session))
    return _show(visit, form, {})


@router.post("/drift")
def save_operator(visit: Visit, form: Annotated[OperatorForm, Form()]) -> Response:
    if errors := dict(too_long(form, _LIMITS)):
        return _show(visit, form, errors)
    with visit.database.write() as session:
        row = stored_operator(session)
        if not (conflict := form.conflict_with(OperatorForm.showing(row))):
            row.name, row.contact = form.name, form.contact
            session.add(row)
    if conflict:
        return _show(visit, conflict.both, {}, conflict)
    visit.request.app.state.branding.refresh()
    return visit.redirect("site_status", done="branding_saved")


def urgent_findings(request: Request) -> list[Finding]:
    """For the top of every admin page, since the site sends no mail."""
    return [finding for finding in read_state(PageVisit(request)).findings if finding.urgent]


def _show(
    visit: PageVisit,
    form: OperatorForm,
    errors: dict[str, str],
    conflict: FormConflict[OperatorForm] | None = None,
) -> Response:
    state, settings = read_state(visit), visit.settings
    used, free = state.space
    room = [settings.max_database_mb - used // MEGABYTE]
    if free is not None:
        room.append(free // MEGABYTE - settings.min_free_disk_mb)
    return visit.render(
        "server/status.html",
        409 if conflict else 422 if errors else 200,
        state=state,
        settings=settings,
        version=version("beastander"),
        database="SQLite" if visit.database.is_sqlite else "PostgreSQL",
        used_mb=used // MEGABYTE,
        left_mb=max(0, min(room)),
        form=form,
        errors=errors,
        conflict=conflict,
    )
