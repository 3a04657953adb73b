"""Addresses that programs expect at the root: the health check, the icon and robots.txt."""

from fastapi import APIRouter, Response
from fastapi.responses import PlainTextResponse

from app.db.write_probe import WriteProbe
from app.server.errors import OUTAGES, log_outage
from app.web.assets import Assets
from app.web.visit import Visit

router = APIRouter()


@router.get("/healthz")
def health(visit: Visit) -> PlainTextResponse:
    write_probe: WriteProbe = visit.request.app.state.write_probe
    try:
        write_probe.check(visit.now)
    except OUTAGES as error:
        log_outage(visit.request, error)
        return PlainTextResponse("the database is unavailable", 503)
    return PlainTextResponse("ok")


_FOR_A_DAY = {"Cache-Control": "public, max-age=86400"}
_SEARCHABLE = ("/$", "/regler", "/hjalp", "/static/")


@router.get("/favicon.ico")
async def favicon(visit: Visit) -> Response:
    if own := visit.request.app.state.branding.current.icon:
        return visit.redirect("show_picture", picture=own)
    assets: Assets = visit.request.app.state.assets
    icon = assets.files["app-icon-192.png"]
    return Response(icon.plain, headers=_FOR_A_DAY, media_type=icon.media_type)


@router.get("/robots.txt")
async def robots(visit: Visit) -> Response:
    """Allows only the public pages, so that any new kind of secret address is hidden by default."""
    base = visit.settings.base_path
    lines = ["User-agent: *", *(f"Allow: {base}{path}" for path in _SEARCHABLE)]
    return PlainTextResponse("\n".join([*lines, f"Disallow: {base}/\n"]), headers=_FOR_A_DAY)
