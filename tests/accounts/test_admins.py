from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlmodel import select

from app.accounts.admins import first_admin_link
from app.db.tables.accounts import Account
from tests.helpers.admin import EMAIL, PASSWORD, add_admin, is_logged_in, log_in

COLLEAGUE = "kollega@example.org"
NEW_PASSWORD = "tre blå älgar simmar"
LIST = "/admin/administratorer"


def invite(admin, email=COLLEAGUE):
    return admin.open(LIST).fill("E-postadress", email).press("Skapa inbjudan").page.code.text


def choose_password(visitor, password=NEW_PASSWORD):
    return visitor.fill("Lösenord", password).press("Spara och logga in")


def accounts(database):
    with database.read() as session:
        return {row.email: row.password_hash for row in session.exec(select(Account))}


def test_the_first_link_creates_one_admin_and_then_every_such_link_is_dead(
    visitor, database, clock
):
    first, second = (first_admin_link(database, clock()) for _ in range(2))
    choose_password(visitor.open(first).fill("E-postadress", EMAIL))
    assert is_logged_in(visitor)
    assert accounts(database)[EMAIL].startswith("$argon2id$")
    assert [visitor.open(link).status for link in (first, second)] == [404, 404]
    assert first_admin_link(database, clock()) is None


@pytest.mark.database("sqlite", "postgresql")
def test_a_link_used_twice_at_once_creates_one_admin(visitor, database, clock):
    link = first_admin_link(database, clock())

    def use(email):
        return visitor.http.post(link, data={"email": email, "password": NEW_PASSWORD})

    with ThreadPoolExecutor(2) as pool:
        assert sorted(r.status_code for r in pool.map(use, (EMAIL, COLLEAGUE))) == [200, 404]
    assert len(accounts(database)) == 1


def test_an_invitation_survives_a_look_and_a_weak_password_and_works_once(admin, new_visitor):
    link = invite(admin)
    new_visitor(link)
    colleague = new_visitor(link)
    assert "för lätt att gissa" in choose_password(colleague, "password1").text
    assert is_logged_in(choose_password(colleague))
    assert new_visitor(link).heading == "Länken gäller inte längre"
    assert is_logged_in(log_in(new_visitor("/admin"), COLLEAGUE, NEW_PASSWORD))


def test_an_invitation_cannot_be_turned_on_another_account(admin, visitor, database):
    before = accounts(database)[EMAIL]
    choose_password(visitor.open(invite(admin)).fill("E-postadress", EMAIL))
    assert accounts(database).keys() == {EMAIL, COLLEAGUE}
    assert accounts(database)[EMAIL] == before


def test_a_link_expires_even_while_its_page_is_open(admin, visitor, clock):
    visitor.open(invite(admin))
    clock.advance(hours=24)
    assert choose_password(visitor).heading == "Länken gäller inte längre"


def test_an_invitation_can_be_replaced_and_withdrawn(admin, visitor):
    old, new = invite(admin), invite(admin)
    assert [visitor.open(link).status for link in (old, new)] == [404, 200]
    admin.open(LIST).press("Dra tillbaka")
    assert visitor.open(new).status == 404


@pytest.mark.parametrize(
    ("email", "cause"), [(EMAIL, "är redan administratör"), ("kollega", "Skriv en e-postadress")]
)
def test_an_invitation_needs_a_new_address(admin, email, cause):
    assert cause in admin.open(LIST).fill("E-postadress", email).press("Skapa inbjudan").text
    assert admin.field("E-postadress")["value"] == email


def test_a_reset_ends_the_old_password_and_its_logins_once_it_is_used(admin, new_admin, visitor):
    colleague = new_admin(COLLEAGUE)
    link = admin.open(LIST).press("Återställ lösenord").page.code.text
    assert is_logged_in(colleague)
    assert is_logged_in(choose_password(visitor.open(link)))
    assert not is_logged_in(colleague)
    assert log_in(colleague, COLLEAGUE, PASSWORD).status == 401


def test_an_admin_gets_no_reset_link_for_themselves(admin, database):
    admin.show(admin.http.post(f"{LIST}/{add_admin(database)}/ny-lank"))
    assert admin.heading == "Byt lösenord"


def test_a_removed_admin_loses_their_login_and_every_link(admin, new_admin, visitor):
    colleague = new_admin(COLLEAGUE)
    links = [invite(colleague, "tredje@example.org")]
    links.append(admin.open(LIST).press("Återställ lösenord").page.code.text)
    admin.open(LIST).follow("Ta bort").press("Ja, ta bort")
    assert COLLEAGUE not in admin.text
    assert not is_logged_in(colleague)
    assert [visitor.open(link).status for link in links] == [404, 404]


def test_the_last_admin_cannot_be_removed(admin, database):
    assert "Ta bort" not in admin.open(LIST).text
    assert admin.http.post(f"{LIST}/{add_admin(database)}/ta-bort").status_code == 409
    assert is_logged_in(admin)


def test_a_new_link_survives_a_reload_and_is_shown_to_no_other_login(admin, new_admin, visitor):
    link = invite(admin)
    assert admin.response.request.method == "GET"
    assert admin.reload().page.code.text == link
    assert new_admin().open(admin.response.url).status == 410
    assert is_logged_in(choose_password(visitor.open(link)))
    assert admin.reload().heading == "Länken går inte att visa"


def test_a_mistyped_repetition_is_caught(admin, visitor):
    visitor.open(invite(admin)).fill("Skriv det en gång till", "tre blå älgar simar")
    assert "är inte lika" in choose_password(visitor).text
    assert is_logged_in(choose_password(visitor.fill("Skriv det en gång till", NEW_PASSWORD)))


def test_a_second_press_before_the_reply_gets_the_first_ones_reply(admin, visitor):
    def twice(device, button):
        for request in [device.request_for(button), device.request_for(button)]:
            device.show(device.http.send(request))
        return device

    twice(admin.open(LIST).fill("E-postadress", COLLEAGUE), "Skapa inbjudan")
    visitor.open(admin.page.code.text).fill("Lösenord", NEW_PASSWORD)
    assert twice(visitor, "Spara och logga in").heading == "Scenarioset"
    visitor.open("/admin/losenord").fill("Nuvarande lösenord", NEW_PASSWORD)
    assert "är bytt" in twice(visitor.fill("Nytt lösenord", PASSWORD), "Byt lösenord").text
    twice(admin.open("/admin/set/nytt").fill("Namn", "Bussen"), "Skapa setet")
    assert twice(admin, "Kopiera setet").heading == "Bussen (kopia)"
    assert admin.open("/admin/set").text.count("Bussen") == 2


class TestOnALaptop:
    @pytest.fixture
    def settings(self, settings):
        return settings.model_copy(update={"network_address": "192.0.2.7"})

    def test_an_invitation_made_on_localhost_holds_the_network_address(self, admin):
        admin.open("/admin/administratorer").fill("E-postadress", "ny@example.org")
        link = admin.press("Skapa inbjudan").page.code.text
        assert link.startswith(f"http://192.0.2.7:{admin.response.url.port}/admin/lank/")
        assert "bara på den här datorn" not in admin.text


def test_a_pending_password_link_is_shown_and_can_be_withdrawn(admin, visitor, database):
    add_admin(database, "kollega@example.org")
    link = admin.open("/admin/administratorer").press("Återställ lösenord").page.code.text
    assert "Lösenordslänk gäller till 2026-09-02 10:00" in admin.open("/admin/administratorer").text
    assert "Lösenordslänk" not in admin.press("Dra tillbaka").text
    assert visitor.open(link[link.index("/admin") :]).status == 404
