"""What each screen of a turn is told. None is given the answer before the team has answered."""

from collections.abc import Hashable

from app import rules
from app.db import Database
from app.library.revisions import read_revision
from app.matches.log import MatchGame
from app.matches.views import TeamView, type_views

Values = dict[str, Hashable]

_WAYS_ON = (rules.Action.SHOW_RESULT, rules.Action.NEXT_TURN, rules.Action.END)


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
        return values | _choosing(match, teams)
    scenario = read_revision(database, draw.revision)
    values["lang"] = game.setup.language
    if match.turn.phase is rules.Phase.REVEALED:
        assert draw.answer
        key = game.setup.key_to(scenario)
        return values | {
            "scenario": scenario,
            "key": key,
            "types": type_views(game),
            "ticked": draw.answer.types,
            "right": draw.answer.points > 0,
            "partly_right": len(key.mistaken(draw.answer.types)) < len(draw.answer.types),
            "solved": match.turn.solved,
            "creature_defeated": match.turn.creature_defeated,
            "way_on": next(action for action in _WAYS_ON if action in legal),
        }
    values |= {"title": scenario.title, "text": scenario.text}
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
