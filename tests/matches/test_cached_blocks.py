"""Plays at random, and fails if a block's key lacks something that the block shows."""

from random import Random

import pytest

from tests.helpers.lesson import Class
from tests.helpers.library import LONGEST_TRANSLATED, add_set, scenario, translate
from tests.helpers.visitor import words


@pytest.fixture
def wrong_blocks(app, database):
    """The names of those that came from the cache, and would have been rendered otherwise."""
    kinds = ("physical", "verbal", "psychological")
    scenarios = [scenario(n, required=(kinds[n % 3],), accepted=kinds[: n % 3]) for n in range(6)]
    translate(database, add_set(database, scenarios), **LONGEST_TRANSLATED)
    wrong, cached = set(), app.state.templates.globals["cached"]

    def compared(name, *values, caller):
        anew = caller()
        if cached(name, *values, caller=lambda: anew) != anew:
            wrong.add(name)
        return anew

    app.state.templates.globals["cached"] = compared
    return wrong


def press_any(visitor, random, selector, but=("Avsluta matchen", "Läs upp")):
    if "Svara" in visitor.buttons:
        visitor.tick(*random.sample(["Fysiskt", "Verbalt", "Psykiskt"], random.randint(1, 2)))
    buttons = [each for each in visitor.page.select(selector) if words(each) not in but]
    random.choice(buttons).string = "This one"
    assert visitor.press("This one").status == 200


@pytest.mark.parametrize("way", ["Med spelet på bordet", "På skärmen", "Spela utan kort"])
def test_a_match_shows_from_the_cache_what_it_would_render(wrong_blocks, visitor, way):
    random = Random(4)
    for name in ("", "Rävarna"):
        visitor.open("/").tick(way).fill("Namn på lag 1", name)
        if name:
            visitor.tick("Svårare variant").http.get("/oversattning?code=ar")
        visitor.press("Starta match")
        for _tap in range(40):
            in_main = random.random() < 0.85 and visitor.page.select("main form button")
            press_any(visitor, random, "main form button" if in_main else "form button")
    assert not wrong_blocks


def test_an_overview_shows_from_the_cache_what_it_would_render(
    wrong_blocks, visitor, new_visitor, clock
):
    lesson, random = Class(visitor.open("/lektion"), new_visitor), Random(4)
    table = lesson.join()
    for _order in range(15):
        press_any(lesson.look(), random, ".lesson-head form button", but=["Avsluta lektionen"])
        if "Pausa alla bord" in lesson.look().buttons:
            press_any(table.reload(), random, "form button")
        clock.advance(minutes=1)
    lesson.order("Avsluta lektionen")
    assert not wrong_blocks
