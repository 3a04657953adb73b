"""The screen that a match is on, as its templates need it."""

from dataclasses import dataclass

from fastapi import Response

from app import rules
from app.db.tables.library import HelpContact
from app.library.lists import in_use
from app.library.revisions import read_revision, read_revisions
from app.matches.log import CharacterCopy, MatchGame
from app.matches.seat import seat_of
from app.site import PageVisit
from app.web.language import _


@dataclass(frozen=True, slots=True)
class TeamView:
    number: rules.Team
    name: str
    score: int
    just_won: int  # points from the latest move, to animate
    character: CharacterCopy | None


def team_views(game: MatchGame) -> dict[rules.Team, TeamView]:
    last = game.last_move
    return {
        team: TeamView(
            team,
            setup.name or default_name,
            game.state.scores.of(team),
            max(last.points, 0) if last and last.team is team else 0,
            setup.character,
        )
        for team, setup, default_name in zip(
            rules.Team, game.setup.teams, (_("Lag Sol"), _("Lag Måne")), strict=True
        )
    }


def show_screen(
    visit: PageVisit,
    game: MatchGame,
    *,
    screen: str | None = None,
    notice: str | None = None,
    status: int = 200,
    **extra: object,
) -> Response:
    """`screen` names a question to ask in place of the turn's own screen."""
    seat = seat_of(visit.database, game)
    match, teams = seat.settle(game.state) if seat else game.state, team_views(game)
    legal = {action for action in rules.Action if rules.is_legal(game.state, action)}
    context = {
        "game": game,
        "match": match,
        "teams": teams,
        "team": teams[match.turn.team],
        "legal": {action for action in legal if not seat or seat.allows(game.state, action)},
        "seat": seat,
        "notice": notice,
        "goal": rules.WINNING_SCORE,
        **(_result(visit, game) if match.over else _scenario(visit, game)),
    }
    screen = "result" if match.over else screen or match.turn.phase
    return visit.render(f"matches/screens/{screen}.html", status, **context, **extra)


def _scenario(visit: PageVisit, game: MatchGame) -> dict[str, object]:
    if (draw := game.state.draw) is None:
        return {}
    scenario = read_revision(visit.database, draw.revision)
    if game.state.in_scenario:  # the template gets no answer to leak
        return {"title": scenario.title, "text": scenario.text}
    return {"scenario": scenario, "key": game.setup.key_to(scenario)}


def _result(visit: PageVisit, game: MatchGame) -> dict[str, object]:
    with visit.database.read() as session:
        contacts = in_use(session, HelpContact)
    return {
        "contacts": contacts,
        "points": {team: rules.points_by_source(game.state, team) for team in rules.Team},
        "met": read_revisions(visit.database, rules.scenarios_met(game.state)).values(),
    }
