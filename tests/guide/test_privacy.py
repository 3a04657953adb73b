"""The privacy page stays true: whoever stores something new is sent to it from here."""

import re
from pathlib import Path

import pytest

import app
from app.db.tables import Base
from app.paths import STATIC
from app.settings import LANGUAGES

# The row on the page that covers a table. The library's lists hold nothing about anyone.
ROWS = {
    "Matcher": "game move",
    "Lektioner": "lesson lesson_table lesson_match encounter",
    "Klasser": "school_class own_scenario_version",
    "Egna planer utan klass": "plan",
    "Skickade formulär": "submission",
    "Statistik": "use_count revision_tally flag_count support_flag",
    "Meddelanden till supporten": "support_message",
    "Administratörer": "admin_account admin_login admin_device admin_link revision"
    " earlier_translation plan_revision",
    "Uppladdade bilder": "picture pending_picture",
    "Importerade filer": "upload",
    "Skydd mot missbruk": "throttle",
}
IMPERSONAL = (
    "scenario_set scenario scenario_translation term_translation violence_type game_character "
    "help_contact branding heartbeat "
    "site_operator site_event trial_link topic place"
)


def sources(paths):
    return [path.read_text("utf-8") for path in paths]


def cookies_in_the_source():
    """A cookie's name stands in a constant that ends in COOKIE, or in the call that sets it."""
    python = "\n".join(sources(Path(app.__file__).parent.rglob("*.py")))
    named = re.findall(r'''(?:COOKIE = |set_cookie\(\s*(?:\w+,\s*)?)"(\w+)"''', python)
    lists = [f"{game}_{kind}" for game in ("match", "ishav") for kind in ("earlier", "dismissed")]
    return {*named, *lists}


def storage_keys_in(script):
    """A key is a string in the call, or a constant. One that ends in ${...} is one per language."""
    assert not re.search(r"indexedDB|caches\.|document\.cookie|serviceWorker|Storage\[", script)
    for key in re.findall(r"\.setItem\(\s*(.+?),", script):
        if key.isidentifier():
            [key] = re.findall(rf"const {key} = (.+);", script)
        name, per_language = re.fullmatch(r"""["`]([\w-]+)(\$\{.+\})?["`]""", key).groups()
        yield from (name + code for code in LANGUAGES) if per_language else [name]


def test_every_table_is_accounted_for(visitor):
    assert set(" ".join([*ROWS.values(), IMPERSONAL]).split()) == set(Base.metadata.tables)
    assert set(ROWS) <= {row.text for row in visitor.follow("Integritet").page.select("dt")}


def test_the_page_lists_exactly_the_cookies_and_storage_keys_in_the_source(visitor):
    keys = {key for script in sources(STATIC.glob("js/**/*.js")) for key in storage_keys_in(script)}
    listed = ", ".join(code.text for code in visitor.follow("Integritet").page.select("dt code"))
    assert set(listed.split(", ")) == cookies_in_the_source() | keys


def test_the_page_prints_on_one_sheet_with_its_date(tablet):
    tablet.goto("/integritet")
    assert len(re.findall(rb"/Type\s*/Page\b", tablet.pdf(prefer_css_page_size=True))) == 1
    tablet.emulate_media(media="print")
    assert "2026-09-01" in tablet.locator("main").inner_text()


def test_matches_are_kept_for_a_year_by_default(visitor):
    assert "Tas bort 365 dagar efter det senaste draget." in visitor.follow("Integritet").text
    assert "har inte angett sitt namn" in visitor.text


class TestWithAnOperatorsSettings:
    @pytest.fixture
    def settings(self, settings):
        return settings.model_copy(update={"retention_days": 30, "operator": "Skolan <it@a.se>"})

    def test_the_page_names_the_operator_and_the_time_in_force(self, visitor):
        assert "Tas bort 30 dagar efter det senaste draget." in visitor.follow("Integritet").text
        assert "med sina lektioner 180 dagar efter" in visitor.text
        assert "drivs av Skolan <it@a.se>." in visitor.text
