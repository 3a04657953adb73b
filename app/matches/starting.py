"""Starting a match: what the teams choose, and the set-up that it must remember."""

from typing import NamedTuple

from pydantic import BaseModel
from sqlmodel import Session

from app import rules
from app.db.tables.library import Character, ViolenceType
from app.library.deck_choice import DeckChoice, empty_deck
from app.library.lists import in_use
from app.matches.dealing import Past
from app.matches.log import CharacterCopy, MatchSetup, TeamSetup, TypeCopy
from app.rules.board import outcomes
from app.rules.board.cards import Deck
from app.rules.challenge import Bonus
from app.web.forms import Line
from app.web.visit import PageVisit

MAX_TEAM_NAME = 20


class TableForm(BaseModel):
    """What the two teams choose."""

    way: rules.WayToPlay = rules.WayToPlay.BOX
    character_1: Line = ""
    character_2: Line = ""
    name_1: Line = ""
    name_2: Line = ""
    starter: rules.Team = rules.Team.ONE
    easier: bool = False
    harder: bool = False


def choices_of(setup: MatchSetup) -> dict[str, object]:
    """The TableForm that gave this set-up, to fill in a rematch."""
    play = setup.play
    choices: dict[str, object] = {"starter": play.starter, "way": play.way}
    choices |= {"easier": play.easier, "harder": play.harder}
    for number, team in enumerate(setup.teams, start=1):
        choices[f"name_{number}"] = team.name
        choices[f"character_{number}"] = team.character.key if team.character else ""
    return choices


class ShuffledDeck(NamedTuple):
    deck: Deck
    seed: int


def deal_board(visit: PageVisit, form: TableForm) -> ShuffledDeck | None:
    """The cards for a match on screen. None if it is played some other way."""
    if form.way is not rules.WayToPlay.SCREEN:
        return None
    return ShuffledDeck(visit.request.app.state.board_deck, visit.random.getrandbits(48))


def set_up_match(
    session: Session,
    form: TableForm,
    deck: list[int],
    *,
    choice: DeckChoice,
    language: str,
    past: Past,
    in_lesson: bool = False,
    board: ShuffledDeck | None = None,
) -> MatchSetup:
    if not deck:
        raise empty_deck()
    cardless = form.way is rules.WayToPlay.CARDLESS
    characters = [] if cardless else in_use(session, Character)
    easier = form.easier and not cardless
    one = _team(form.name_1, form.character_1, characters)
    two = _team(form.name_2, form.character_2, characters)
    dealt = outcomes.deal(*board, (_bonus(one), _bonus(two)), form.starter) if board else None
    return MatchSetup(
        rules.Setup(tuple(deck), form.starter, easier, form.harder, cardless, dealt),
        teams=(one, two),
        types=tuple(
            TypeCopy(kind.key, kind.name, kind.description, kind.art, kind.picture)
            for kind in in_use(session, ViolenceType)
        ),
        choice=choice,
        language=language,
        met_before=past.met,
        skipped_before=past.skipped,
        in_lesson=in_lesson,
    )


def _bonus(team: TeamSetup) -> Bonus | None:
    return Bonus(team.character.bonus, team.character.strategy) if team.character else None


def _team(name: str, key: str, characters: list[Character]) -> TeamSetup:
    # A character retired while the form was open should not stop the start.
    found = next((c for c in characters if c.key == key), next(iter(characters), None))
    if found is None:
        return TeamSetup(name, None)
    strategy = rules.Strategy(found.strategy)
    return TeamSetup(
        name, CharacterCopy(found.key, found.name, strategy, found.bonus, found.picture)
    )
