from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect
from sqlmodel import select

from app.db.tables.inbox import Message
from app.inbox.reading import PAGE_SIZE
from tests.helpers.browser import assert_accessible, tap


@pytest.fixture
def receive(database, clock):
    def add(*texts):
        details = {"name": "", "email": "", "consented_to": "Ja.", "received_at": clock()}
        with database.write() as session:
            session.add_all(Message(text=text, **details) for text in texts)

    return add


def shown(admin):
    return [text.text for text in admin.page.select(".message-text")]


def stored(database):
    with database.read() as session:
        return session.exec(select(Message.text)).all()


def test_a_message_is_marked_done_and_new_again(admin, receive):
    receive("Först", "Sedan")
    assert shown(admin.open("/admin/inkorg").press("Markera som klar")) == ["Först"]
    assert shown(admin.follow("Klara (1)")) == ["Sedan"]
    assert shown(admin.press("Markera som ny").follow("Nya (2)")) == ["Sedan", "Först"]


def test_a_message_is_erased_for_good_after_a_question(admin, receive, database):
    receive("Först", "Sedan")
    admin.open("/admin/inkorg").follow("Radera")
    assert "Säkerhetskopior" in admin.text
    assert len(stored(database)) == 2
    admin.press("Ja, radera")
    assert stored(database) == ["Först"]


def test_clearing_a_page_spares_what_came_meanwhile(admin, receive, database):
    receive("Skräp 1", "Skräp 2")
    admin.open("/admin/inkorg")
    receive("Viktigt")
    admin.press("Markera alla på sidan som klara").follow("Klara (2)")
    admin.follow("Radera alla klara").press("Ja, radera")
    assert stored(database) == ["Viktigt"]


def test_a_long_inbox_has_pages(admin, receive):
    texts = [str(number) for number in range(PAGE_SIZE + 1)]
    receive(*texts)
    assert shown(admin.open("/admin/inkorg")) + shown(admin.follow("Äldre")) == texts[::-1]
    assert shown(admin.open("/admin/inkorg?sida=99")) == ["0"]


def test_a_message_and_a_flag_reach_the_inbox_in_a_browser(admin_tablet):
    page = admin_tablet
    page.goto("/support")
    page.get_by_label("Meddelande").fill("Tack för spelet.")
    page.get_by_label("Jag är vuxen").check()
    assert_accessible(page)
    tap(page, "Skicka")
    page.get_by_role("link", name="Till startsidan").tap()
    tap(page, "Starta match")
    tap(page, "Dra scenario")
    page.get_by_text("Mer", exact=True).tap()
    page.get_by_role("link", name="Flagga scenariot").tap()
    page.get_by_label("Det är svårt att förstå").check()
    assert_accessible(page)
    tap(page, "Skicka flaggan")
    expect(page.get_by_role("link", name="Tillbaka till matchen")).to_be_visible()
    assert_accessible(page)
    page.goto("/admin/inkorg")
    expect(page.get_by_role("button", name="Markera som klar")).to_have_count(2)
    assert_accessible(page)


def test_erasing_all_that_is_done_spares_what_a_colleague_marked_meanwhile(
    admin, new_admin, receive, database
):
    receive("Kollegans", "Skräp")
    admin.open("/admin/inkorg").press("Markera som klar").follow("Klara (1)")
    assert "1 klart ärende" in admin.follow("Radera alla klara").text
    new_admin().open("/admin/inkorg").press("Markera som klar")
    admin.press("Ja, radera")
    assert stored(database) == ["Kollegans"]
    admin.http.post("/admin/inkorg/radera-klara")
    assert stored(database) == ["Kollegans"]


def test_an_erased_message_is_in_no_file_of_the_data_folder(admin, receive, settings):
    def files_with_it():
        files = (path for path in settings.data_dir.rglob("*") if path.is_file())
        return [path.name for path in files if b"Hemlighet" in path.read_bytes()]

    receive("Hemlighet")
    admin.open("/admin/inkorg").follow("Radera").press("Ja, radera")
    assert files_with_it() == []


class TestInAnotherTimeZone:
    @pytest.fixture
    def settings(self, settings):
        return settings.model_copy(update={"time_zone": ZoneInfo("Pacific/Honolulu")})

    def test_an_entry_is_dated_there(self, admin, receive):
        receive("Hej")
        assert admin.open("/admin/inkorg").page.time.text == "2026-08-31"
