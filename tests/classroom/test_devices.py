"""How long a device keeps a key."""

import pytest

from tests.classroom.teacher import Teacher, link_on


def test_a_key_from_a_link_lapses_after_two_idle_hours(teacher, new_visitor, clock):
    lesson = teacher.lesson()
    sheet = lesson.look().follow("Blad till vikarien")
    links = (link_on(sheet), teacher.link, link_on(lesson.look()))
    tablets = [new_visitor(link) for link in links]
    for minutes, status in ((110, 200), (110, 200), (121, 403)):
        clock.advance(minutes=minutes)
        assert [tablet.open(lesson.overview).status for tablet in tablets] == [status] * 3
    assert "5A" not in tablets[1].open("/klass").text


def test_an_overview_left_open_keeps_its_key_only_while_tables_play(teacher, new_visitor, clock):
    lesson = teacher.lesson()
    table, tablet = lesson.join(), new_visitor(link_on(lesson.look()))

    def poll_after(minutes):
        clock.advance(minutes=minutes)
        address = tablet.page.select_one("[data-poll]")["hx-get"]
        return tablet.show(tablet.http.get(address)).response.headers.get("HX-Refresh")

    table.press("Dra scenario")
    assert [poll_after(100), poll_after(100), poll_after(30)] == [None, None, "true"]


def test_the_teachers_own_device_keeps_a_key_and_renews_it_by_use(teacher, new_visitor, clock):
    laptop = new_visitor(teacher.link).press("Det här är min egen enhet")
    clock.advance(days=7)
    renewed = laptop.open(teacher.link).response.headers["Set-Cookie"]
    assert f"classes={teacher.link.rpartition('/')[2]}; HttpOnly; Max-Age={365 * 86400}" in renewed
    clock.advance(days=7)
    assert "egen enhet" not in laptop.open(teacher.address).text
    assert laptop.heading == "5A"


def test_the_device_that_made_a_class_keeps_it_until_the_link_is_saved(teacher, clock):
    clock.advance(days=30)
    assert teacher.page().press("Jag har sparat länken").heading == "5A"
    clock.advance(hours=2)
    assert teacher.page().status == 403


def test_a_class_made_on_ones_own_device_asks_no_more(new_visitor):
    page = Teacher(new_visitor, "5A", "Det här är min egen enhet").page()
    assert not {"Jag har sparat länken", "Det här är min egen enhet"} & set(page.buttons)


def test_a_link_replaced_on_a_borrowed_device_is_not_lost(teacher, new_visitor, clock):
    tablet = new_visitor(teacher.link).press("Byt till en ny länk")
    clock.advance(days=1)
    assert "Jag har sparat länken" in tablet.open(teacher.address).buttons


@pytest.mark.parametrize("page", ["", "/vikarie", "/underlag", "/nasta", "/radera"])
def test_forgetting_shows_the_link_first_and_leaves_other_classes(teacher, page):
    lesson = teacher.lesson()
    device = teacher.device.open(link_on(lesson.look().follow("Blad till vikarien")))
    device.open("/klass").fill("Klassens namn", "6B").press("Skapa klass")
    assert link_on(device.open(lesson.overview + page).follow("Glöm på den här enheten")) == (
        teacher.link
    )
    device.press("Ja, glöm på den här enheten")
    assert (teacher.page().status, lesson.look().status) == (403, 403)
    assert device.open("/klass").follow("6B").status == 200


def test_a_substitute_who_forgets_is_shown_only_the_substitutes_link(teacher, new_visitor):
    lesson = teacher.lesson()
    link = link_on(lesson.look().follow("Blad till vikarien"))
    substitute = new_visitor(link).follow("Glöm på den här enheten")
    assert [each["href"] for each in substitute.page.select("[data-private-link]")] == [link]
    assert substitute.press("Ja, glöm på den här enheten").open(lesson.overview).status == 403


def test_forgetting_from_a_general_page_forgets_everything(teacher):
    overview = teacher.device.open("/lektion").press("Starta en lektion").response.url
    device = teacher.device.open("/lektion").follow("Glöm på den här enheten")
    assert len(device.page.select("[data-private-link]")) == 2
    device.press("Ja, glöm på den här enheten")
    assert (teacher.page().status, device.open(overview).status) == (403, 403)
