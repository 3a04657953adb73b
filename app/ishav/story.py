"""The latest move in words: a paragraph for each attack die, with its defence and its damage."""

from dataclasses import dataclass, field

from app.i18n import _, localized
from app.ishav.cards import FunctionCardView, TraitView, function_card_view, trait_view
from app.ishav.rules import events
from app.ishav.rules.cards import Trait
from app.ishav.rules.state import State

_FOLLOW_UPS = (events.DefenceRoll, events.Damaged, events.Drew, events.PileEmpty)


@dataclass
class Paragraph:
    sentences: list[str] = field(default_factory=list)
    dice: list[tuple[int, int]] = field(default_factory=list)  # (seat, face)
    because: list[TraitView] = field(default_factory=list)
    card: FunctionCardView | None = None


def tell(state: State, names: list[str]) -> list[Paragraph]:
    story: list[Paragraph] = []
    told: list[Trait] = []
    for event in state.events:
        if not isinstance(event, _FOLLOW_UPS):
            story.append(Paragraph())
        paragraph = story[-1]
        paragraph.sentences.append(_sentence(event, names))
        for trait in getattr(event, "because", ()):
            if trait not in told:  # a flock would repeat it for each die
                told.append(trait)
                paragraph.because.append(trait_view(trait))
        if isinstance(event, events.TieRoll | events.AttackRoll | events.DefenceRoll):
            paragraph.dice.append((event.seat, event.face))
        if isinstance(event, events.Played):
            paragraph.card = function_card_view(event.card)
            told.append(event.card.trait)
    return story


def power_before(state: State, seat: int) -> int:
    """Where the seat's power meter stood before the latest move, so that it can be seen moving."""
    for event in state.events:
        if isinstance(event, events.Damaged | events.Healed) and event.seat == seat:
            return event.before
    return state.fighter(seat).power


def _sentence(event: events.Event, names: list[str]) -> str:
    words: dict[str, object] = {"player": names[event.seat], "face": getattr(event, "face", None)}
    if animal := getattr(event, "animal", None):
        words["animal"] = localized(animal.name)
    match event:
        case events.Spared():
            words["starter"] = names[event.starter]
        case events.Played():
            words["card"] = localized(event.card.trait.name)
        case events.Damaged() | events.Healed():
            words |= {"change": abs(event.after - event.before), "power": event.after}
    return _wording(event) % words


def _wording(event: events.Event) -> str:  # noqa: C901 (a case for each kind of event)
    match event:
        case events.TieRoll():
            return _("%(player)s slår %(face)s.")
        case events.Spared(by_die=True):
            return _("%(player)s slog lägst och slipper börja, så %(starter)s börjar.")
        case events.Spared():
            return _("%(player)s har det svagaste djuret och slipper börja, så %(starter)s börjar.")
        case events.Laid():
            return _("%(player)s lägger %(animal)s.")
        case events.Played():
            return _("%(player)s spelar %(card)s.")
        case events.AttackRoll(hit=True):
            return _("%(animal)s slår %(face)s och träffar!")
        case events.AttackRoll():
            return _("%(animal)s slår %(face)s och missar.")
        case events.DefenceRoll(blocked=True):
            return _("%(animal)s slår %(face)s och stoppar attacken!")
        case events.DefenceRoll():
            return _("Försvaret slår %(face)s och misslyckas.")
        case events.Damaged(after=0):
            return _("%(animal)s har ingen kraft kvar och slås ut.")
        case events.Damaged():
            return _("%(animal)s förlorar %(change)s i kraft och har %(power)s kvar.")
        case events.Healed():
            return _("%(animal)s får tillbaka %(change)s i kraft och har nu %(power)s.")
        case events.Skipped():
            return _("%(animal)s får stå över sin attack.")
        case events.Drew():
            return _("Ett nytt djur ligger nu på handen.")
        case events.Eliminated():
            return _("%(player)s har inga djur kvar och är ute ur spelet.")
        case events.PileEmpty():
            return _("Högen är tom, så %(player)s får nästa djur som slås ut.")
        case events.Claimed():
            return _("%(player)s tar upp %(animal)s på handen, eftersom högen var tom.")
