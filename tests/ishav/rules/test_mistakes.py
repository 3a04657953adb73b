import pytest

from app.ishav.rules.choices import legal_choices
from app.ishav.rules.moves import MAX_MOVES, Action, Move, Reason
from app.ishav.rules.state import Phase
from tests.ishav.tables import BLOW, animal, make, meeting, play, powers, refusal, roll, undo

HAND = [animal()] * 2


def test_undo_takes_back_a_mistapped_face_even_one_that_won_the_game():
    state = undo(roll(meeting(HAND, [animal()]), *BLOW))
    assert (state.phase, state.winner, state.hit, powers(state)) == (Phase.DEFEND, None, 5, [5, 5])


def test_undo_goes_back_move_by_move_to_the_deal():
    state = undo(undo(undo(play(meeting(HAND, HAND, cards={0: ["kikaren"]}), 0))))
    assert [(len(s.animals), len(s.function_cards)) for s in state.seats] == [(2, 1), (2, 0)]
    assert state.moves == 6
    assert refusal(undo, state) is Reason.NOTHING_TO_UNDO


def test_undo_never_gives_a_new_roll():
    rolled = make(meeting(HAND, [animal(20)], real_dice=False), Action.ROLL)
    assert refusal(undo, rolled) is Reason.NOTHING_TO_UNDO
    assert refusal(undo, undo(make(rolled, Action.END))) is Reason.NOTHING_TO_UNDO


def test_undo_never_puts_back_a_card_that_has_been_seen():
    state = play(meeting(HAND, HAND, cards={0: ["skeppslyktan"]}, pile=(animal(),)), 0)
    assert refusal(undo, state) is Reason.NOTHING_TO_UNDO


def test_nobody_chooses_the_face_of_the_apps_die():
    assert refusal(roll, meeting(HAND, HAND, real_dice=False), 5) is Reason.APP_ROLLS


@pytest.mark.parametrize("faces", [(), (0,), (7,), (5, 6)])
def test_a_real_die_shows_one_face_from_one_to_six(faces):
    assert refusal(make, meeting(HAND, HAND), Action.ROLL, faces=faces) is Reason.NO_SUCH_FACE


@pytest.mark.parametrize(("seat", "card"), [(0, 1), (0, -1), (-2, 0), (2, 0)])
def test_a_card_that_nobody_holds_cannot_be_played(seat, card):
    state = meeting(HAND, HAND, cards={0: ["kikaren"]})
    assert refusal(play, state, seat, card) is Reason.NO_SUCH_CARD


def test_at_the_limit_of_moves_a_game_can_only_be_ended():
    state = meeting(HAND, HAND)._replace(moves=MAX_MOVES)
    assert refusal(roll, state, 1) is Reason.TOO_MANY_MOVES
    assert legal_choices(state) == [Move(Action.END)]
    assert legal_choices(make(state, Action.END)) == []
