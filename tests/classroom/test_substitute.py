"""The substitute's sheet and code."""

import pytest

from app.classroom.lessons.codes import ALPHABET
from tests.classroom.teacher import add_plan, link_on, unfolded_text
from tests.helpers.library import scenario
from tests.helpers.visitor import words


def sheet_of(lesson):
    return lesson.look().follow("Blad till vikarien")


def code_on(sheet):
    return words(sheet.page.select_one("details .code"))


@pytest.fixture
def enter(new_visitor):
    def type_code(code, device=None):
        form = (device or new_visitor(None)).open("/vikarie")
        return form.fill("Koden på ditt blad", code).press("Öppna lektionen")

    return type_code


def test_twelve_characters_open_the_lesson_however_they_are_typed(teacher, enter):
    lesson = teacher.lesson()
    code = code_on(sheet_of(lesson))
    assert [len(group) for group in code.split() if set(group) <= set(ALPHABET)] == [4, 4, 4]
    for device in (enter(code), enter(code.lower().replace(" ", "-")), lesson.type_code(code)):
        assert device.press("Nästa bild").heading == "Väntar på borden"
        assert device.open(teacher.address).status == 403


def test_the_code_is_on_no_screen_that_may_be_projected(teacher, enter):
    lesson = teacher.lesson()
    sheet = sheet_of(lesson)
    group = (code := code_on(sheet))[:4]
    sheet.page.select_one("[hidden].only-printed").extract()
    assert group not in unfolded_text(sheet)
    substitute, mistyped = enter(code), enter(code[:-1])
    assert mistyped.field("Koden på ditt blad")["type"] == "password"
    assert group not in substitute.text + mistyped.response.text + str(substitute.response.url)
    assert group not in substitute.open(lesson.projector).text


def test_the_code_is_void_after_the_end_but_the_substitute_stays_in(teacher, enter, new_visitor):
    sheet = sheet_of(teacher.lesson())
    substitute = enter(code_on(sheet)).press("Avsluta lektionen")
    assert "gäller inte längre" in enter(code_on(sheet)).text
    assert new_visitor(link_on(sheet)).status == 410
    assert substitute.follow("Prata om lektionen").heading == "Vad mötte vi?"


def test_a_lesson_on_the_projector_alone_can_be_ended_too(teacher, enter):
    teacher.on_the_projector()
    code = code_on(teacher.device.follow("Tillbaka till lektionen").follow("Blad till vikarien"))
    assert enter(code).press("Avsluta lektionen").heading == "Lektionen är slut"
    assert enter(code).status == 410


@pytest.mark.parametrize("whose", ["lesson's", "class's"])
def test_a_new_link_voids_the_code(teacher, enter, whose):
    lesson = teacher.lesson()
    old = code_on(sheet_of(lesson))
    (lesson.look() if whose == "lesson's" else teacher.page()).press("Byt till en ny länk")
    assert enter(old).status == 404
    assert enter(code_on(sheet_of(lesson))).heading == "Väntar på borden"


def test_guessing_is_limited_by_form_and_by_link(teacher, enter, new_visitor, clock):
    sheet, guesser = sheet_of(teacher.lesson()), new_visitor(None)
    for _pair in range(5):
        assert enter("C" * 12, guesser).status == guesser.open(f"/vikarie/{'D' * 12}").status == 404
    assert enter(code_on(sheet), guesser).status == guesser.open(link_on(sheet)).status == 429
    clock.advance(minutes=2)
    assert guesser.open(link_on(sheet)).heading == "Väntar på borden"


def test_the_sheet_has_the_scenarios_that_may_be_shown_and_the_way_to_play(teacher):
    lesson = teacher.lesson("Spela utan kort")
    teacher.leave_out("buss")
    table = lesson.join().press("Dra scenario")
    skipped = table.scenario
    table.press("Byt scenario")
    sheet = sheet_of(lesson)
    listed = {text for number in range(1, 7) if (text := scenario(number).text) in sheet.text}
    assert listed == {scenario(number).text for number in range(1, 5)} - {skipped}
    for told in ("förvalt: ”Spela utan kort”", "Rätt svar: fysiskt.", "/om-ett-barn-berattar"):
        assert told in sheet.text
    assert sheet.page.select_one("main a[href='/om-ett-barn-berattar']")
    assert not [word for word in ("buss", "eller elevhälsan") if word in sheet.text]


def test_a_lesson_that_needs_an_adult_who_knows_the_class_has_no_sheet(teacher, database):
    add_plan(database, [1, 2], substitute=False)
    overview = teacher.page().press("Starta lektionen")
    assert "Blad till vikarien" not in overview.text
    refusal = overview.open(f"{overview.response.url}/vikarie")
    assert (refusal.status, "känner klassen" in refusal.text) == (409, True)
