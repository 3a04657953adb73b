"""What is stored of a match. Its set-up is a copy, so no later edit changes it."""

from dataclasses import dataclass

from app import rules
from app.library.deck_choice import DeckChoice
from app.library.scenario import ScenarioText
from app.movelog import Game, MoveLog
from app.play.device import GameCookie

Texts = dict[str, str]  # per language


@dataclass(frozen=True, slots=True)
class CharacterCopy:
    key: str
    name: Texts
    strategy: rules.Strategy
    bonus: int
    picture: str = ""  # an uploaded one, by key


@dataclass(frozen=True, slots=True)
class TypeCopy:
    key: str
    name: Texts
    description: Texts
    art: str
    picture: str = ""


@dataclass(frozen=True, slots=True)
class TeamSetup:
    name: str  # empty for the default
    character: CharacterCopy | None


@dataclass(frozen=True, slots=True)
class MatchSetup:
    """Stored as it stands: a new field needs a default."""

    play: rules.Setup
    teams: tuple[TeamSetup, TeamSetup]
    types: tuple[TypeCopy, ...]
    choice: DeckChoice
    language: str  # of the scenarios
    met_before: tuple[int, ...] = ()  # revisions, from the table's earlier matches
    skipped_before: tuple[int, ...] = ()
    in_lesson: bool = False
    trial: bool = False  # played to try something out, and so counted nowhere
    trial_page: str = ""  # the address that a draft set's match was started from

    def key_to(self, scenario: ScenarioText) -> rules.AnswerKey:
        """A scenario's answer key, without retired types, since those cannot be ticked."""
        offered = {kind.key for kind in self.types}
        required = tuple(key for key in scenario.required if key in offered)
        return rules.AnswerKey(required, scenario.accepted)


MatchGame = Game[MatchSetup, rules.Match, rules.Move]

MATCHES = MoveLog(
    "beastander", MatchSetup, rules.Move, lambda setup: rules.start(setup.play), rules.apply
)

_COOKIE = "match"
DEVICE = GameCookie(_COOKIE, MATCHES)
