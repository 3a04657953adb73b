from zoneinfo import ZoneInfo

from tests.helpers.library import add_set, scenario
from tests.helpers.visitor import words

SENSITIVE = [scenario(2, required=("sexual",)), scenario(3, topics=("Våld hemma",))]


def whole_deck(visitor):
    """Skips through it."""
    texts = []
    visitor.press("Dra scenario")
    while "Byt scenario" in visitor.buttons:
        texts.append(visitor.scenario)
        visitor.press("Byt scenario")
    return sorted(texts)


def test_one_press_starts_a_match_with_team_one_first(visitor):
    visitor.press("Starta match")
    assert (visitor.heading, visitor.scores) == ("Lag Sol, er tur!", [0, 0])


def test_the_first_start_has_the_built_in_set_and_says_who_wrote_it(visitor):
    assert visitor.field("Skolan").has_attr("checked")
    assert "Skrivet av en AI-modell. Inte granskat av en expert." in visitor.text


def test_the_first_turn_reminds_the_other_team_of_its_extra_card(visitor):
    visitor.tick("Lag Måne vann sten, sax, påse").press("Starta match")
    assert "Därför får Lag Sol dra ett extra spelkort" in visitor.text
    assert "extra spelkort" not in visitor.press("Nästa lags tur").text


def test_the_active_teams_bonus_is_in_view(visitor):
    visitor.tick("Kooperation").press("Starta match", "Dra scenario")
    assert "+1 Kooperation" in visitor.text


def test_the_easier_variant_says_that_only_numbers_count(visitor):
    assert "bara siffrorna" in visitor.tick("Enklare variant").press("Starta match").text


def test_team_names_stay_text(visitor):
    visitor.fill("Namn på lag 1", "<b>Rävar</b> & co").press("Starta match")
    assert visitor.heading == "<b>Rävar</b> & co, er tur!"


def test_a_long_team_name_is_refused_and_kept(visitor):
    visitor.fill("Namn på lag 2", "x" * 21).tick("Svårare variant").press("Starta match")
    assert "högst 20 tecken" in visitor.text
    assert visitor.field("Namn på lag 2")["value"] == "x" * 21
    assert visitor.field("Svårare variant").has_attr("checked")


def test_two_teams_cannot_share_a_name(visitor):
    assert "olika namn" in visitor.fill("Namn på lag 2", "lag sol").press("Starta match").text


def test_sensitive_scenarios_are_left_out_until_ticked_in(database, new_visitor):
    add_set(database, [scenario(1), *SENSITIVE])
    assert "1 scenario är med." in new_visitor().text
    assert whole_deck(new_visitor().press("Starta match")) == [scenario(1).text]
    assert len(whole_deck(new_visitor().tick("Ta med känsliga ämnen").press("Starta match"))) == 3


def test_any_topic_can_be_left_out(database, new_visitor):
    add_set(database, [scenario(1, topics=("rast",)), scenario(2, topics=("Buss", "rast"))])
    assert whole_deck(new_visitor().tick("buss").press("Starta match")) == [scenario(1).text]


def test_an_empty_deck_is_refused(database, new_visitor):
    add_set(database, SENSITIVE)
    visitor = new_visitor().press("Starta match")
    assert (visitor.status, visitor.scores) == (422, [])
    assert "Inga scenarier är kvar" in visitor.text


def test_an_unpublished_set_cannot_be_played(database, visitor):
    hidden = add_set(database, [scenario()], published=False)
    assert "Provet" not in visitor.open("/").text
    assert visitor.http.post("/", data={"set_id": hidden}).status_code == 422


def test_htmx_is_answered_with_the_first_screen_and_its_address(visitor):
    response = visitor.press("Starta match", headers={"HX-Request": "true"}).response
    assert (response.history, visitor.scores) == ([], [0, 0])
    assert visitor.open(response.headers["HX-Push-Url"]).heading == "Lag Sol, er tur!"


