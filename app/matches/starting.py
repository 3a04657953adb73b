"""Starting a match: dealing its deck and copying what it must remember."""

from dataclasses import dataclass, replace
from functools import partial
from random import Random
from typing import NamedTuple

from pydantic import BaseModel
from sqlmodel import Session

from app import rules
from app.db.tables.library import Character, ViolenceType
from app.library.deck_choice import DeckChoice, empty_deck
from app.library.lists import in_use
from app.library.playable_sets import Candidate, scenario_ids
from app.matches.board.places import challenged_place, place_first
from app.matches.log import DEVICE, CharacterCopy, MatchGame, MatchSetup, TeamSetup, TypeCopy
from app.play.lesson import Arrange, lesson_status
from app.rules.board import outcomes
from app.rules.board.cards import Deck
from app.rules.board.moves import Play
from app.rules.challenge import Bonus
from app.web.forms import Line
from app.web.visit import PageVisit

MAX_TEAM_NAME = 20
MAX_DECK = 300  # more than the longest match can draw and answer
# Older skips that are kept; with no limit, a school's tablet would lose a whole set over a term.
_SKIPS_CARRIED_ON = 12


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


@dataclass(frozen=True)
class Past:
    """The revisions that a table has met and skipped in its earlier matches."""

    met: tuple[int, ...] = ()
    skipped: tuple[int, ...] = ()

    @classmethod
    def after(cls, game: MatchGame) -> "Past":
        drawn = (draw.revision for draw in game.state.draws)
        latest_first = dict.fromkeys(reversed((*game.setup.met_before, *drawn)))
        skipped = (*game.setup.skipped_before, *sorted(game.state.skipped))
        return cls(tuple(latest_first)[:MAX_DECK][::-1], skipped[-MAX_DECK:])

    @classmethod
    def on_device(cls, visit: PageVisit, rematch_of: MatchGame | None = None) -> "Past":
        """What the device's latest matches met and skipped. Matches in a lesson do not count."""
        games = [game for game in DEVICE.games(visit) if not game.setup.in_lesson]
        past = cls.after(rematch_of or games[0]) if rematch_of or games else cls()
        earlier = past.skipped if rematch_of else past.skipped[-_SKIPS_CARRIED_ON:]
        latest = [revision for game in reversed(games) for revision in sorted(game.state.skipped)]
        return cls(past.met, tuple(dict.fromkeys([*earlier, *latest]))[-MAX_DECK:])


def choices_of(setup: MatchSetup) -> dict[str, object]:
    """The TableForm that gave this set-up, to fill in a rematch."""
    play = setup.play
    choices: dict[str, object] = {"starter": play.starter, "way": play.way}
    choices |= {"easier": play.easier, "harder": play.harder}
    for number, team in enumerate(setup.teams, start=1):
        choices[f"name_{number}"] = team.name
        choices[f"character_{number}"] = team.character.key if team.character else ""
    return choices


def deal(session: Session, candidates: list[Candidate], past: Past, random: Random) -> list[int]:
    """A shuffled deck, with unmet scenarios first. An edited one still counts as met or skipped."""
    met, skipped = scenario_ids(session, past.met), scenario_ids(session, past.skipped)
    deck = [candidate for candidate in candidates if candidate.scenario_id not in skipped]
    random.shuffle(deck)
    deck.sort(key=lambda candidate: candidate.scenario_id in met)
    return [candidate.revision_id for candidate in deck[:MAX_DECK]]


def with_deck_as_of_now(visit: PageVisit, game: MatchGame, play: Play | None = None) -> rules.Match:
    """The match with an up-to-date deck, for deciding a draw.

    A lesson's deck follows its class and the library at every draw. On the board, scenarios from
    the challenged card's place go first, but never a met one before an unmet one.
    """
    match, place = game.state, challenged_place(game.state, play)
    arrange = partial(place_first, visit.database, place) if place else None
    if not game.setup.in_lesson:
        return _arranged(visit, game, arrange) if arrange else match
    if (lesson := lesson_status(visit, game.token)) is None:
        return match
    past = Past.after(game)
    deck = lesson.deck(visit.database, past.met, past.skipped, arrange)
    withdrawn = {draw.revision for draw in match.draws}.difference(deck)
    return replace(match, setup=replace(match.setup, deck=deck), skipped=match.skipped | withdrawn)


def _arranged(visit: PageVisit, game: MatchGame, arrange: Arrange) -> rules.Match:
    """The match with its deck reordered. Scenarios met in earlier matches stay last."""
    match = game.state
    with visit.database.read() as session:
        met = scenario_ids(session, game.setup.met_before)
        due = len(scenario_ids(session, match.setup.deck) - met)
    deck = (*arrange(match.setup.deck[:due]), *arrange(match.setup.deck[due:]))
    return replace(match, setup=replace(match.setup, deck=deck))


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
