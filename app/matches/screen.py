"""The screen that a match is on, put together from parts (app/web/parts.py)."""

from fastapi import Response
from fastapi.responses import HTMLResponse
from markupsafe import Markup

from app import rules
from app.db.tables.library import HelpContact
from app.library.lists import in_use
from app.library.revisions import read_revisions
from app.matches.answer import answer_stage
from app.matches.log import MatchGame
from app.matches.seat import seat_of
from app.matches.turn import turn_values
from app.matches.views import TeamView, team_views
from app.site import PageVisit
from app.web.parts import Part

Teams = dict[rules.Team, TeamView]


def show_screen(
    visit: PageVisit,
    game: MatchGame,
    *,
    question: str | None = None,
    notice: str | None = None,
    ticked: tuple[str, ...] = (),
    status: int = 200,
    winner: rules.Team | None = None,
) -> Response:
    """`question` names a screen to show in place of the turn's own."""
    seat = seat_of(visit.database, game)
    match, teams = seat.settle(game.state) if seat else game.state, team_views(game)
    legal = rules.legal_actions(game.state)
    if seat:
        legal = frozenset(action for action in legal if seat.allows(game.state, action))
    playing = None if match.over else match.turn.team
    blanks: dict[str, object] = {"token": game.token, "seen": game.moves}
    table = blanks | {
        "scores": _scores(visit, teams, playing),
        "toolbar": _toolbar(visit, blanks, match, teams, legal),
    }
    if match.over or question:
        table |= {"game": game, "match": match, "teams": teams, "notice": notice}
        table |= (
            _result(visit, match) if match.over else {"winner": winner, "goal": rules.WINNING_SCORE}
        )
        template = f"matches/screens/{'result' if match.over else question}.html"
        return visit.render(template, status, seat=seat, playing=playing, **table)

    if match.turn.phase is rules.Phase.REVEALED:
        stage = answer_stage(visit, game, blanks, legal, notice)
    else:
        turn = turn_values(visit.database, game, teams, legal, ticked) | {"notice": notice}
        stage = visit.part(f"matches/screens/{match.turn.phase}.html", blanks, **turn)
    table |= {"stage": stage, "heading": stage.heading}
    if visit.is_htmx:
        fragment = visit.part("matches/table.html", table, playing=playing, htmx=True)
        return HTMLResponse(fragment.html, status)
    return visit.render("matches/table.html", status, seat=seat, playing=playing, **table)


def _scores(visit: PageVisit, teams: Teams, playing: rules.Team | None) -> Markup:
    one, two = (
        visit.part(
            "matches/score.html", {}, side=side, active=team is playing, goal=rules.WINNING_SCORE
        )
        for team, side in teams.items()
    )
    return Markup(one.html + two.html)


def _toolbar(
    visit: PageVisit,
    blanks: dict[str, object],
    match: rules.Match,
    teams: Teams,
    legal: frozenset[rules.Action],
) -> Part:
    latest, draw = match.position.move, None if match.over else match.draw
    return visit.part(
        "matches/toolbar.html",
        blanks | {"revision": draw.revision if draw else 0},
        legal=legal,
        latest=latest and (latest.action, latest.points),
        in_scenario=draw is not None,
        teams=tuple((side.name, side.score > 0) for side in teams.values()),
        other=teams[match.turn.team.other].name,
    )


def _result(visit: PageVisit, match: rules.Match) -> dict[str, object]:
    with visit.database.read() as session:
        contacts = in_use(session, HelpContact)
    return {
        "contacts": contacts,
        "points": {team: rules.points_by_source(match, team) for team in rules.Team},
        "met": read_revisions(visit.database, rules.scenarios_met(match)).values(),
    }
