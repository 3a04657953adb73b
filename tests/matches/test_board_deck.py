"""The board's deck file: the shipped one, and a site's own."""

from collections import Counter

import pytest

from app.matches.board.deck import SHIPPED_DECK, read_board_deck
from app.play.deck_file import DeckError
from benchmarks.board_balance import beginner, play
from tests.helpers.board import (
    cards,
    press,
)
from tests.helpers.library import add_set, scenario
from tests.helpers.server import free_port, run_command


def test_beginners_who_ignore_duels_and_effects_never_pass_twice_in_a_row():
    figures = play(read_board_deck(), (beginner, beginner), matches=100)
    assert figures.counts["new deals"] > 0
    assert figures.longest_wait <= 1


def test_the_shipped_deck_is_a_whole_box_in_both_languages():
    deck = read_board_deck()
    kinds = Counter(type(card).__name__ for card in deck.cards())
    assert kinds == {"Creature": 36, "EffectCard": 12, "ScenarioCard": 16}
    assert len({card.picture for card in deck.creatures}) == len(deck.creatures) >= 18
    assert all(set(card.name) == {"sv", "en"} for card in deck.cards())


GOOD = (
    "format = 1\n"
    + """
[[creatures]]
name = "Bumsen"
picture = "stenbums"
numbers = [5, 5, 5, 5]
symbol = "direct"
copies = 7
"""
    * 3
    + """
[[scenario_cards]]
name = "Parken <b>"
picture = "park"
numbers = [4, 4, 4, 4]
symbols = ["direct", "direct", "distract", "distract"]
copies = 8
"""
)


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("[5, 5, 5, 5]", "[5, 5, 5]", "creatures 1 (Bumsen), numbers: ska vara fyra heltal"),
        ("[5, 5, 5, 5]", "[5, 5, true, 5]", "creatures 1 (Bumsen), numbers:"),
        ('"stenbums"', '"../logo"', "creatures 1 (Bumsen), picture: ska vara något av basunder"),
        ('symbol = "direct"', "", "creatures 1 (Bumsen), symbol:"),
        ('"Bumsen"', '{ en = "Bud" }', "creatures 1, name:"),
        ("copies = 7", 'effect = { kind = "move" }', "(Bumsen), effect: ska ha kind som är"),
        ("copies = 7", 'effect = { kind = "draw" }', "(Bumsen), effect:"),
        ("copies = 7", "points = 2", "(Bumsen), points: fältet points hör inte hit"),
        ("copies = 8", "copies = 7", "scenario_cards: här finns 7 kort"),
        ("[4, 4, 4, 4]", "[5, 9, 9, 9]", "(Parken <b>), numbers: ingen varelse slår kortet"),
        ("format = 1", "format = 2\neffect_cards = [1]", "effect_cards: ska vara en lista"),
        ("format = 1", "format = = 1", "är inte giltig TOML"),
    ],
)
def test_a_faulty_deck_is_refused_with_the_card_and_the_field_named(tmp_path, old, new, fault):
    path = tmp_path / "lek.toml"
    path.write_text(GOOD.replace(old, new, 1), encoding="utf-8")
    with pytest.raises(DeckError) as refused:
        read_board_deck(path)
    assert fault in str(refused.value)


@pytest.mark.process
def test_a_faulty_deck_stops_the_server(settings, tmp_path):
    path = tmp_path / "lek.toml"
    path.write_text(SHIPPED_DECK.read_text("utf-8").replace('"park"', '"moon"', 1), "utf-8")
    own = settings.model_copy(update={"board_deck": path})
    result = run_command(own, "serve", "--host", "127.0.0.1", "--port", str(free_port()))
    [line] = result.stderr.splitlines()
    assert (result.returncode, "(Parken), picture" in line) == (1, True)


class TestOwnDeck:
    @pytest.fixture
    def settings(self, settings, tmp_path):
        (tmp_path / "lek.toml").write_text(GOOD, encoding="utf-8")
        return settings.model_copy(update={"board_deck": tmp_path / "lek.toml"})

    def test_it_is_played_on_screen_and_printed(self, database, visitor):
        add_set(database, [scenario(number) for number in range(1, 5)])
        table = visitor.open("/").tick("På skärmen").press("Starta match")
        assert "Utmana Parken <b> på" in press(table, "[data-pool] button").text
        printed = cards(table.open("/skriv-ut-spelet"), "main")
        assert Counter(printed) == {"creature": 21, "scenario": 8}
