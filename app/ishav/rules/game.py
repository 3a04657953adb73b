"""A game is its set-up and its moves: `start` it, then `apply` each."""

from collections.abc import Mapping
from dataclasses import replace

from app.ishav.rules.cards import ONE_OFFS, Effect, FunctionCard, Trait
from app.ishav.rules.deal import Setup
from app.ishav.rules.events import Drew, PileEmpty, Played, Spared, TieRoll
from app.ishav.rules.meetings import (
    attack_outcomes,
    heal,
    lay,
    leave_table,
    next_meeting,
    roll_attack,
    roll_defence,
    skip_if_due,
)
from app.ishav.rules.moves import Action, Move, Reason
from app.ishav.rules.state import Phase, Seat, State, Undo


def start(setup: Setup) -> State:
    seats = tuple(Seat(player.animals, player.function_cards) for player in setup.players)
    weakest = {n: min(animal.power for animal in seat.animals) for n, seat in enumerate(seats)}
    state = State(setup=setup, seats=seats, pile=setup.pile, phase=Phase.TIE)
    return _spare_lowest(state, weakest, by_die=False)


def roll_for_tie(state: State, face: int) -> State:
    faces = (*state.tie_faces, face)
    state = state.telling(TieRoll(state.turn, face))
    if len(faces) < len(state.tied):
        return state._replace(tie_faces=faces)
    return _spare_lowest(state, dict(zip(state.tied, faces, strict=True)), by_die=True)


def _spare_lowest(state: State, values: Mapping[int, int], *, by_die: bool) -> State:
    lowest = tuple(seat for seat, value in values.items() if value == min(values.values()))
    if len(lowest) > 1:
        return state._replace(tied=lowest, tie_faces=())
    starter, second = ((lowest[0] + step) % len(state.seats) for step in (1, 2))
    return state._replace(
        phase=Phase.LAY, attacker=starter, defender=second, tied=(), tie_faces=()
    ).telling(Spared(lowest[0], starter, by_die))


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


def would_change_nothing(state: State, seat: int, place: int) -> bool:
    """Whether a card that may be played would be spent for nothing, as things stand."""
    holder, opponent = state.seats[seat], state.opponent(seat)
    effect = holder.function_cards[place].trait.effect
    if opponent is None or effect in ONE_OFFS - {Effect.TAKE_BACK}:
        return False
    if effect is Effect.TAKE_BACK:
        own, other = state.fighter(seat), state.fighter(opponent)
        return own.power == own.animal.power and not (holder.animals or own.skips or other.boosts)
    after = play(state, seat, place)
    pairs = ((seat, opponent), (opponent, seat))
    return all(attack_outcomes(state, *pair) == attack_outcomes(after, *pair) for pair in pairs)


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
            state = state.with_in_hand(seat, state.pile[0]).telling(Drew(seat))
            return state._replace(pile=state.pile[1:])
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


ROLLS = {Phase.TIE: roll_for_tie, Phase.ATTACK: roll_attack, Phase.DEFEND: roll_defence}


def apply(state: State, move: Move) -> State:
    """The move must have come from `decide`: it is not checked again."""
    if move.action is Action.UNDO and state.undo:
        return state.undo.before._replace(moves=state.moves + 1)
    # Real dice are tapped in one by one, and the whole attack is told together.
    after = _make(state if state.mid_roll else state._replace(events=()), move)
    app_rolled = move.action is Action.ROLL and not state.setup.real_dice
    # No undo once the app has rolled or a card is drawn, since the player has seen the result.
    final = app_rolled or len(after.pile) < len(state.pile)
    return after._replace(moves=state.moves + 1, undo=None if final else Undo(move, state))


def _make(state: State, move: Move) -> State:
    match move.action:
        case Action.LAY:
            return lay(state, move.seat, move.card)
        case Action.PLAY:
            return play(state, move.seat, move.card)
        case Action.ROLL:
            for face in move.faces:
                state = ROLLS[state.phase](state, face)
            return state
        case Action.NEXT_MEETING:
            return next_meeting(state)
        case Action.END:
            return state._replace(phase=Phase.OVER, winner=_leader(state), events=())
        case Action.UNDO:
            raise ValueError("there is nothing to undo")


def _leader(state: State) -> int | None:
    standings = [(seat.animals_left, seat.power_left) for seat in state.seats]
    best = max(standings)
    return standings.index(best) if standings.count(best) == 1 else None
