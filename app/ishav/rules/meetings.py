"""A meeting of two animals: what each can do, its attacks, its end, and who meets next.

Whatever the cards say, some face hits, some face fails to defend, and a hit that gets through
costs at least 1. So no two animals can hold each other off for ever.

"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from app.ishav.rules.cards import FACES, Advantage, Animal, Effect, Trait
from app.ishav.rules.events import (
    AttackRoll,
    Claimed,
    Damaged,
    DefenceRoll,
    Eliminated,
    Healed,
    Laid,
    Skipped,
)
from app.ishav.rules.state import Fighter, Phase, State


@dataclass(frozen=True, slots=True)
class Side:
    """An animal, and those of its traits that count against the animal that it faces."""

    animal: Animal
    traits: tuple[Trait, ...]

    def having(self, *effects: Effect) -> tuple[Trait, ...]:
        return tuple(trait for trait in self.traits if trait.effect in effects)

    def on_face(self, face: int, effect: Effect) -> tuple[Trait, ...]:
        return tuple(trait for trait in self.having(effect) if face in trait.faces)

    def _faces(self, effect: Effect) -> set[int]:
        return {face for trait in self.having(effect) for face in trait.faces}

    @property
    def hits(self) -> set[int]:
        faces = {*self.animal.hits, *self._faces(Effect.ALSO_HITS)}
        return faces - self._faces(Effect.MISSES) or faces

    @property
    def defends(self) -> set[int]:
        if self.having(Effect.NO_DEFENCE):
            return set()
        added = self._faces(Effect.ALSO_DEFENDS).difference(self.animal.defends)
        room = len(FACES) - 1 - len(self.animal.defends)
        return {*self.animal.defends, *sorted(added, reverse=True)[:room]}

    @property
    def dice(self) -> int:
        return max((trait.amount for trait in self.having(Effect.FLOCK)), default=1)


def facing(fighter: Fighter, opponent: Animal | None, advantages: Iterable[Advantage]) -> Side:
    of_type = (each.trait for each in advantages if each.type is fighter.animal.type)
    traits = (*fighter.animal.traits, *of_type, *fighter.boosts)
    counted = (None, opponent.type if opponent else None)
    return Side(fighter.animal, tuple(trait for trait in traits if trait.against in counted))


def side(state: State, seat: int, opponent: int) -> Side:
    return facing(state.fighter(seat), state.fighter(opponent).animal, state.setup.advantages)


def damage(face: int, attacker: Side, defender: Side) -> tuple[int, tuple[Trait, ...]]:
    """The damage that a hit does, and the traits that affected it."""
    more = attacker.having(Effect.EXTRA_DAMAGE) + defender.having(Effect.VULNERABLE)
    less = attacker.having(Effect.LESS_DAMAGE) + defender.having(Effect.ARMOUR)
    doubling = attacker.having(Effect.DOUBLE_DAMAGE)[:1]  # what is doubled is not doubled again
    amount = max(1, face + sum(t.amount for t in more) - sum(t.amount for t in less))
    return amount * (2 if doubling else 1), more + less + doubling


def attack_outcomes(state: State, seat: int, opponent: int) -> tuple[object, ...]:
    """All that decides how the seat's attacks end, to compare one state with another."""
    attacker, defender = side(state, seat, opponent), side(state, opponent, seat)
    by_face = {
        face: (
            min(damage(face, attacker, defender)[0], state.fighter(opponent).power),
            set() if attacker.on_face(face, Effect.UNSTOPPABLE) else defender.defends,
        )
        for face in attacker.hits
    }
    return attacker.dice, by_face, attacker.having(Effect.RECOVERS)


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
    if state.defender not in state.still_in:
        state = state.telling(Eliminated(state.defender))
    return state._replace(phase=Phase.KNOCKED_OUT)


def leave_table(state: State, seat: int, opponent: int) -> State:
    """Takes an animal out of the meeting, which also ends the function cards on its opponent."""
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
