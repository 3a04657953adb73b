"""An attack and its defence, one die at a time."""

from dataclasses import replace

from app.ishav.rules.cards import Effect, Trait
from app.ishav.rules.events import AttackRoll, Damaged, DefenceRoll, Skipped
from app.ishav.rules.matchup import Side, damage, side
from app.ishav.rules.meetings import knock_out
from app.ishav.rules.state import Phase, State


def roll_attack(state: State, face: int) -> State:
    attacker, defender = _sides(state)
    hit = face in attacker.hits
    because = () if state.rolled else attacker.having(Effect.FLOCK)
    if hit != (face in attacker.animal.hits):
        because += attacker.on_face(face, Effect.ALSO_HITS if hit else Effect.MISSES)
    state = state._replace(rolled=state.rolled + 1)
    state = state.telling(AttackRoll(state.attacker, attacker.animal, face, hit, because))
    if not hit:
        return _after_die(state)
    undefended = attacker.on_face(face, Effect.UNSTOPPABLE) + defender.having(Effect.NO_DEFENCE)
    if undefended or not defender.defends:
        return _wound(state, face, undefended)
    return state._replace(phase=Phase.DEFEND, hit=face)


def roll_defence(state: State, face: int) -> State:
    _, defender = _sides(state)
    blocked = face in defender.defends
    helped = blocked and face not in defender.animal.defends
    because = defender.on_face(face, Effect.ALSO_DEFENDS) if helped else ()
    state = state.telling(DefenceRoll(state.defender, defender.animal, face, blocked, because))
    return _after_die(state) if blocked else _wound(state, state.hit, ())


def skip_if_due(state: State) -> State:
    """Hand the turn straight over if the attacker has to sit this attack out."""
    fighter = state.fighter(state.attacker)
    if not fighter.skips:
        return state
    state = state.with_fighter(state.attacker, replace(fighter, skips=fighter.skips - 1))
    return _hand_over(state.telling(Skipped(state.attacker, fighter.animal)))


def _sides(state: State) -> tuple[Side, Side]:
    return side(state, state.attacker, state.defender), side(state, state.defender, state.attacker)


def _wound(state: State, face: int, undefended: tuple[Trait, ...]) -> State:
    amount, because = damage(face, *_sides(state))
    target = state.fighter(state.defender)
    power = max(0, target.power - amount)
    state = state.with_fighter(state.defender, replace(target, power=power)).telling(
        Damaged(state.defender, target.animal, target.power, power, undefended + because)
    )
    return _after_die(state) if power else knock_out(state._replace(rolled=0, hit=0))


def _after_die(state: State) -> State:
    state = state._replace(phase=Phase.ATTACK, hit=0)
    if state.rolled < side(state, state.attacker, state.defender).dice:
        return state
    return _hand_over(state)


def _hand_over(state: State) -> State:
    return skip_if_due(state._replace(attacker=state.defender, defender=state.attacker, rolled=0))
