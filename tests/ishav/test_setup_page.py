import pytest

from app.ishav.deck import SHIPPED_DECK
from tests.helpers.server import free_port, run_command
from tests.helpers.visitor import words

SEAL = '[[animals]]\nname = "Säl <b>"\ntype = "water"\npower = 1\nhits = [1, 2, 3]\ndefends = []\n'
LANTERN = '[[function_cards]]\nname = "Lyktan"\neffect = "draw_animal"\n'


def players(visitor):
    return [words(name) for name in visitor.page.select(".player strong")]


def play_to_the_end(visitor):
    for _ in range(1000):
        if visitor.result:
            return visitor
        visitor.press(next(b for b in visitor.buttons if b not in ("Ångra", "Avsluta spelet")))
    pytest.fail("the game did not end")


def test_the_link_in_the_foot_and_one_press_start_a_game_for_two(visitor):
    visitor.follow("Ishavsspelet").press("Starta spelet")
    assert players(visitor) == ["Spelare 1", "Spelare 2"]
    assert visitor.text.count("5 djur 2 funktionskort") == 2


def test_four_players_play_from_deal_to_winner_without_javascript(visitor):
    visitor.open("/ishavsspelet").tick("4 spelare", "Liten kortlek").press("Starta spelet")
    play_to_the_end(visitor)
    assert visitor.heading == f"Spelare {visitor.result} vann!"
    assert visitor.text.count("Inga djur kvar") == 3


def test_the_device_offers_to_continue_and_remembers_the_choices(visitor):
    visitor.open("/ishavsspelet").tick("3 spelare", "Vi slår själva")
    visitor.fill("Namn på spelare 2", "<i>100%s</i>").press("Starta spelet")
    address = visitor.response.url
    assert visitor.open("/ishavsspelet").follow("Fortsätt spelet").response.url == address
    visitor.press("Avsluta spelet").follow("Spela igen")
    assert "Fortsätt spelet" not in visitor.text
    assert visitor.field("Vi slår själva").has_attr("checked")
    assert players(visitor.press("Starta spelet")) == ["Spelare 1", "<i>100%s</i>", "Spelare 3"]


@pytest.mark.parametrize(("name", "cause"), [("spelare 2", "olika namn"), ("x" * 21, "högst 20")])
def test_a_faulty_name_is_explained_and_kept(visitor, name, cause):
    visitor.open("/ishavsspelet").fill("Namn på spelare 1", name).press("Starta spelet")
    assert (visitor.status, cause in visitor.text) == (422, True)
    assert visitor.field("Namn på spelare 1")["value"] == name


def test_the_rules_page_credits_the_publisher_shows_every_card_and_leads_back(visitor):
    address = visitor.open("/ishavsspelet").press("Starta spelet").response.url
    visitor.follow("Så spelar ni")
    assert "Sveriges Radios spel" in visitor.text
    assert "Den här kortleken är inte deras" in visitor.text
    assert len(visitor.page.select("article")) == 40
    assert visitor.follow("Tillbaka till spelet").response.url == address


@pytest.mark.process
def test_a_faulty_deck_stops_the_server_with_a_line_for_each_fault(settings, tmp_path):
    path = tmp_path / "lek.toml"
    faulty = SHIPPED_DECK.read_text(encoding="utf-8").replace("power = 9", "power = 0")
    path.write_text(faulty, encoding="utf-8")
    own = settings.model_copy(update={"ishav_deck": path})
    result = run_command(own, "serve", "--host", "127.0.0.1", "--port", str(free_port()))
    bear, orca = result.stderr.splitlines()
    assert result.returncode == 1
    assert "(Isbjörnen): fältet power" in bear
    assert "(Späckhuggaren): fältet power" in orca


class TestOwnDeck:
    @pytest.fixture
    def settings(self, settings, tmp_path):
        path = tmp_path / "lek.toml"
        path.write_text("format = 1\n" + SEAL * 10 + LANTERN * 8, encoding="utf-8")
        return settings.model_copy(update={"ishav_deck": path})

    def test_its_cards_are_played_with(self, visitor):
        play_to_the_end(visitor.open("/ishavsspelet").press("Starta spelet"))
        assert "Säl <b> har ingen kraft kvar" in visitor.text

    def test_ten_animals_are_enough_for_two_players_only(self, visitor):
        assert "3 spelare" not in visitor.open("/ishavsspelet").text
        visitor.show(visitor.http.post("/ishavsspelet", data={"players": 3}))
        assert "räcker inte" in visitor.text
