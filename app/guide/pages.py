"""The guide's pages that have no form."""

from fastapi import APIRouter, Response

from app.db.tables.library import HelpContact, ViolenceType
from app.guide.set_pages import all_sets
from app.library.lists import in_use
from app.library.plans.standard import standard_plan
from app.library.translated import translations_of_terms
from app.web.visit import Visit

router = APIRouter()


@router.get("/regler")
def rules_page(visit: Visit) -> Response:
    return visit.render("guide/rules.html", translations=translations_of_terms(visit))


@router.get("/regler/strategier-och-vald")
def strategies_and_types(visit: Visit) -> Response:
    with visit.database.read() as session:
        types = in_use(session, ViolenceType)
    return visit.render("guide/strategies_and_types.html", types=types)


@router.get("/spelledare")
def facilitator_guide(visit: Visit) -> Response:
    with visit.database.read() as session:
        contacts = in_use(session, HelpContact)
    plan = standard_plan("")
    return visit.render(
        "guide/facilitator.html", sets=all_sets(visit), contacts=contacts, plan=plan
    )


@router.get("/om-ett-barn-berattar")
def when_a_child_tells(visit: Visit) -> Response:
    return visit.render("guide/when_a_child_tells.html")


@router.get("/integritet")
def privacy(visit: Visit) -> Response:
    return visit.render("guide/privacy.html", settings=visit.settings, now=visit.now)


@router.get("/hjalp")
def talk_to_someone(visit: Visit) -> Response:
    with visit.database.read() as session:
        contacts = in_use(session, HelpContact)
    return visit.render(
        "guide/help.html", contacts=contacts, translations=translations_of_terms(visit)
    )
