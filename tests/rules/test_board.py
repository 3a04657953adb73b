"""The board's rules. Square 6 has 1 above it, 7 to its right, 11 below and 5 to its left."""

from dataclasses import replace
from random import Random

import pytest

from app import rules
from app.matches.board.deck import read_board_deck
from app.rules import Action, Choice, Phase, Reason, Strategy, Team
from app.rules.board.cards import Creature, ScenarioCard, Side
from app.rules.board.moves import Play, Zone
from app.rules.board.outcomes import FULL_POOL, deal
from app.rules.board.state import SCENARIO_SQUARES
from app.rules.challenge import Bonus
from app.rules.legality import PLAYS_A_CARD
from tests.helpers.board import BoardTable, creature, effect, effect_card, scenario_card
from tests.helpers.rules import KEY, RIGHT, WRONG

DECK = read_board_deck()
COOPERATE, DIRECT = Strategy.COOPERATE, Strategy.DIRECT


def dealt(seed, starter=Team.ONE, **variants):
    board = deal(DECK, seed, (Bonus(1, DIRECT), Bonus(1, COOPERATE)), starter)
    return rules.start(rules.Setup(tuple(range(9)), starter, board=board, **variants))


def test_eight_scenario_cards_are_dealt_and_the_team_that_does_not_start_gets_a_sixth_card():
    board = dealt(1, Team.TWO).board
    assert board.squares_with(ScenarioCard) == list(SCENARIO_SQUARES)
    assert (len(board.pool(Team.ONE)), len(board.pool(Team.TWO))) == (6, 5)


def test_the_facing_number_must_be_strictly_higher_and_no_card_is_turned_for_a_team():
    card = creature(5, 6, 4, 9)
    table = BoardTable({6: scenario_card(4, 8, 5, 5)}, two=[card]).play("next")
    assert [square for square in (1, 5, 7, 11) if table.may("draw", card, square, 6)] == [5, 7]
    assert table.refusal("draw", play=table.tap(card, 1, 6)) == Reason.CANNOT_GO_THERE


def test_a_challenger_is_laid_from_the_teams_own_pool_on_an_empty_square_beside_its_target():
    own, theirs = creature(9), creature(9)
    table = BoardTable({5: scenario_card(1), 6: creature(1)}, one=[own], two=[theirs])
    for tapped in ((own, 6, 5), (own, 4, 5), (own, 11, 5), (own, 0), (theirs, 0, 5), (own, 7, 6)):
        assert table.refusal("draw", play=table.tap(*tapped)) == Reason.CANNOT_GO_THERE
    assert table.lay("draw", own, 0, 5).on(0) is own


def test_defeating_a_creature_gives_a_point_and_discards_it_even_if_it_is_the_teams_own():
    first, second = creature(5), creature(6)
    table = BoardTable({6: creature(4), 1: scenario_card(1)}, one=[first, second])
    table.lay("creature", first, 7, 6).play("next next").lay("creature", second, 8, 7)
    assert (table.scores, table.on(7), table.on(8)) == ((2, 0), None, second)
    assert table.zone(Zone.DISCARDS) == [first]


def test_the_steps_of_a_turn_come_in_order_and_once_each():
    cheer, again, one, two = (
        effect_card("raise", 1),
        effect_card("raise", 1),
        creature(5),
        creature(5),
    )
    table = BoardTable({6: creature(1), 1: scenario_card(1)}, one=[cheer, again, one, two])
    assert (
        table.lay("effect", cheer).refusal("effect", play=table.tap(again))
        == Reason.EFFECT_TOO_LATE
    )
    table.play("undo").lay("creature", one, 7, 6)
    assert table.refusal("effect", play=table.tap(cheer)) == Reason.EFFECT_TOO_LATE
    assert table.refusal("creature", play=table.tap(two, 8, 7)) == Reason.CREATURE_DEFEATED
    table.play("undo").lay("draw", one, 0, 1).play("fail").answer()
    assert not rules.legal_actions(table.match) & set(PLAYS_A_CARD)


@pytest.mark.parametrize(("outcome", "stays"), [("solve", False), ("fail", True)])
def test_success_takes_the_scenario_card_off_and_after_a_failure_both_cards_stay(outcome, stays):
    card = creature(5)
    table = BoardTable({6: scenario_card(4)}, one=[card]).lay("draw", card, 7, 6).play(outcome)
    assert (table.on(7), bool(table.on(6))) == (card, stays)


