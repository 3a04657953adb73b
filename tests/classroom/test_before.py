from concurrent.futures import ThreadPoolExecutor

import ifaddr
import pytest

from app.classroom.lessons import joining
from app.classroom.lessons.codes import ALPHABET
from app.web.network import EVERY_NETWORK
from tests.classroom.teacher import dealt
from tests.helpers.lesson import Class, play_scenario
from tests.helpers.library import add_set, scenario
from tests.helpers.plans import write_own


def test_all_tables_get_the_scenarios_in_the_same_order_by_default(lesson):
    assert dealt(lesson.join(), 4) == dealt(lesson.join(), 4)


def test_or_each_in_an_order_of_its_own(form, new_visitor):
    lesson = Class(form.tick("Olika vid varje bord"), new_visitor)
    assert dealt(lesson.join(), 4) != dealt(lesson.join(), 4)


def test_the_facilitator_chooses_topics_and_variants_and_the_table_its_cards(database, new_visitor):
    add_set(database, [scenario(1), scenario(2, topics=("buss",))])
    lesson = Class(new_visitor("/lektion").tick("buss", "Svårare variant"), new_visitor)
    table = lesson.type_code().tick("Spela utan kort", "Lag Måne vann sten, sax, påse")
    table.press("Starta match", "Dra scenario")
    assert (table.scenario, "Använd " in table.text) == (scenario(1).text, True)
    assert "Lag Måne Er tur" in table.text
    assert "alla scenarier. Kalla på spelledaren." in table.press("Byt scenario").text


def test_own_scenarios_are_dealt_first_and_only_in_that_lesson(form, new_visitor):
    write_own(form, "Någon <gömmer> en sko.", "Materiellt")
    table = Class(form, new_visitor).join()
    assert play_scenario(table, "Lyckades", "Materiellt") == "Någon <gömmer> en sko."
    assert table.scores == [3, 0]
    assert "6 scenarier är med" in new_visitor().text


def test_a_faulty_form_names_its_faults_and_keeps_every_word(form):
    form.fill("Speltid i minuter (frivillig)", "snart").fill(
        "Lektionens namn (frivilligt)", "Måndag"
    )
    assert "antal minuter" in form.press("Starta en lektion").text
    assert form.field("Lektionens namn (frivilligt)")["value"] == "Måndag"


def test_a_code_has_no_look_alikes_and_forgives_case_spaces_and_hyphens(lesson):
    assert set(lesson.code) <= set(ALPHABET)
    assert set(ALPHABET).isdisjoint("0OQ1IL2Z5S6G8BU")
    typed = f" {lesson.code[:2]} {lesson.code[2:4]}-{lesson.code[4:]} ".lower()
    assert lesson.type_code(typed).heading == "Välkomna till lektionen!"


def test_a_code_expires_and_the_facilitator_makes_a_new_one(lesson, clock):
    waiting, poll = lesson.type_code(), f"{lesson.overview}/nytt"
    clock.advance(hours=25)
    assert "har den gått ut" in lesson.type_code().text
    assert "gått ut" in waiting.press("Starta match").text
    left_open = lesson.facilitator.open(poll).press("Skapa en ny kod")
    renewed = left_open.page.select_one("[data-lesson-code]")
    assert lesson.type_code(renewed["data-lesson-code"]).press("Starta match").scores == [0, 0]


def test_guessing_is_slowed_for_the_guesser_alone(lesson, visitor, clock):
    def guess(code):
        return visitor.http.post("/ga-med", data={"code": code}).status_code

    assert [guess("AAAAAA") for _ in range(12)] == [422] * 10 + [429] * 2
    assert guess(lesson.code) == 429
    assert lesson.join().scores == [0, 0]
    clock.advance(minutes=1)
    assert guess(lesson.code) == 200


def test_guessing_without_cookies_is_slowed_too_but_scanning_still_works(lesson, visitor):
    scanned = lesson.type_code().response.url
    statuses = []
    for _ in range(201):
        visitor.http.cookies.clear()
        statuses.append(visitor.http.post("/ga-med", data={"code": "A"}).status_code)
    assert statuses == [422] * 200 + [429]
    assert visitor.open(scanned).press("Starta match").scores == [0, 0]


