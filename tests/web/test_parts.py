from jinja2 import DictLoader, Environment, StrictUndefined

from app.web.language import current_language, speaking
from app.web.parts import Parts


def parts_of(source, **globals_):
    templates = Environment(
        loader=DictLoader({"t": source}), autoescape=True, undefined=StrictUndefined
    )
    templates.globals.update(globals_)
    return Parts(templates).part


def test_a_part_is_rendered_once_and_its_blanks_filled_each_time():
    renderings = []
    part = parts_of("{{ note(name) or name }} {{ seen }}", note=renderings.append)
    assert [part("t", {"seen": seen}, name="<Sol>").html for seen in (1, 2)] == [
        "&lt;Sol&gt; 1",
        "&lt;Sol&gt; 2",
    ]
    assert part("t", {"seen": 2}, name="Måne").html == "Måne 2"
    assert renderings == ["<Sol>", "Måne"]


def test_each_language_has_its_own():
    part = parts_of("{{ language() }}", language=current_language)
    with speaking("en"):
        assert part("t", {}).html == "en"
    assert part("t", {}).html == "sv"


def test_two_tables_on_the_same_screen_each_get_their_own_address(new_visitor):
    one, other = (new_visitor().press("Starta match") for _ in range(2))
    assert one.response.url.path not in other.response.text
    assert other.press("Vi besegrade en varelse").scores == [1, 0]
    assert one.reload().scores == [0, 0]