def test_bonuses_add_up_and_count_only_against_their_own_symbol():
    card = creature(3, bonus=Bonus(2, COOPERATE))
    target = scenario_card(5, symbols=(COOPERATE, DIRECT, DIRECT, DIRECT))
    table = BoardTable({6: target}, one=[card], characters=(Bonus(1, COOPERATE), Bonus(5, DIRECT)))
    assert rules.legal_plays(table.match, Action.DRAW) == [table.tap(card, 1, 6)]
    assert table.lay("draw", card, 1, 6).match.position.move.board.won_by == (3, 3, 5)


def test_a_bonus_counts_against_a_creature_that_bears_its_symbol_and_only_for_the_challenger():
    card = creature(3, bonus=Bonus(2, COOPERATE))
    defender = creature(4, symbol=COOPERATE, bonus=Bonus(5, DIRECT))
    table = BoardTable({6: defender, 8: creature(4, symbol=DIRECT)}, one=[card])
    assert (table.may("creature", card, 7, 6), table.may("creature", card, 7, 8)) == (True, False)


def test_the_easier_variant_keeps_only_effect_cards_and_the_characters_bonus():
    card, cheer = (
        creature(3, bonus=Bonus(5, COOPERATE), effect=effect("draw", 1)),
        effect_card("raise", 1),
    )
    characters = (Bonus(1, COOPERATE), None)
    table = BoardTable(
        {6: scenario_card(4)},
        one=[card, cheer],
        pile=[creature(1)],
        characters=characters,
        easier=True,
    )
    assert not table.may("draw", card, 7, 6)
    assert table.lay("effect", cheer).lay("draw", card, 7, 6).pool(1) == []


@pytest.mark.parametrize(("harder", "demanded"), [(True, Strategy.AFTERWARDS), (False, None)])
def test_the_challenged_strategy_is_recorded_and_the_harder_variant_demands_it(harder, demanded):
    card = creature(5)
    table = BoardTable({6: scenario_card(4, symbols=tuple(Strategy))}, one=[card], harder=harder)
    draw = table.lay("draw", card, 5, 6).match.draw
    assert (draw.challenged, draw.strategy) == (Strategy.AFTERWARDS, demanded)


def test_the_effect_draw_fills_the_pool_to_eight_at_most():
    card = effect_card("draw", 2)
    table = BoardTable({}, one=[card], pile=[creature(1), creature(2), creature(3)])
    assert table.lay("effect", card).pool(1) == [creature(1), creature(2)]
    assert table.zone(Zone.DISCARDS) == [card]
    full = BoardTable({}, one=[card, *[creature(1)] * 7], pile=[creature(2), creature(3)])
    assert len(full.lay("effect", card).pool(1)) == FULL_POOL


def test_the_effect_raise_lasts_for_the_turn():
    cheer, card = effect_card("raise", 2), creature(3)
    table = BoardTable({6: scenario_card(4)}, one=[cheer, card], two=[creature(5)])
    assert table.lay("effect", cheer).may("draw", card, 7, 6)
    assert not table.play("next next").may("draw", card, 7, 6)


def test_the_effect_turn_gives_numbers_and_symbols_a_quarter_turn_clockwise():
    card = effect_card("turn")
    table = BoardTable({6: scenario_card(1, 2, 3, 4, symbols=tuple(Strategy))}, one=[card])
    board = table.lay("effect", card, 6).board
    assert board.face(board.card_on(6), Side.RIGHT) == (1, DIRECT)


def test_the_effect_move_takes_a_creature_to_an_empty_square():
    card, moved = effect_card("move"), creature(1)
    table = BoardTable({6: moved, 1: scenario_card(1)}, one=[card])
    assert not table.may("effect", card, 6, 1)
    assert not table.may("effect", card, 1, 0)
    assert (table.lay("effect", card, 6, 0).on(0), table.on(6)) == (moved, None)


def test_the_effect_swap_exchanges_two_scenario_cards():
    card, one, two = effect_card("swap"), scenario_card(1), scenario_card(2)
    table = BoardTable({1: one, 3: two}, one=[card]).lay("effect", card, 1, 3)
    assert (table.on(1), table.on(3)) == (two, one)