@pytest.mark.database("sqlite", "postgresql")
def test_forty_tables_behind_one_address_all_get_in_though_they_mistype(lesson):
    def arrive(_number):
        table = lesson.type_code("FELFEL")
        table.fill("Koden från spelledaren", "FEL").press("Gå med")
        return (
            table.fill("Koden från spelledaren", lesson.code).press("Gå med", "Starta match").scores
        )

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(arrive, range(40))) == [[0, 0]] * 40
    numbers = [int(card["data-table"]) for card in lesson.look().page.select("[data-table]")]
    assert numbers == list(range(1, 41))


def test_a_full_lesson_says_so(lesson, monkeypatch):
    monkeypatch.setattr(joining, "MAX_TABLES", 1)
    lesson.join()
    assert "högst 1 bord" in lesson.type_code().text


def test_starting_twice_or_scanning_again_makes_no_second_table(lesson):
    table = lesson.type_code()
    scanned, start = table.response.url, table.request_for("Starta match")
    assert (
        table.http.send(start).url == table.http.send(start).url == table.open(scanned).response.url
    )
    assert len(lesson.look().page.select("[data-table]")) == 1


def test_nothing_on_the_projector_gives_control(lesson, new_visitor):
    key = lesson.look().page.select_one(".private-link")["href"].rpartition("/")[2]
    pause = lesson.facilitator.request_for("Pausa alla bord")
    pupil = new_visitor(lesson.projector)
    assert lesson.code in pupil.response.text
    assert key not in pupil.response.text + lesson.projector + lesson.overview
    for path in ("", "/bord/1", "/radera", "/nasta", "/samtal.xlsx"):
        assert pupil.open(lesson.overview + path).status == 403
    for path in ("/radera", "/ny-lank"):
        assert pupil.http.post(lesson.overview + path).status_code == 403
    assert pupil.http.post(pause.url, data={"order": "paused"}).status_code == 403
    assert pupil.http.get(f"{lesson.overview}/nytt").text == ""
    assert pupil.open(f"{lesson.projector}/samtal").status == 403


def test_the_private_link_moves_control_and_reopens_the_lesson_next_week(
    lesson, new_visitor, clock
):
    link = lesson.look().page.select_one(".private-link")["href"]
    clock.advance(days=7)
    phone = new_visitor(link)
    assert phone.press("Pausa alla bord").heading == "Alla bord har paus"
    assert "Dina lektioner Provet" in phone.press("Byt till en ny länk").open("/lektion").text
    assert (lesson.look().status, new_visitor(link).status) == (403, 404)


def test_the_qr_code_never_holds_an_address_that_tablets_cannot_reach(lesson):
    projector = lesson.facilitator.open(lesson.projector)
    assert not projector.page.select(".qr")
    assert "--host 0.0.0.0" in projector.text


@pytest.mark.parametrize("path", ["/ga-med/{}", "/projektor/{}", "/lektion/{}", "/spelledare/{}"])
def test_an_unknown_lesson_gets_a_friendly_page(visitor, path):
    for handle in ("x" * 22, "%00"):
        assert visitor.open(path.format(handle)).heading == "Vi hittar inte lektionen"


def test_a_private_link_is_not_redirected_since_word_would_lose_the_cookie(lesson, new_visitor):
    link = lesson.look().page.select_one("[data-private-link]")["href"]
    opened = new_visitor(link)
    assert (opened.heading, opened.response.history) == ("Väntar på borden", [])


def test_with_cookies_blocked_a_new_lesson_says_why_it_cannot_open(form):
    created = form.http.send(form.request_for("Starta en lektion"), follow_redirects=False)
    form.http.cookies.clear()
    assert "Tillåt kakor" in form.open(created.headers["Location"]).text


class TestOnALaptopWithTwoNetworks:
    @pytest.fixture
    def settings(self, settings, monkeypatch):
        adapters = [
            ifaddr.Adapter(name, name, [ifaddr.IP(host, 24, name)])
            for name, host in (("wlan0", "192.0.2.1"), ("eth0", "192.0.2.77"))
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
        return settings.model_copy(update={"network_address": EVERY_NETWORK})

    def test_the_facilitator_picks_the_address_in_the_qr_code(self, lesson):
        assert "Autolås" in lesson.look().text  # plain HTTP cannot keep a screen awake
        assert "192.0.2.1:" in lesson.facilitator.open(lesson.projector).text
        lesson.look().tick("192.0.2.77").press("Använd i QR-koden")
        assert "192.0.2.77:" in lesson.facilitator.open(lesson.projector).text
