"""Uploaded pictures: stored under a hash of their content, and erased when nothing shows them.

A picture is stored as soon as it is uploaded, so that a refused form still has it. Until that
form is saved the picture is pending, and only admins can see it.
"""

from datetime import datetime, timedelta
from typing import Any

from fastapi import APIRouter, Response
from sqlalchemy import CompoundSelect, union
from sqlmodel import Session, col, delete, select

from app.accounts.guard import takes_uploads
from app.accounts.logins import logged_in_admin
from app.db.tables import Base
from app.db.tables.library import Picture, SiteBranding
from app.db.tables.site import PendingPicture
from app.i18n import _
from app.web.forms import Line
from app.web.problems import problem_for
from app.web.visit import PageVisit, Visit

MAX_MEGABYTES = 20
PENDING_FOR = timedelta(hours=12)

router = APIRouter()
takes_a_picture = takes_uploads(
    MAX_MEGABYTES, lambda: _("Gå tillbaka och välj en bild på högst 20 MB.")
)


def store_picture(visit: PageVisit, picture: Picture) -> str:
    """Returns its key."""
    with visit.database.write() as session:
        if not picture_exists(session, picture.key):
            session.add(picture)
        if picture.key not in session.scalars(_keys_in_use()).all():
            session.merge(PendingPicture(key=picture.key, uploaded_at=visit.now))
    return picture.key


def picture_exists(session: Session, key: str) -> bool:
    return session.exec(select(Picture.key).filter_by(key=key)).first() is not None


def erased_picture_errors(session: Session, *keys: str) -> dict[str, str]:
    """For a form that has been open for so long that its picture is gone."""
    if all(picture_exists(session, key) for key in keys if key):
        return {}
    return {"upload": _("Bilden finns inte kvar. Välj den igen, eller spara utan bild.")}


def erase_unused_pictures(session: Session, now: datetime) -> None:
    """Call it last in a write that changes which pictures are shown; then `pictures_changed`."""
    session.flush()
    pending = col(PendingPicture.key)
    too_old = col(PendingPicture.uploaded_at) <= now - PENDING_FOR
    session.exec(delete(PendingPicture).where(too_old | pending.in_(_keys_in_use())))
    key = col(Picture.key)
    session.exec(delete(Picture).where(key.not_in(_keys_in_use()), key.not_in(select(pending))))


def pictures_changed(visit: PageVisit) -> None:
    visit.database.purge_deleted()
    visit.request.app.state.branding.refresh()


def _keys_in_use() -> CompoundSelect[Any]:
    """The logo, its icon, and every table's column that is named `picture`."""
    tables = Base.metadata.tables.values()
    columns = [table.c.picture for table in tables if "picture" in table.c]
    columns += SiteBranding.core().c["logo", "icon"]
    return union(*(select(column).where(column != "") for column in columns))


@router.get("/bilder/{picture}")
def show_picture(visit: Visit, picture: Line) -> Response:
    with visit.database.read() as session:
        stored, pending = session.get(Picture, picture), session.get(PendingPicture, picture)
    if stored is None or (pending and not logged_in_admin(visit)):
        raise problem_for(404)
    return Response(
        stored.content,
        # Private, or a shared cache would go on serving a picture that has been erased.
        headers={"Cache-Control": "no-store" if pending else "private, max-age=604800, immutable"},
        media_type=f"image/{picture.rpartition('.')[2]}",
    )