def test_the_effect_return_takes_a_creature_into_the_pool_the_right_way_up():
    turn, card, taken = effect_card("turn"), effect_card("return"), creature(1, 2, 3, 4)
    table = BoardTable({6: taken, 1: scenario_card(1)}, one=[turn], two=[card])
    table.lay("effect", turn, 6).play("next").lay("effect", card, 6)
    assert (table.on(6), table.pool(2), table.board.quarter_turns) == (None, [taken], {})


def test_a_challenge_is_judged_before_the_creatures_effect_acts():
    turner, cheerer = creature(5, effect=effect("turn")), creature(4, effect=effect("raise", 2))
    table = BoardTable({6: scenario_card(9, 4, 9, 9), 8: creature(9)}, one=[turner, cheerer])
    assert not table.may("draw", cheerer, 7, 6)
    board = table.lay("draw", turner, 7, 6).board
    assert board.face(board.card_on(6), Side.RIGHT)[0] == 9
    assert set(board.quarter_turns) == {board.card_on(6), board.card_on(8)}


def test_a_creature_that_raises_helps_the_turns_next_creature():
    cheerer, card = creature(2, effect=effect("raise", 2)), creature(3)
    table = BoardTable({6: creature(1), 1: scenario_card(4)}, one=[cheerer, card])
    assert table.lay("creature", cheerer, 7, 6).may("draw", card, 0, 1)


def test_a_turn_ends_with_a_card_and_the_discards_are_shuffled_when_the_pile_is_empty():
    discards = [creature(number) for number in range(2, 10)]
    table = BoardTable(
        {1: scenario_card(1)}, one=[creature(2)], pile=[creature(1)], discards=discards
    )
    assert table.play("next").pool(1) == [creature(2), creature(1)]
    shuffled = table.play("next").pool(2) + table.zone(Zone.PILE)
    assert shuffled != discards
    assert sorted(shuffled, key=lambda card: card.numbers) == discards


def test_a_team_with_eight_cards_may_swap_one_instead_of_drawing():
    old, new = creature(2), creature(9)
    table = BoardTable({1: scenario_card(1)}, one=[old, *[creature(3)] * 7], pile=[new])
    assert table.refusal("next") == Reason.SWAP_OR_KEEP
    assert table.play("next", keeps_pool=True).pool(1) == [old, *[creature(3)] * 7]
    assert table.play("undo").lay("next", old).pool(1) == [*[creature(3)] * 7, new]


def test_a_team_with_fewer_cards_may_not_swap():
    card = creature(2)
    table = BoardTable({1: scenario_card(1)}, one=[card])
    assert table.refusal("next", play=table.tap(card)) == Reason.CANNOT_GO_THERE


def test_a_square_that_a_scenario_card_has_left_is_an_ordinary_empty_square():
    first, second = creature(5), creature(6)
    table = BoardTable({1: scenario_card(4), 3: scenario_card(4)}, one=[first], two=[second])
    table.lay("draw", first, 0, 1).play("solve").answer().play("next")
    assert table.may("creature", second, 1, 0)


def is_dealt_anew(board):
    return (board.squares_with(ScenarioCard), board.squares_with(Creature)) == (
        list(SCENARIO_SQUARES),
        [],
    )


def test_when_the_last_scenario_card_has_gone_the_board_is_dealt_anew():
    card = creature(5)
    table = BoardTable({6: scenario_card(4)}, one=[card]).lay("draw", card, 7, 6)
    assert is_dealt_anew(table.play("solve").answer().play("next").board)
    assert table.zone(Zone.DISCARDS) == [card]


def test_the_board_is_dealt_anew_for_a_team_that_can_challenge_no_scenario_card():
    table = BoardTable(
        {6: scenario_card(5), 8: creature(1)}, two=[creature(5), effect_card("raise", 2)]
    )
    assert is_dealt_anew(table.play("next").board)


def test_one_teams_raised_numbers_do_not_count_for_whether_the_other_needs_a_new_deal():
    cheer = effect_card("raise", 2)
    table = BoardTable({6: scenario_card(5)}, one=[cheer], two=[creature(5)])
    assert is_dealt_anew(table.lay("effect", cheer).play("next").board)


def test_no_new_deal_would_help_a_team_without_a_creature():
    table = BoardTable({6: scenario_card(4)}, two=[effect_card("move")])
    assert not is_dealt_anew(table.play("next").board)


def test_passing_by_choice_deals_nothing_anew():
    table = BoardTable({6: scenario_card(4)}, one=[creature(5)], two=[creature(5)])
    assert not is_dealt_anew(table.play("next next next next").board)


