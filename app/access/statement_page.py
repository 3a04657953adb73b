"""The accessibility statement."""

from fastapi import APIRouter, Response

from app.site import Visit

router = APIRouter()


@router.get("/tillganglighet")
async def accessibility_statement(visit: Visit) -> Response:
    return visit.render("access/statement.html")
