from concurrent.futures import ThreadPoolExecutor

import pytest

from app.ishav.rules import choices
from app.server import create_app
from tests.helpers.server import serving
from tests.helpers.visitor import Visitor, words
from tests.ishav.tables import CARDS, DECK, animal, seated

HANDS = (
    [CARDS["blackfisken"], CARDS["renen"]],
    [CARDS["isbjornsungen"], CARDS["korpen"]],
)
LAY_BOTH = ("Visa mina kort", "Lägg Bläckfisken", "Visa mina kort", "Lägg Isbjörnsungen")
HTMX = {"HX-Request": "true"}


@pytest.fixture
def game(visitor, dealt):
    """Ali is to lay first, and holds Norrskenet and Skeppslyktan. Bo holds Kompassen."""

    def open_game(**options):
        cards = {0: ["norrskenet", "skeppslyktan"], 1: ["kompassen"]}
        options |= {"cards": cards, "pile": (CARDS["narvalen"],), "advantages": DECK.advantages}
        return visitor.open(dealt(seated(*HANDS, **options)))

    return open_game


def powers(visitor):
    return [int(meter["data-power"]) for meter in visitor.page.select(".arena [data-power]")]


def story(visitor):
    return words(visitor.page.select_one(".story"))


def seen(visitor):
    return int(visitor.page.select_one("[name=seen]")["value"])


def cards_named(visitor):
    source = visitor.response.text
    return {
        key
        for key, card in CARDS.items()
        if f"/{key}.svg" in source or getattr(card, "trait", card).name["sv"] in source
    }


def open_cover(visitor, number):
    return visitor.open(visitor.page.select(".player")[number - 1]["href"])


def test_the_rulebooks_example_is_told_roll_by_roll(game):
    visitor = game().press(*LAY_BOTH, "3")
    assert visitor.heading == "Bo, försvara dig!"
    assert story(visitor.press("5")) == (
        "Bläckfisken slår 3 och träffar! Försvaret slår 5 och misslyckas. "
        "Isbjörnsungen förlorar 3 i kraft och har 1 kvar."
    )
    assert (powers(visitor), len(visitor.page.select(".meter .lost"))) == ([5, 1], 3)
    assert story(visitor.press("6")) == "Isbjörnsungen slår 6 och missar."
    assert "Isbjörnsungen slår 1 och stoppar attacken!" in story(visitor.press("4", "1"))
    visitor.press("2", "3", "2", "3")
    assert (visitor.heading, powers(visitor)) == ("Bläckfisken vann mötet!", [3, 0])
    assert visitor.press("Nästa möte").heading == "Bo, välj ett djur!"


def test_a_hand_is_in_no_page_until_its_owner_taps_the_cover(game):
    visitor = game()
    assert cards_named(visitor) == set()
    visitor.press("Visa mina kort")
    assert cards_named(visitor) == {"blackfisken", "renen", "norrskenet", "skeppslyktan"}
    assert cards_named(visitor.press("Lägg Bläckfisken")) == {"blackfisken"}
    assert cards_named(open_cover(visitor, 2)) == set()
    visitor.press("Visa mina kort")
    assert cards_named(visitor) == {"blackfisken", "isbjornsungen", "korpen", "kompassen"}


def test_going_back_to_a_hand_after_the_move_shows_the_table(game):
    visitor = game()
    old_cover = visitor.request_for("Visa mina kort")
    visitor.press("Visa mina kort", "Lägg Bläckfisken").show(visitor.http.send(old_cover))
    assert cards_named(visitor) == {"blackfisken"}


def test_back_and_a_reload_show_the_cover_and_not_the_hand(game):
    visitor = game().press("Visa mina kort")
    hand = visitor.response.request
    assert (hand.method, "renen" in cards_named(visitor)) == ("GET", True)
    visitor.follow("Göm korten").open(hand.url)
    assert (visitor.heading, cards_named(visitor)) == ("Ge surfplattan till Ali", set())


def test_a_hand_opens_in_a_browser_that_blocks_cookies(game):
    visitor = game()
    visitor.http.cookies.clear()
    assert "renen" in cards_named(visitor.press("Visa mina kort"))


def test_another_card_or_face_from_a_second_tab_is_not_taken_for_a_repeat(game):
    visitor = game().press("Visa mina kort")
    other_card = visitor.request_for("Lägg Renen")
    visitor.press("Lägg Bläckfisken").show(visitor.http.send(other_card))
    assert "Sidan låg efter" in visitor.text
    other_face = visitor.press("Visa mina kort", "Lägg Korpen").request_for("2")
    visitor.press("3").show(visitor.http.send(other_face))
    assert "Sidan låg efter" in visitor.text


def test_undoing_a_laid_animal_covers_the_hand_again(game):
    visitor = game().press("Visa mina kort", "Lägg Bläckfisken", "Ångra")
    assert (visitor.heading, cards_named(visitor)) == ("Ali, välj ett djur!", set())


def test_the_animal_that_the_lantern_draws_is_seen_by_its_player_only(game):
    visitor = game().press("Visa mina kort", "Spela Skeppslyktan")
    assert cards_named(visitor) == {"skeppslyktan"}
    assert "Ångra" not in visitor.buttons
    assert "Lägg Narvalen" in visitor.press("Visa mina kort").buttons


def test_the_lantern_says_what_it_drew_to_its_player(game):
    visitor = open_cover(game().press(*LAY_BOTH), 1).press("Visa mina kort", "Spela Skeppslyktan")
    assert "Ett nytt djur ligger nu på handen." in story(visitor)
    assert visitor.press("Se vad jag drog").heading == "Du drog Narvalen!"
    visitor.follow("Göm korten")
    assert open_cover(visitor, 2).press("Visa mina kort").heading == "Bo, här är dina kort"


