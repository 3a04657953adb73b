"""What each screen is told before the team has answered. None is given the answer."""

from collections.abc import Hashable

from app import rules
from app.db import Database
from app.library.revisions import read_revision
from app.matches.log import MatchGame
from app.matches.views import TeamView, type_views

Values = dict[str, Hashable]


def turn_values(
    database: Database,
    game: MatchGame,
    teams: dict[rules.Team, TeamView],
    legal: frozenset[rules.Action],
    ticked: tuple[str, ...],
) -> Values:
    match, draw = game.state, game.state.draw
    values: Values = {"cards": not match.setup.cardless}
    if draw is None:
        values |= {"legal": legal, "in_lesson": game.setup.in_lesson}
        values["pictures_ahead"] = _pictures(game) if match.is_first_turn else ()
        return values | _choosing(match, teams)
    scenario = read_revision(database, draw.revision)
    values |= {"title": scenario.title, "text": scenario.text, "lang": game.setup.language}
    if match.turn.phase is rules.Phase.JUDGING:
        return values | {"strategy": draw.strategy, "may_skip": rules.Action.SKIP in legal}
    return values | {
        "types": type_views(game),
        "ticked": draw.answer.types if draw.answer else ticked,
        "answered_before": draw.answer is not None,
    }


def _choosing(match: rules.Match, teams: dict[rules.Team, TeamView]) -> Values:
    team = teams[match.turn.team]
    return {
        "number": team.number,
        "name": team.name,
        "character": team.character,
        "easier": match.setup.easier,
        "gets_extra_card": teams[team.number.other].name if match.is_first_turn else None,
        "last_turn": match.is_last_turn,
        "creature_defeated": match.turn.creature_defeated,
    }


def _pictures(game: MatchGame) -> tuple[str, ...]:
    return (
        "talk",
        *(f"violence/{kind.art}" for kind in game.setup.types),
        *(f"strategies/{strategy}" for strategy in rules.Strategy),
        *(f"characters/{team.character.strategy}" for team in game.setup.teams if team.character),
    )
