"""Uploaded pictures: stored under a hash of their content, and served from there."""

from fastapi import APIRouter, Response
from sqlmodel import Session, select

from app.db.tables.library import Picture
from app.web.forms import Line
from app.web.problems import problem_for
from app.web.visit import Visit

router = APIRouter()


def store_picture(session: Session, picture: Picture) -> str:
    """Returns its key."""
    if not picture_exists(session, picture.key):
        session.add(picture)
    return picture.key


def picture_exists(session: Session, key: str) -> bool:
    return session.exec(select(Picture.key).filter_by(key=key)).first() is not None


@router.get("/bilder/{picture}")
def show_picture(visit: Visit, picture: Line) -> Response:
    with visit.database.read() as session:
        stored = session.get(Picture, picture)
    if stored is None:
        raise problem_for(404)
    return Response(
        stored.content,
        headers={"Cache-Control": "public, max-age=31536000, immutable"},
        media_type=f"image/{picture.rpartition('.')[2]}",
    )
