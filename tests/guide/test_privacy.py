"""The privacy page stays true: whoever stores something new is sent to it from here."""

import re
from pathlib import Path

import pytest

import app
from app.db.tables.base import Table
from app.paths import STATIC

# The row on the page that covers a table. The library's lists hold nothing about anyone.
ROWS = {
    "Matcher": "game move",
    "Lektioner": "lesson lesson_table lesson_match",
    "Klasser": "school_class",
    "Skickade formulär": "submission",
    "Statistik per scenario": "revision_tally flag_count support_flag",
    "Meddelanden till supporten": "support_message",
    "Administratörer": "admin_account admin_login admin_device admin_link revision",
    "Importerade filer": "upload",
    "Skydd mot missbruk": "throttle",
}
IMPERSONAL = (
    "scenario_set scenario scenario_translation term_translation violence_type game_character "
    "help_contact picture branding heartbeat "
    "use_count site_operator site_event pending_picture trial_link topic place plan plan_revision"
)


def found_in(paths, pattern):
    return {name for path in paths for name in re.findall(pattern, path.read_text("utf-8"))}


def test_every_table_is_accounted_for(visitor):
    assert set(" ".join([*ROWS.values(), IMPERSONAL]).split()) == set(Table.metadata.tables)
    assert set(ROWS) <= {row.text for row in visitor.follow("Integritet").page.select("dt")}


def test_every_cookie_and_key_in_local_storage_is_named(visitor):
    cookies = found_in(Path(app.__file__).parent.rglob("*.py"), r'COOKIE = "(.+)"')
    keys = found_in(STATIC.glob("js/*.js"), r'Storage\.setItem\("(.+?)"')
    listed = ", ".join(code.text for code in visitor.follow("Integritet").page.select("dt code"))
    assert {"match", "ticks"} <= cookies | keys <= set(listed.split(", "))


def test_matches_are_kept_for_a_year_by_default(visitor):
    assert "Tas bort 365 dagar efter det senaste draget." in visitor.follow("Integritet").text
    assert "har inte angett sitt namn" in visitor.text


class TestWithAnOperatorsSettings:
    @pytest.fixture
    def settings(self, settings):
        return settings.model_copy(update={"retention_days": 30, "operator": "Skolan <it@a.se>"})

    def test_the_page_names_the_operator_and_the_time_in_force(self, visitor):
        assert "Tas bort 30 dagar efter det senaste draget." in visitor.follow("Integritet").text
        assert "drivs av Skolan <it@a.se>." in visitor.text
