"""What browsers and search engines ask for without being sent there."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import PlainTextResponse

from app.site import Visit
from app.web.assets import Assets

router = APIRouter()

_FOR_A_DAY = {"Cache-Control": "public, max-age=86400"}
_SEARCHABLE = ("/$", "/regler", "/hjalp", "/static/")


@router.get("/favicon.ico")
async def favicon(request: Request) -> Response:
    assets: Assets = request.app.state.assets
    icon = assets.files["app-icon-192.png"]
    return Response(icon.plain, headers=_FOR_A_DAY, media_type=icon.media_type)


@router.get("/robots.txt")
async def robots(visit: Visit) -> Response:
    """It names what is public, so that a new kind of secret address is hidden from the start."""
    base = visit.settings.base_path
    lines = ["User-agent: *", *(f"Allow: {base}{path}" for path in _SEARCHABLE)]
    return PlainTextResponse("\n".join([*lines, f"Disallow: {base}/\n"]), headers=_FOR_A_DAY)