def test_a_closed_tab_finds_its_match_again(table, new_visitor):
    table.press("Vi besegrade en varelse").open("/").follow("Fortsätt matchen")
    assert table.scores == [1, 0]
    assert "Fortsätt matchen" not in new_visitor().text
    assert "Fortsätt matchen" not in table.press("Avsluta matchen").open("/").text


def test_playing_again_has_the_set_up_filled_in(visitor):
    choices = ("Högstadiet", "Efter situation", "Svårare variant", "Ta med känsliga ämnen")
    visitor.tick(*choices).fill("Namn på lag 2", "Ugglorna")
    visitor.press("Starta match", "Avsluta matchen").follow("Spela igen")
    assert all(visitor.field(label).has_attr("checked") for label in choices)
    assert visitor.field("Namn på lag 2")["value"] == "Ugglorna"


def test_playing_again_deals_unseen_scenarios_first_and_skipped_ones_never(table):
    skipped = table.press("Dra scenario").scenario
    met = [table.press("Byt scenario").scenario]
    for _ in range(2):
        table.press("Lyckades").tick("Fysiskt").press("Svara", "Avsluta matchen")
        met.append(table.follow("Spela igen").press("Starta match", "Dra scenario").scenario)
    assert len(set(met)) == 3
    assert whole_deck(table.press("Ångra")) == sorted(met)
    assert skipped not in met


def test_a_swapped_scenario_stays_out_of_a_match_that_is_started_from_the_start_page(table):
    skipped = table.press("Dra scenario").scenario
    table.press("Byt scenario").open("/").press("Starta match").open("/")
    deck = whole_deck(table.press("Starta match"))
    assert len(deck) == 3
    assert skipped not in deck


def test_a_finished_match_opened_again_leaves_the_running_one_on_the_start_page(table):
    finished = table.press("Avsluta matchen").response.url
    table.open("/").press("Starta match", "Vi besegrade en varelse").open(finished)
    assert table.open("/").follow("Fortsätt matchen").scores == [1, 0]


def test_starting_over_a_running_match_warns_and_keeps_it_within_reach(table, new_visitor):
    assert "pågår redan" not in new_visitor().text
    table.press("Vi besegrade en varelse").open("/")
    assert "En match pågår redan" in table.page.select_one(".start").text
    assert table.press("Starta match").scores == [0, 0]
    assert table.open("/").follow("Öppna den igen").scores == [1, 0]


def test_what_is_left_out_stays_ticked_in_a_closed_fold(database, new_visitor):
    add_set(database, [scenario(1, topics=("rasism",)), scenario(2)])
    visitor = new_visitor().tick("rasism").press("Starta match", "Avsluta matchen")
    box = visitor.follow("Spela igen").field("rasism")
    assert (box.has_attr("checked"), box.find_parent("details").has_attr("open")) == (True, False)
    assert "rasism" not in words(visitor.page.select_one(".start"))


def test_a_match_on_chosen_scenarios_deals_them_in_order_and_so_does_a_rematch(database, visitor):
    add_set(database, [scenario(number) for number in range(1, 9)])
    visitor.open("/scenarier/provet").tick("Välj Knuffen 3", "Välj Knuffen 7")
    visitor.press("Ordna och använd", "Flytta ner").follow("Använd i en match")
    assert visitor.press("Starta match", "Dra scenario").scenario == scenario(7).text
    visitor.press("Lyckades").tick("Fysiskt").press("Svara", "Avsluta matchen")
    assert "2 scenarier är valda" in visitor.follow("Spela igen").text


def test_an_unfinished_match_has_its_names_and_time_and_can_be_dismissed(table, clock):
    table.press("Vi besegrade en varelse").open("/")
    started = f"{clock().astimezone(ZoneInfo('Europe/Stockholm')):%Y-%m-%d %H:%M}"
    assert f"Lag Sol 1–0 Lag Måne Började {started}" in table.text
    assert "pågår" not in table.press("Dölj").text
    assert table.follow("Ångra och öppna det").scores == [1, 0]
