"""Whether this server can do its job, for a container or a load balancer."""

from fastapi import APIRouter
from fastapi.responses import PlainTextResponse

from app.db.pulse import Pulse
from app.server.unavailable import OUTAGES, log_outage
from app.site import Visit

router = APIRouter()


@router.get("/healthz")
def health(visit: Visit) -> PlainTextResponse:
    pulse: Pulse = visit.request.app.state.pulse
    try:
        pulse.check(visit.now)
    except OUTAGES as error:
        log_outage(visit.request, error)
        return PlainTextResponse("the database is unavailable", 503)
    return PlainTextResponse("ok")
