"""When a function card may be played, and what it does."""

from dataclasses import replace

from app.ishav.rules.attack import skip_if_due
from app.ishav.rules.cards import Effect, FunctionCard, Trait
from app.ishav.rules.events import PileEmpty, Played
from app.ishav.rules.meetings import heal, leave_table
from app.ishav.rules.moves import Reason
from app.ishav.rules.state import Phase, State


def why_not_play(state: State, seat: int, card: FunctionCard) -> Reason | None:
    if state.phase not in (Phase.LAY, Phase.ATTACK) or state.mid_roll:
        return Reason.NOT_NOW
    if seat not in state.still_in or (seat != state.turn and not card.out_of_turn):
        return Reason.NOT_YOUR_TURN
    if card.trait.effect is Effect.DRAW_ANIMAL:
        return None
    if state.phase is Phase.LAY or state.opponent(seat) is None:
        return Reason.NOT_IN_MEETING
    fighter = state.fighter(seat)
    if card.trait.effect is Effect.HEAL and fighter.power == fighter.animal.power:
        return Reason.UNHURT
    return None


def play(state: State, seat: int, place: int) -> State:
    holder = state.seats[seat]
    cards = holder.function_cards
    state = state.with_seat(
        seat, replace(holder, function_cards=cards[:place] + cards[place + 1 :])
    )
    return _take_effect(state.telling(Played(seat, cards[place])), seat, cards[place].trait)


def _take_effect(state: State, seat: int, trait: Trait) -> State:
    opponent = state.defender if seat == state.attacker else state.attacker
    match trait.effect:
        case Effect.DRAW_ANIMAL if state.pile:
            return state._replace(pile=state.pile[1:]).with_in_hand(seat, state.pile[0])
        case Effect.DRAW_ANIMAL:
            return state._replace(claims=(*state.claims, seat)).telling(PileEmpty(seat))
        case Effect.HEAL:
            return heal(state, seat, trait)
        case Effect.TAKE_BACK:
            state = state.with_in_hand(seat, state.fighter(seat).animal)
            return leave_table(state, seat, opponent)._replace(phase=Phase.LAY)
        case Effect.SKIP_ATTACK:
            other = state.fighter(opponent)
            return skip_if_due(state.with_fighter(opponent, replace(other, skips=other.skips + 1)))
        case _:
            own = state.fighter(seat)
            return state.with_fighter(seat, replace(own, boosts=(*own.boosts, trait)))
