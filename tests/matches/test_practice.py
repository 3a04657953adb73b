"""Stepping in: the four ways, their follow-ups, the answer's examples and the end."""

import re

import pytest

from app.library.terms import save_terms
from app.library.turn_words import strategy_texts
from app.rules import Strategy
from tests.helpers.library import add_set, scenario, translate
from tests.helpers.visitor import words

NAMES = ["Direkt aktion", "Distraktion", "Kooperation", "Efter situation"]
WHOLE = scenario(
    place="canteen",
    **{strategy.value: f"Exempel på {strategy}." for strategy in Strategy},
    **{f"{strategy}_then": f"Efter {strategy}." for strategy in Strategy},
)


@pytest.fixture
def set_id(database):
    return add_set(database, [WHOLE, WHOLE])


@pytest.fixture
def cardless(set_id, visitor):
    return visitor.open("/").tick("Spela utan kort").press("Starta match")


def shown(visitor, selector):
    return [words(found) for found in visitor.page.select(selector)]


def play(table, *way, verdict="Lyckades"):
    return table.press("Dra scenario").tick(*way).press(verdict).tick("Fysiskt").press("Svara")


def test_the_scenarios_screen_holds_its_place_the_four_ways_and_their_follow_ups(cardless):
    cardless.press("Dra scenario")
    form = cardless.page.select_one("[value=solve]").find_parent("form")
    assert [cardless.field(name) for name in NAMES] == form.select("[type=radio]")
    assert not form.select("[checked]")
    assert shown(cardless, "[data-follow-up]") == [f"Efter {each}." for each in Strategy]
    picture = cardless.page.select_one("[data-place]")
    assert (picture["data-place"], picture["alt"]) == ("canteen", "Matsalen")
    assert cardless.http.get(picture["src"]).status_code == 200
    assert "Exempel på" not in cardless.response.text
    for line in ("Ingen måste.", "Lag Måne läser högt"):
        assert line in cardless.text


def test_without_follow_ups_each_way_has_a_question_and_without_a_place_a_picture(table):
    questions = shown(table.press("Dra scenario"), "[data-follow-up]")
    assert len({question for question in questions if question.endswith("?")}) == 4
    assert table.page.select_one("[data-place]")["src"].endswith("/anywhere.svg")


def test_until_the_answer_a_scenarios_pages_are_the_same_whatever_its_types(database, visitor):
    def pages(**key):
        name = key["required"][0]
        add_set(database, [WHOLE.changed(**key)] * 2, name=name)
        visitor.open("/").tick(name).press("Starta match")
        screens = (visitor.press(label).page.main for label in ("Dra scenario", "Lyckades"))
        return [re.sub(r"[\w-]{22,}|\d+", "", str(screen)) for screen in screens]  # ids and tokens

    first = pages(required=("physical",), accepted=())
    assert first == pages(required=("verbal", "material"), accepted=("psychological",))


def test_in_the_harder_variant_the_demanded_way_is_chosen_and_travels_with_the_verdict(
    set_id, visitor
):
    visitor.open("/").tick("Svårare variant").press("Starta match", "Dra scenario", "Distraktion")
    assert [name for name in NAMES if visitor.field(name).has_attr("checked")] == ["Distraktion"]
    visitor.press("Lyckades").tick("Fysiskt").press("Svara")
    assert shown(visitor, "[data-example]")[0] == "Exempel på distract."


@pytest.mark.parametrize(
    ("verdict", "heading"),
    [("Lyckades", "Bra ingripet!"), ("Misslyckades", "Bra att ni försökte!")],
)
def test_the_answer_leads_with_their_way_and_goes_on_to_the_types_and_the_question(
    cardless, verdict, heading
):
    text = play(cardless, "Distraktion", verdict=verdict).text
    parts = (heading, "Exempel på distract.", "inte räcker", "Rätt svar!", WHOLE.question)
    assert sorted(parts, key=text.index) == list(parts)
    assert not cardless.page.select("details [data-example]")


def test_the_second_example_is_of_a_way_that_the_team_has_not_tried(cardless):
    for name in ("Kooperation", "Efter situation", "Direkt aktion"):
        examples = shown(play(cardless, name, verdict="Misslyckades"), "[data-example]")
        play(cardless, "Distraktion", verdict="Misslyckades")
    assert examples == ["Exempel på direct.", "Exempel på distract."]


