"""How a meeting begins and ends, and who meets next."""

from dataclasses import replace

from app.ishav.rules.cards import Effect, Trait
from app.ishav.rules.events import Claimed, Healed, Laid
from app.ishav.rules.matchup import side
from app.ishav.rules.state import Fighter, Phase, State


def lay(state: State, seat: int, card: int) -> State:
    holder = state.seats[seat]
    animal, rest = holder.animals[card], holder.animals[:card] + holder.animals[card + 1 :]
    holder = replace(holder, animals=rest, fighter=Fighter(animal, animal.power))
    state = state.with_seat(seat, holder).telling(Laid(seat, animal))
    return _meet(state, state.attacker, state.defender)


def heal(state: State, seat: int, trait: Trait) -> State:
    fighter = state.fighter(seat)
    power = min(fighter.animal.power, fighter.power + trait.amount)
    if power == fighter.power:
        return state
    healed = Healed(seat, fighter.animal, fighter.power, power, (trait,))
    return state.with_fighter(seat, replace(fighter, power=power)).telling(healed)


def knock_out(state: State) -> State:
    """The attacker has brought the defender to 0."""
    for trait in side(state, state.attacker, state.defender).having(Effect.RECOVERS):
        state = heal(state, state.attacker, trait)
    if state.claims:
        claimant, animal = state.claims[0], state.fighter(state.defender).animal
        state = state._replace(claims=state.claims[1:]).with_in_hand(claimant, animal)
        state = state.telling(Claimed(claimant, animal))
    if len(state.still_in) == 1:
        return state._replace(phase=Phase.OVER, winner=state.attacker)
    return state._replace(phase=Phase.KNOCKED_OUT)


def leave_table(state: State, seat: int, opponent: int) -> State:
    """Function cards hold against one animal only, so those on the one that stays end too."""
    stays = state.fighter(opponent)
    return state.with_fighter(seat, None).with_fighter(opponent, Fighter(stays.animal, stays.power))


def next_meeting(state: State) -> State:
    winner = state.attacker
    state = leave_table(state, state.defender, winner)
    others = sorted(state.still_in, key=lambda seat: (seat - winner) % len(state.seats))[1:]
    waiting = [seat for seat in others if state.seats[seat].fighter]
    if waiting:
        return _meet(state, winner, waiting[0])
    if len(others) == 1:
        return _meet(state, others[0], winner)
    return _meet(state, others[0], others[1])


def _meet(state: State, attacker: int, defender: int) -> State:
    ready = state.seats[attacker].fighter and state.seats[defender].fighter
    phase = Phase.ATTACK if ready else Phase.LAY
    return state._replace(attacker=attacker, defender=defender, phase=phase)
