"""Drift: the state of the site."""

from importlib.metadata import version

import pytest

from app.clock import system_clock
from app.db.space import Space
from app.server import checks
from tests.helpers.command import command
from tests.helpers.days import let_days_pass
from tests.helpers.visitor import words

PAGE = "/admin/drift"


def findings(admin):
    return [words(heading) for heading in admin.open(PAGE).page.select(".notice h3")]


def urgent(admin):
    return [words(notice) for notice in admin.open("/admin/set").page.select(".urgent")]


def test_a_new_site_is_told_what_it_lacks(admin):
    assert {"Ingen säkerhetskopia är noterad", "Webbplatsen använder inte HTTPS"} < set(
        findings(admin)
    )
    assert f"Version {version('beastander')}" in admin.text
    assert "Matcher sparas i 365 dagar" in admin.text
    assert urgent(admin) == []


def test_a_backup_is_shown_and_grows_old(new_admin, settings, clock, tmp_path):
    command(settings, "backup", tmp_path / "backup.sqlite3")
    clock.now = system_clock()
    admin = new_admin()
    assert not any("säkerhetskopia" in finding for finding in findings(admin))
    assert f"Senaste säkerhetskopia {clock.now.year}-" in admin.text
    clock.advance(days=15)
    assert "Den senaste säkerhetskopian är mer än två veckor gammal" in findings(new_admin())


def test_a_leap_of_the_clock_is_on_every_admin_page_until_it_has_lasted(app, new_admin, clock):
    let_days_pass(app, clock, 0)
    clock.advance(days=365)
    let_days_pass(app, clock, 0)
    assert urgent(new_admin()) == ["Serverns klocka har hoppat framåt"]
    assert "ställas före 2027-09-08" in new_admin().open(PAGE).text
    let_days_pass(app, clock, 7)
    assert urgent(new_admin()) == []


def test_a_proxy_that_is_not_trusted_is_named(admin, visitor, clock):
    visitor.http.get("/", headers={"Forwarded": "for=192.0.2.7"})
    assert urgent(admin) == ["En proxy är inte betrodd"]
    assert "via 127.0.0.1" in admin.open(PAGE).text
    clock.advance(hours=1)
    assert urgent(admin) == []


def test_the_room_that_is_left_is_the_lesser_of_the_limit_and_the_disk(admin, monkeypatch):
    monkeypatch.setattr(checks, "measure_space", lambda _: Space(50_000_000, 300_000_000))
    assert findings(admin)[0] == "Utrymmet börjar ta slut"
    assert "Utrymme kvar 100 MB 50 MB används." in admin.text


def test_who_is_responsible_reaches_the_privacy_page_and_the_consent(admin, new_admin, visitor):
    late = new_admin().open(PAGE).fill("Kontakt i frågor om personuppgifter", "dso@example.org")
    admin.open(PAGE).fill("Ansvarig organisation", "Skolan <3").press("Spara")
    assert late.press("Spara").status == 409
    assert not any("ansvarar" in finding for finding in findings(late.press("Spara")))
    assert all(
        text in visitor.open("/integritet").text for text in ("Skolan <3", "dso@example.org")
    )
    assert "samtycker till att Skolan <3 sparar" in visitor.open("/support").text


class TestASoundSite:
    @pytest.fixture
    def settings(self, settings):
        return settings.model_copy(update={"operator": "Skolan", "base_url": "http://spel.example"})

    def test_only_what_is_wrong_is_listed(self, admin, settings, tmp_path):
        command(settings, "backup", tmp_path / "backup.sqlite3")
        assert findings(admin) == ["Webbplatsen använder inte HTTPS"]
