from random import Random

import pytest

from tests.helpers.library import LONGEST_TRANSLATED, add_set, scenario, translate


@pytest.mark.parametrize("way", ["Med spelet på bordet", "Spela utan kort"])
def test_a_screen_from_cached_blocks_is_the_screen_rendered_anew(app, database, visitor, way):
    """Fails if a block's key lacks something that the block shows."""
    set_id = add_set(database, [scenario(number) for number in range(1, 7)])
    translate(database, set_id, **LONGEST_TRANSLATED)
    known, random = app.state.templates.globals, Random(4)
    cache = known["cached"]
    for name in ("", "Rävarna"):
        visitor.open("/").tick(way).fill("Namn på lag 1", name)
        if name:
            visitor.tick("Svårare variant").http.get("/oversattning?code=ar")
        visitor.press("Starta match")
        for _tap in range(30):
            if "Svara" in visitor.buttons:
                visitor.tick(random.choice(["Fysiskt", "Verbalt"]))
            in_view = [
                button.get_text(" ").strip() for button in visitor.page.select("main button")
            ]
            buttons = [b for b in visitor.buttons if b not in ("Avsluta matchen", "Läs upp")]
            buttons += [button for button in buttons if button in in_view] * 4
            cached = visitor.press(random.choice(buttons)).reload().response.text
            known["cached"] = lambda *_key, caller: caller()
            assert visitor.reload().response.text == cached
            known["cached"] = cache