def test_undo_takes_back_a_placement_and_changes_neither_the_card_drawn_nor_the_scenario():
    card = creature(5)
    table = BoardTable({6: scenario_card(4)}, one=[card], discards=[creature(n) for n in range(9)])
    before, drawn = table.board, table.play("next").pool(1)[-1]
    first = table.play("undo").lay("draw", card, 7, 6).scenario
    assert table.play("undo").board == before
    assert table.lay("draw", card, 5, 6).scenario == first
    assert table.play("fail").answer().play("next").pool(1) == [drawn]


def test_a_cancelled_draw_returns_the_creature_to_its_pool():
    card = creature(5)
    table = BoardTable({6: scenario_card(4)}, one=[card], deck=(1,)).lay("draw", card, 7, 6)
    assert (table.play("skip").on(7), table.pool(1)) == (None, [card])


def test_there_is_no_wrong_team_on_the_board():
    assert BoardTable({}).refusal("switch") == Reason.TURNS_ARE_KEPT


def test_a_recorded_move_is_replayed_and_never_judged_again():
    card = creature(5, effect=effect("draw", 1))
    table = BoardTable({6: creature(4)}, one=[card], pile=[creature(1)])
    move = rules.decide(table.match, Choice(Action.DEFEAT_CREATURE, play=table.tap(card, 7, 6)))
    other_rules = BoardTable({6: creature(9)}, one=[replace(card, effect=None)], pile=[creature(1)])
    here, there = (rules.apply(each.match, move) for each in (table, other_rules))
    assert (there.scores, there.board.squares, there.board.zones) == (
        (1, 0),
        here.board.squares,
        here.board.zones,
    )


def after(match, choice):
    return rules.apply(match, rules.decide(match, choice, KEY))


def any_choice(match, random):
    legal = sorted(rules.legal_actions(match) - {Action.END, Action.CORRECT})
    action = random.choices(legal, [0.1 if each is Action.SKIP else 1 for each in legal])[0]
    plays = rules.legal_plays(match, action) if action in PLAYS_A_CARD else [None]
    return Choice(
        action, types=random.choice((RIGHT, WRONG)), play=random.choice(plays), keeps_pool=True
    )


@pytest.fixture(scope="module")
def positions():
    """Random moves and undos. Each is one that was offered, so a refusal fails the test."""
    found = []
    for seed in range(30):
        random = Random(seed)
        match = dealt(seed, easier=seed % 3 == 0, harder=seed % 4 == 0)
        for _ in range(120):
            found.append(match := after(match, any_choice(match, random)))
    return found


def test_no_card_is_lost_or_doubled(positions):
    for match in positions:
        board = match.board
        cards = [card for card in board.squares if card is not None]
        cards += [card for zone in board.zones.values() for card in zone]
        assert sorted(cards) == list(range(len(board.cards)))
        assert max(len(board.pool(team)) for team in Team) <= FULL_POOL


def test_a_play_that_is_not_offered_is_refused(positions):
    random = Random(1)
    for match in positions[::4]:
        action = random.choice(PLAYS_A_CARD)
        card, square = (
            random.choice(match.board.pool(match.turn.team) or (0,)),
            random.randrange(20),
        )
        play = Play(card, square, random.choice((None, square + 1, square - 5)))
        if play not in rules.legal_plays(match, action):
            with pytest.raises(rules.IllegalMoveError):
                rules.decide(match, Choice(action, play=play))


def failing_every_scenario(match, random):
    if match.turn.phase is Phase.JUDGING:
        return Choice(Action.FAIL)
    if match.turn.phase is Phase.NAMING:
        return Choice(Action.ANSWER, types=WRONG)
    if match.is_last_turn:
        return Choice(Action.SHOW_RESULT)
    for action in PLAYS_A_CARD:
        if plays := rules.legal_plays(match, action):
            return Choice(action, play=random.choice(plays))
    pool = match.board.pool(match.turn.team)
    return Choice(Action.NEXT_TURN, play=Play(pool[0]) if len(pool) == FULL_POOL else None)


def test_there_is_always_a_way_to_twelve_also_when_every_scenario_fails(positions):
    random = Random(1)
    for match in positions[::100]:
        while not match.over:  # or the limit on moves refuses one
            match = after(match, failing_every_scenario(match, random))
        assert max(match.scores) >= rules.WINNING_SCORE
