"""Which moves are legal now. A choice is a move before the app has rolled its dice."""

from random import Random

from app.ishav.rules.cards import FACES
from app.ishav.rules.game import ROLLS, why_not_play
from app.ishav.rules.moves import MAX_MOVES, Action, Move, Reason, RefusedError
from app.ishav.rules.state import Phase, State


def decide(state: State, choice: Move, random: Random) -> Move:
    """The move to store, with its outcome, or RefusedError."""
    if reason := why_not(state, choice):
        raise RefusedError(reason)
    if choice.action in (Action.LAY, Action.PLAY):
        return Move(choice.action, choice.seat, choice.card)
    if choice.action is Action.ROLL:
        faces = choice.faces if state.setup.real_dice else _roll_all(state, random)
        return Move(Action.ROLL, faces=faces)
    return Move(choice.action)


def legal_choices(state: State) -> list[Move]:
    throws = [(face,) for face in FACES] if state.setup.real_dice else [()]
    candidates = [
        *(
            Move(Action.LAY, state.turn, card)
            for card in range(len(state.seats[state.turn].animals))
        ),
        *(
            Move(Action.PLAY, number, card)
            for number, seat in enumerate(state.seats)
            for card in range(len(seat.function_cards))
        ),
        *(Move(Action.ROLL, faces=faces) for faces in throws),
        *(Move(action) for action in (Action.NEXT_MEETING, Action.END, Action.UNDO)),
    ]
    return [choice for choice in candidates if why_not(state, choice) is None]


def why_not(state: State, choice: Move) -> Reason | None:
    if state.moves >= MAX_MOVES and choice.action is not Action.END:
        return Reason.TOO_MANY_MOVES
    if choice.action is Action.UNDO:
        return None if state.undo else Reason.NOTHING_TO_UNDO
    if state.phase is Phase.OVER:
        return Reason.GAME_OVER
    match choice.action:
        case Action.LAY:
            return _why_not_lay(state, choice)
        case Action.PLAY:
            return _why_not_play(state, choice)
        case Action.ROLL:
            return _why_not_roll(state, choice)
        case Action.NEXT_MEETING:
            return None if state.phase is Phase.KNOCKED_OUT else Reason.NOT_NOW
        case Action.END:
            return None


def _why_not_lay(state: State, choice: Move) -> Reason | None:
    if state.phase is not Phase.LAY:
        return Reason.NOT_NOW
    if choice.seat != state.turn:
        return Reason.NOT_YOUR_TURN
    return None if 0 <= choice.card < len(state.seats[choice.seat].animals) else Reason.NO_SUCH_CARD


def _why_not_play(state: State, choice: Move) -> Reason | None:
    cards = state.seats[choice.seat].function_cards if 0 <= choice.seat < len(state.seats) else ()
    if not 0 <= choice.card < len(cards):
        return Reason.NO_SUCH_CARD
    return why_not_play(state, choice.seat, cards[choice.card])


def _why_not_roll(state: State, choice: Move) -> Reason | None:
    if state.phase not in ROLLS:
        return Reason.NOT_NOW
    if not state.setup.real_dice:
        return Reason.APP_ROLLS if choice.faces else None
    return None if len(choice.faces) == 1 and choice.faces[0] in FACES else Reason.NO_SUCH_FACE


def _roll_all(state: State, random: Random) -> tuple[int, ...]:
    """Every die of one attack with its defences, or of one round of a tie."""
    faces: list[int] = []
    while not faces or state.mid_roll:
        faces.append(random.choice(FACES))
        state = ROLLS[state.phase](state, faces[-1])
    return tuple(faces)