def test_a_table_that_chooses_no_way_meets_all_four_examples(cardless):
    first = [shown(play(cardless, verdict="Misslyckades"), "[data-example]")[0] for _ in range(4)]
    assert sorted(first) == sorted(f"Exempel på {each}." for each in Strategy)
    assert (cardless.heading, "ert sätt" in cardless.text) == ("Så kan man ingripa", False)


def test_a_way_without_an_example_gets_its_meaning(table):
    meaning = strategy_texts("distract", "sv")["meaning"]
    assert shown(play(table, "Distraktion"), "[data-example]") == [meaning, "Säg stopp."]


def test_the_types_are_described_the_first_time_and_then_on_request(cardless):
    box = cardless.press("Dra scenario", "Lyckades").field("Materiellt")
    assert "någons saker" in cardless.page.find(id=box["aria-describedby"]).text
    cardless.tick("Fysiskt").press("Svara", "Dra scenario", "Lyckades")
    assert "någons saker" in cardless.page.select_one("details.meanings:not([open])").extract().text
    assert "någons saker" not in cardless.text


def test_the_end_shows_the_ways_that_both_teams_tried_and_one_to_try(cardless):
    for name in ("Kooperation", "Kooperation", "Direkt aktion", "Efter situation"):
        play(cardless, name)
    cardless.press("Avsluta matchen")
    assert shown(cardless, ".tried li > :not([hidden], img)") == [
        *("Direkt aktion", "1 gång", "Distraktion", "inte än"),
        *("Kooperation", "2 gånger", "Efter situation", "1 gång"),
    ]
    assert "Prova nästa gång: Distraktion Du kan avbryta" in cardless.text


@pytest.mark.parametrize(("ages", "has_bris"), [((10, 12), True), ((19, 25), False)])
def test_the_end_shows_the_contacts_that_fit_the_sets_age(database, visitor, ages, has_bris):
    add_set(database, [WHOLE], min_age=ages[0], max_age=ages[1])
    visitor.open("/").press("Starta match", "Avsluta matchen")
    assert ("116 111" in visitor.text, "112" in visitor.text) == (has_bris, True)


def test_a_turns_words_follow_ups_and_examples_are_shown_in_the_chosen_language(
    database, set_id, cardless
):
    translate(database, set_id, so={"text": "Qoraal", "direct_then": "Kadib", "direct": "Tusaale"})
    with database.write() as session:
        save_terms(session, "so", {"Lyckades": "Guul", "Svara": "Jawaab"})
    cardless.http.get("/oversattning?code=so")
    in_somali = "[lang=so][data-translation]:not([hidden])"
    assert shown(cardless.press("Dra scenario"), in_somali) == ["Qoraal", "Kadib", "Guul"]
    assert "Tusaale" not in cardless.response.text
    assert shown(cardless.tick(NAMES[0]).press("Lyckades"), in_somali) == ["Qoraal", "Jawaab"]
    assert shown(cardless.tick("Fysiskt").press("Svara"), in_somali) == ["Tusaale"]


def test_ending_without_cards_first_offers_the_scenario_that_a_team_is_owed(cardless):
    play(cardless).press("Avsluta matchen")
    assert (cardless.result, "Måne har inte fått spela" in cardless.text) == (None, True)
    assert "Sista spelrundan!" in cardless.press("Dra scenario").text
    cardless.press("Lyckades").tick("Fysiskt").press("Svara", "Visa resultatet")
    assert (cardless.result, cardless.scores) == ("draw", [3, 3])


def test_if_it_is_ended_all_the_same_the_result_says_how_many_each_team_played(cardless):
    assert play(cardless).press("Avsluta matchen", "Ja, avsluta nu").result == "1"
    assert "Lag Sol spelade 1 scenario. Lag Måne spelade 0 scenarier." in cardless.text


def test_twelve_points_that_have_not_yet_won_announce_the_last_turn(cardless):
    for _ in range(6):
        assert "Sista" not in play(cardless).text
    assert "Sista spelrundan: Lag Måne" in play(cardless).text
    assert "Sista spelrundan!" in cardless.press("Dra scenario").text
