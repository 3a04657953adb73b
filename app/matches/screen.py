"""The screen that a match is on."""

from fastapi import Response

from app import rules
from app.db.tables.library import HelpContact
from app.library.lists import in_use
from app.library.revisions import read_revisions
from app.matches.log import MatchGame
from app.matches.seat import seat_of
from app.matches.turn import turn_values
from app.matches.views import team_views
from app.site import PageVisit


def show_screen(
    visit: PageVisit,
    game: MatchGame,
    *,
    question: str | None = None,
    notice: str | None = None,
    ticked: tuple[str, ...] = (),
    status: int = 200,
    **extra: object,
) -> Response:
    """`question` names a screen to show in place of the turn's own."""
    seat = seat_of(visit.database, game)
    match, teams = seat.settle(game.state) if seat else game.state, team_views(game)
    legal = rules.legal_actions(game.state)
    if seat:
        legal = frozenset(action for action in legal if seat.allows(game.state, action))
    template, turn = f"matches/screens/{question}.html", None
    if match.over:
        template, extra = "matches/screens/result.html", _result(visit, game)
    elif question is None:
        template = "matches/table.html"
        turn = turn_values(visit.database, game, teams, legal, ticked)
    return visit.render(
        template,
        status,
        game=game,
        match=match,
        seat=seat,
        teams=teams,
        legal=legal,
        turn=turn,
        notice=notice,
        goal=rules.WINNING_SCORE,
        **extra,
    )


def _result(visit: PageVisit, game: MatchGame) -> dict[str, object]:
    with visit.database.read() as session:
        contacts = in_use(session, HelpContact)
    return {
        "contacts": contacts,
        "points": {team: rules.points_by_source(game.state, team) for team in rules.Team},
        "met": read_revisions(visit.database, rules.scenarios_met(game.state)).values(),
    }
