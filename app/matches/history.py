"""The history of a match, move by move."""

from fastapi import APIRouter, Response

from app import rules
from app.library.revisions import read_revisions
from app.matches.log import MATCHES
from app.matches.views import team_views
from app.web.visit import Visit

router = APIRouter()


@router.get("/match/{token}/historik")
def match_history(visit: Visit, token: str) -> Response:
    game = MATCHES.load(visit.database, token)
    met = read_revisions(visit.database, rules.scenarios_met(game.state))
    return visit.render(
        "matches/history.html",
        game=game,
        teams=team_views(game),
        moves=rules.history(game.state),
        titles={revision: scenario.title for revision, scenario in met.items()},
    )
