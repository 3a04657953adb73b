import pytest

from app.library.chosen import MAX_CHOSEN
from tests.helpers.lesson import Class, play_scenario
from tests.helpers.library import add_set, scenario
from tests.helpers.visitor import words


@pytest.fixture(autouse=True)
def sets(database):
    bus = {"topics": ("spårvagn",)}
    sensitive = scenario(4, topics=("spårvagn", "känsligt"))
    add_set(database, [scenario(1, **bus), scenario(2), scenario(3, **bus), sensitive])
    add_set(database, [scenario(5, title="Överkörd", text="Zebran är 100% trött.")], "Andra")


def listed(visitor):
    return [words(title) for title in visitor.page.select(".chosen h2")]


@pytest.fixture
def chosen(visitor):
    visitor.open("/scenarier").follow("Läs Provet").tick("Välj Knuffen 1", "Välj Knuffen 2")
    visitor.press("Ordna och använd").follow("Välj fler").fill("Sök i alla set", "zebran")
    visitor.press("Sök").tick("Välj Överkörd").press("Ordna och använd")
    return visitor.press("Flytta ner")


@pytest.mark.parametrize(("typed", "hits"), [("överkörd", 1), ("spårvagn SKÅP", 3), ("%", 1)])
def test_search_finds_every_word_in_a_title_text_or_topic(visitor, typed, hits):
    visitor.open("/scenarier").fill("Sök i alla set", typed).press("Sök")
    assert len(visitor.page.select("article")) == hits


def test_scenarios_from_any_set_are_put_in_order_and_played_in_a_lesson(chosen, new_visitor):
    assert listed(chosen) == ["1. Knuffen 2", "2. Knuffen 1", "3. Överkörd"]
    table = Class(chosen.follow("Använd i en lektion"), new_visitor).join()
    assert [play_scenario(table)[-2] for _ in range(3)] == ["2", "1", "t"]


def test_unticking_on_one_page_keeps_the_ticks_of_another(chosen):
    chosen.open("/scenarier/provet").untick("Välj Knuffen 1").press("Ordna och använd")
    assert listed(chosen) == ["1. Knuffen 2", "2. Överkörd"]
    assert listed(chosen.press("Töm listan")) == []


def test_only_this_topic_takes_one_press_and_no_sensitive_scenario(visitor):
    assert listed(visitor.open("/scenarier").press("spårvagn")) == ["1. Knuffen 1", "2. Knuffen 3"]


def test_choosing_too_many_says_so(visitor, database):
    add_set(database, [scenario(n, topics=("många",)) for n in range(MAX_CHOSEN + 1)], "Stort")
    assert len(listed(visitor.open("/scenarier").press("många"))) == MAX_CHOSEN
    assert f"högst {MAX_CHOSEN} scenarier" in visitor.text


def test_a_list_that_one_topic_replaced_can_be_brought_back(chosen):
    before = listed(chosen)
    assert listed(chosen.open("/scenarier").press("spårvagn")) != before
    assert listed(chosen.press("Ta tillbaka min lista")) == before
