"""What a tablet needs to put the game on its home screen."""

from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse

from app.site import Visit
from app.web.language import current_language

router = APIRouter()

_PAPER = "#fbf6ec"


@router.get("/manifest.webmanifest")
async def manifest(visit: Visit) -> Response:
    fingerprint = visit.request.app.state.assets.fingerprint
    icons = [
        {
            "src": visit.url("static_file", fingerprint=fingerprint, name=f"app-icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
        }
        for size in (192, 512)
    ]
    content = {
        "name": "Beastander",
        "lang": current_language(),
        "start_url": visit.url("continue_match"),
        "scope": visit.url("home"),
        "display": "standalone",
        "background_color": _PAPER,
        "theme_color": _PAPER,
        "icons": icons,
    }
    return JSONResponse(content, media_type="application/manifest+json")
