"""Whether this server can do its job, for a container or a load balancer."""

from fastapi import APIRouter
from fastapi.responses import PlainTextResponse
from sqlmodel import select

from app.db.tables.library import ScenarioSet
from app.site import Visit

router = APIRouter()


@router.get("/healthz")
def health(visit: Visit) -> PlainTextResponse:
    with visit.database.read() as session:
        session.exec(select(ScenarioSet.id).limit(1)).all()
    return PlainTextResponse("ok")
