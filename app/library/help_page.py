"""Prata med någon: whom a child can turn to."""

from fastapi import APIRouter, Response

from app.db.tables.library import HelpContact
from app.library.lists import in_use
from app.site import Visit

router = APIRouter()


@router.get("/hjalp")
def talk_to_someone(visit: Visit) -> Response:
    with visit.database.read() as session:
        contacts = in_use(session, HelpContact)
    return visit.render("library/help.html", contacts=contacts)
