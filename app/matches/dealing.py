"""Dealing a match's scenarios, given what its table has met and skipped."""

from dataclasses import dataclass, replace
from functools import partial
from random import Random

from sqlmodel import Session

from app import rules
from app.library.playable_sets import Candidate, scenario_ids
from app.library.revisions import read_revisions
from app.library.scenario import ScenarioText
from app.matches.board.places import challenged_place, place_first
from app.matches.log import DEVICE, MatchGame
from app.play.lesson import Arrange, lesson_status
from app.rules.board.moves import Play
from app.web.visit import PageVisit

MAX_DECK = 300  # more than the longest match can draw and answer
# Older skips that are kept; with no limit, a school's tablet would lose a whole set over a term.
_SKIPS_CARRIED_ON = 12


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


def scenarios_to_look_back_on(visit: PageVisit, game: MatchGame) -> dict[int, ScenarioText]:
    """Those that the match has met, except any that its lesson has since left out."""
    met = list(rules.scenarios_met(game.state))
    if game.setup.in_lesson and (lesson := lesson_status(visit, game.token)):
        allowed = lesson.still_allowed(visit.database, met)
        met = [revision for revision in met if revision in allowed]
    return read_revisions(visit.database, met)


def _arranged(visit: PageVisit, game: MatchGame, arrange: Arrange) -> rules.Match:
    """The match with its deck reordered. Scenarios met in earlier matches stay last."""
    match = game.state
    with visit.database.read() as session:
        met = scenario_ids(session, game.setup.met_before)
        due = len(scenario_ids(session, match.setup.deck) - met)
    deck = (*arrange(match.setup.deck[:due]), *arrange(match.setup.deck[due:]))
    return replace(match, setup=replace(match.setup, deck=deck))
