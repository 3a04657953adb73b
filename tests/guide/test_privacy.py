"""The privacy page stays true: whoever stores something new is sent to it from here."""

import re
from pathlib import Path

import pytest

import app
from app.db.tables import Base
from app.paths import STATIC
from app.settings import LANGUAGES
from tests.editor.test_pictures import brand
from tests.helpers.browser import tap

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
    assert not re.search(r"indexedDB|document\.cookie|Storage\[", script)
    yield from re.findall(r"""caches\.open\(["`]([\w-]+)""", script)
    for key in re.findall(r"\.setItem\(\s*(.+?),", script):
        if key.isidentifier():
            [key] = re.findall(rf"const {key} = (.+);", script)
        name, per_language = re.fullmatch(r"""["`]([\w-]+)(\$\{.+\})?["`]""", key).groups()
        yield from (name + code for code in LANGUAGES) if per_language else [name]


def test_every_table_is_accounted_for(visitor):
    assert set(" ".join([*ROWS.values(), IMPERSONAL]).split()) == set(Base.metadata.tables)
    assert set(ROWS) <= {row.text for row in visitor.follow("Integritet").page.select("dt")}


def listed(visitor, kind=""):
    names = visitor.open("/integritet").page.select(f"{kind} dt code")
    return {name for code in names for name in code.text.split(", ")}


def test_the_page_lists_exactly_the_cookies_and_storage_keys_in_the_source(visitor):
    keys = {key for script in sources(STATIC.glob("js/**/*.js")) for key in storage_keys_in(script)}
    assert listed(visitor) == cookies_in_the_source() | keys | {"htmx-current-path-for-history"}
    assert listed(visitor, "#cookies") == cookies_in_the_source()


def test_what_a_browser_really_stores_is_listed_under_its_kind(tablet, visitor):
    tablet.goto("/")
    for button in ("Starta match", "Dra scenario", "Lyckades"):
        tap(tablet, button)
    tablet.get_by_label("Fysiskt").tap()
    tablet.goto("/snabbrunda")
    tablet.evaluate("navigator.serviceWorker.ready.then(() => {})")
    stored = {
        "#cookies": [cookie["name"] for cookie in tablet.context.cookies()],
        "#session-storage": tablet.evaluate("Object.keys(sessionStorage)"),
        "#local-storage": tablet.evaluate("Object.keys(localStorage)"),
        "#cache-storage": [name.split()[0] for name in tablet.evaluate("caches.keys()")],
    }
    for kind, names in stored.items():
        assert names, kind
        assert set(names) <= listed(visitor, kind)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_page_prints_on_one_sheet_with_a_logo_and_the_longest_names(admin, tablet, language):
    brand(admin).open("/admin/drift").fill("Ansvarig organisation", "Barnnämnd " * 20)
    admin.fill("Kontakt i frågor om personuppgifter", "dataskydd " * 20).press("Spara")
    tablet.goto(f"/sprak/{language}?back=/integritet")
    assert len(re.findall(rb"/Type\s*/Page\b", tablet.pdf(prefer_css_page_size=True))) == 1
    tablet.emulate_media(media="print")
    printed = tablet.locator("body").inner_text()
    assert all(text in printed for text in ("2026-09-01", "Modiga <3", "Barnnämnd", "dataskydd"))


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
