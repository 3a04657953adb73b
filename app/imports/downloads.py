"""Files for an admin to save: a set, or the template."""

from fastapi import Response

from app.accounts.guard import admin_router
from app.db.tables.library import ScenarioSet
from app.i18n import _
from app.imports.exporting import export
from app.imports.site_types import site_types
from app.library.sets import slug_of
from app.spreadsheets.template import template
from app.spreadsheets.writing import FORMATS
from app.web.forms import Number
from app.web.problems import problem_for
from app.web.visit import Visit

router = admin_router()


@router.get("/set/{set_id}/exportera/{extension}")
def export_set(visit: Visit, set_id: Number, extension: str) -> Response:
    with visit.database.read() as session:
        found = session.get(ScenarioSet, set_id)
        if not found or extension not in FORMATS:
            raise problem_for(404)
        return _download(export(session, found, extension), found.slug, extension)


@router.get("/mall/{extension}")
def import_template(visit: Visit, extension: str) -> Response:
    if extension not in FORMATS:
        raise problem_for(404)
    with visit.database.read() as session:
        types = site_types(session)
    return _download(template(extension, types), _("Scenarier"), extension)


def _download(content: bytes, name: str, extension: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{slug_of(name)}.{extension}"'}
    return Response(content, media_type=FORMATS[extension].media_type, headers=headers)
