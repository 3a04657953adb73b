"""A match's teams and types of violence as pages show them, in the visitor's language."""

from typing import NamedTuple

from app import rules
from app.i18n import _, localized
from app.matches.log import CharacterCopy, MatchGame
from app.text import isolated


class CharacterView(NamedTuple):
    name: str
    strategy: rules.Strategy
    bonus: int
    picture: str


class TeamView(NamedTuple):
    number: rules.Team
    name: str
    score: int
    just_won: int  # points from the latest move, to animate
    character: CharacterView | None


class TypeView(NamedTuple):
    key: str
    name: str
    description: str
    art: str
    picture: str


def team_views(game: MatchGame) -> dict[rules.Team, TeamView]:
    last = game.last_move
    return {
        team: TeamView(
            team,
            isolated(setup.name) or default_name,
            game.state.scores.of(team),
            max(last.points, 0) if last and last.team is team else 0,
            _character_view(setup.character) if setup.character else None,
        )
        for team, setup, default_name in zip(
            rules.Team, game.setup.teams, (_("Lag Sol"), _("Lag Måne")), strict=True
        )
    }


def type_views(game: MatchGame) -> tuple[TypeView, ...]:
    return tuple(
        TypeView(
            kind.key, localized(kind.name), localized(kind.description), kind.art, kind.picture
        )
        for kind in game.setup.types
    )


def _character_view(character: CharacterCopy) -> CharacterView:
    return CharacterView(
        localized(character.name), character.strategy, character.bonus, character.picture
    )