def test_a_card_that_would_change_nothing_is_warned_of_and_may_still_be_played(visitor, dealt):
    hands = [animal(9, hits=(5, 6))], [animal(8), animal(4)]
    visitor.open(dealt(seated(*hands, cards={0: ["kikaren", "isflaket"]})))
    visitor.press("Visa mina kort", "Lägg Djur 9", "Visa mina kort", "Lägg Djur 8")
    cards = open_cover(visitor, 1).press("Visa mina kort").page.select(".function-card")
    assert ["Gör ingen nytta" in words(card) for card in cards] == [True, False]
    assert "Ali spelar Kikaren." in story(visitor.press("Spela Kikaren"))


def test_with_three_a_last_animal_is_announced_and_the_waiting_card_can_be_read(visitor, dealt):
    hands = [CARDS["renen"]], [animal(3)], [animal(9)], [animal(2)]
    visitor.open(dealt(seated(*hands)))
    visitor.press("Visa mina kort", "Lägg Renen", "Visa mina kort", "Lägg Djur 3")
    visitor.press(str(max(CARDS["renen"].hits)), "6")
    assert "Bo har inga djur kvar och är ute ur spelet." in story(visitor)
    card = words(visitor.press("Nästa möte").page.select_one(".waiting-card .animal"))
    assert all(trait.name["sv"] in card for trait in CARDS["renen"].traits)


def test_the_help_leads_back_to_the_game(game):
    visitor = game().follow("Prata med någon").follow("Tillbaka till spelet")
    assert visitor.heading == "Ali, välj ett djur!"


def test_the_compass_is_played_out_of_turn_from_its_owners_hand(game):
    visitor = open_cover(game().press(*LAY_BOTH), 2).press("Visa mina kort", "Spela Kompassen")
    assert visitor.heading == "Bo, din tur att attackera!"
    assert "Bläckfisken får stå över" in story(visitor)
    open_cover(visitor, 1).press("Visa mina kort")
    assert (visitor.buttons, "Vänta tills det är din tur." in visitor.text) == ([], True)


def test_an_ability_that_applied_is_named_with_the_roll(game):
    visitor = open_cover(game().press(*LAY_BOTH), 1)
    visitor.press("Visa mina kort", "Spela Norrskenet", "2", "6")
    assert "slås ut. Styrka: Norrskenet Gör dubbel skada." in story(visitor)


def test_a_card_on_the_table_shows_only_the_traits_that_count(visitor, dealt):
    hands = [CARDS["gronlandsvalen"]], [CARDS["renen"]]
    visitor.open(dealt(seated(*hands, advantages=DECK.advantages)))
    visitor.press("Visa mina kort", "Lägg Grönlandsvalen", "Visa mina kort", "Lägg Renen")
    shown = [words(name) for name in visitor.page.select(".animal .traits strong")]
    assert shown == ["Tjockt späck", "Långsam", "Uthållig"]


@pytest.mark.database("sqlite", "postgresql")
def test_a_double_tap_rolls_once_and_the_roll_cannot_be_undone(game):
    visitor = game(real_dice=False).press(*LAY_BOTH)
    taps = [visitor.request_for("Attackera", headers=HTMX) for _ in range(4)]
    with ThreadPoolExecutor() as pool:
        answers = list(pool.map(visitor.http.send, taps))
    assert len({answer.text for answer in answers}) == 1
    assert answers[0].history == []
    assert seen(visitor.reload()) == 3
    assert "Ångra" not in visitor.buttons


def test_a_tap_from_an_old_page_is_not_counted_and_says_so(game):
    visitor = game().press(*LAY_BOTH)
    old = visitor.request_for("2")
    visitor.press("3", "5").show(visitor.http.send(old))
    assert "Sidan låg efter" in visitor.text
    assert seen(visitor) == 4


@pytest.mark.parametrize(
    ("form", "status", "cause"),
    [
        ({"action": "roll", "face": 7}, 409, "från 1 till 6"),
        ({"action": "play", "seat": 0}, 409, "finns inte på handen"),
        ({"action": "lay"}, 409, "går inte att göra just nu"),
        ({"action": "fly"}, 400, "gick inte att läsa"),
    ],
)
def test_an_illegal_move_is_refused_with_its_reason(game, form, status, cause):
    visitor = game().press(*LAY_BOTH)
    visitor.show(visitor.http.post(visitor.response.url, data={"seen": 2, **form}))
    assert (visitor.status, cause in visitor.text) == (status, True)


def test_an_unknown_game_or_seat_is_not_found(game):
    visitor = game()
    assert visitor.open(f"{visitor.response.url}/hand/3").status == 404
    assert visitor.open("/ishavsspelet/spel/" + "a" * 22).status == 404


def test_a_restart_loses_nothing(game, settings):
    visitor = game(real_dice=False).press(*LAY_BOTH, "Attackera")
    with serving(create_app(settings)) as address:
        returning = Visitor(address).open(visitor.response.url.path)
        returning.http.close()
    assert returning.text == visitor.text


def test_ending_early_names_the_leader_and_can_be_undone(game):
    visitor = game().press(*LAY_BOTH, "Avsluta spelet")
    assert (visitor.result, visitor.heading) == ("1", "Ali vann!")
    assert visitor.press("Ångra").result is None


def test_at_the_limit_of_moves_the_page_asks_to_end_the_game(game, monkeypatch):
    monkeypatch.setattr(choices, "MAX_MOVES", 2)
    visitor = game().press(*LAY_BOTH)
    assert "mycket långt" in visitor.text
    assert visitor.press("3").status == 409
    assert visitor.press("Avsluta spelet").result == "1"
