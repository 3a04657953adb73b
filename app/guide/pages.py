"""The pages that are only read."""

from fastapi import APIRouter, Response

from app.db.tables.library import HelpContact, ViolenceType
from app.library.lists import in_use
from app.library.playable_sets import playable_sets
from app.web.visit import Visit

router = APIRouter()


@router.get("/regler")
def rules_page(visit: Visit) -> Response:
    return visit.render("guide/rules.html")


@router.get("/regler/strategier-och-vald")
def strategies_and_types(visit: Visit) -> Response:
    with visit.database.read() as session:
        types = in_use(session, ViolenceType)
    return visit.render("guide/strategies_and_types.html", types=types)


@router.get("/spelledare")
def facilitator_guide(visit: Visit) -> Response:
    with visit.database.read() as session:
        sets, contacts = playable_sets(session), in_use(session, HelpContact)
    return visit.render("guide/facilitator.html", sets=sets, contacts=contacts)


@router.get("/integritet")
def privacy(visit: Visit) -> Response:
    return visit.render("guide/privacy.html", settings=visit.settings)


@router.get("/hjalp")
def talk_to_someone(visit: Visit) -> Response:
    with visit.database.read() as session:
        contacts = in_use(session, HelpContact)
    return visit.render("guide/help.html", contacts=contacts)
