from playwright.sync_api import expect

from app.accounts.admins import first_admin_link
from tests.helpers.admin import EMAIL, PASSWORD
from tests.helpers.browser import PHONE, assert_accessible, overflow, tap


def test_the_first_admin_invites_a_colleague_from_a_phone_across_an_expired_login(
    new_tablet, address, database, clock
):
    phone = new_tablet(address, PHONE)

    def check_and_tap(label):
        assert_accessible(phone)
        assert overflow(phone)[0] == 0
        tap(phone, label)

    def enter_credentials():
        phone.get_by_label("E-postadress").fill(EMAIL)
        phone.get_by_label("Lösenord").fill(PASSWORD)

    phone.goto(first_admin_link(database, clock()))
    enter_credentials()
    check_and_tap("Spara och logga in")
    phone.get_by_role("link", name="Administratörer").tap()
    phone.get_by_label("E-postadress").fill("kollega@example.org")
    clock.advance(days=1)
    check_and_tap("Skapa inbjudan")
    expect(phone.get_by_role("heading", name="Logga in")).to_be_visible()
    enter_credentials()
    check_and_tap("Logga in")
    check_and_tap("Skicka igen")
    expect(phone.get_by_text("skicka den till kollega@example.org")).to_be_visible()


def test_an_htmx_write_after_the_login_has_ended_leaves_the_typed_text(admin_tablet, clock):
    admin_tablet.goto("/admin/administratorer")
    admin_tablet.get_by_label("E-postadress").fill("kollega@example.org")
    clock.advance(days=1)
    admin_tablet.evaluate("htmx.ajax('POST', location.pathname, { source: '#email' })")
    expect(admin_tablet.get_by_role("link", name="Logga in i en ny flik")).to_be_visible()
    expect(admin_tablet.get_by_label("E-postadress")).to_have_value("kollega@example.org")
    assert_accessible(admin_tablet)
