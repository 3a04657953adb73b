"""An upgrade: the built-in sets are loaded again, from a folder that has changed."""

import lzma
from contextlib import closing

import pytest
import tomli_w
from sqlmodel import select

from app.db import Database, migrate
from app.db.tables.library import Revision, Scenario, ScenarioSet
from app.library.builtin import load_built_ins
from app.library.revisions import current_revisions, read_revisions, save_revision, text_of
from app.library.set_file import read_set_file
from app.library.sets import all_sets
from app.library.translations import REMOVED, Translation, save_translations, translations_in_set
from app.paths import SCENARIOS
from tests.db.record_release import RELEASED
from tests.editor.pages import (
    listed,
    offered,
    open_entry,
    open_scenario,
    open_set,
    retire,
    versions,
)


@pytest.fixture
def ship(database, clock, tmp_path):
    """Starts a release whose set "Provet" has these texts, by title."""
    folder = tmp_path / "release"
    folder.mkdir()

    def start(slug="provet", name="Provet", each=None, **texts):
        shared = {"required": ["verbal", "physical"]} | (each or {})
        scenarios = [
            {"id": title.lower(), "title": title, "text": text} | shared
            for title, text in texts.items()
        ]
        file = {"slug": slug, "name": name, "scenarios": scenarios}
        (folder / f"{slug}.toml").write_text(tomli_w.dumps(file), encoding="utf-8")
        load_built_ins(database, clock(), folder)

    start(Bussen="Första texten.", Kön="Första texten.")
    return start


def test_an_upgrade_adds_and_updates_scenarios(admin, ship):
    ship(Bussen="Rättad text.", Kön="Första texten.", Chatten="Ny text.")
    assert listed(open_set(admin)) == ["Bussen", "Kön", "Chatten"]
    assert open_scenario(admin, "Bussen").scenario == "Rättad text."
    assert (len(versions(admin, "Bussen")), len(versions(admin, "Kön"))) == (2, 1)


def test_an_upgrade_adds_a_new_set(visitor, ship):
    ship("nytt", "Nytt", Bussen="Text.")
    assert "Nytt" in offered(visitor)


def test_an_upgrade_never_overwrites_an_edit(admin, ship):
    open_scenario(admin, "Bussen").fill("Distraktion", "Min egen idé.").press("Spara")
    for text in ("Rättad text.", "Rättad igen."):
        ship(Bussen=text, Kön=text)
    assert open_scenario(admin, "Bussen").scenario == "Första texten."
    assert "Min egen idé." in admin.text
    assert open_scenario(admin, "Kön").scenario == "Rättad igen."


def test_a_scenario_that_was_saved_untouched_is_still_updated(admin, ship):
    open_scenario(admin, "Bussen").press("Spara")
    ship(Bussen="Rättad text.")
    assert admin.reload().scenario == "Rättad text."


def test_an_older_text_that_an_admin_brought_back_stays(admin, ship):
    ship(Bussen="Rättad text.")
    open_scenario(admin, "Bussen").follow("Versioner").press("Ta tillbaka version 1")
    ship(Bussen="Rättad text.")
    assert admin.reload().scenario == "Första texten."


def test_an_upgrade_does_not_bring_back_what_was_removed_or_moved(admin, ship):
    open_scenario(admin, "Bussen").press("Ta bort")
    open_scenario(admin, "Kön").fill("Kopiera eller flytta till", "Skolan").press("Flytta")
    ship(Bussen="Rättad text.", Kön="Rättad text.")
    assert listed(open_set(admin)) == []
    assert listed(admin.fill("Visa", "Borttagna (1)").press("Sök")) == ["Bussen"]


def test_a_scenario_that_was_only_moved_is_updated_where_it_is(admin, ship):
    ship("annat", "Annat", Chatten="Text.")
    open_scenario(admin, "Kön").fill("Kopiera eller flytta till", "Annat").press("Flytta")
    for version in (1, 2, 2):
        ship(each={"translations": {"en": {"text": f"English {version}"}}}, Kön=f"Text {version}.")
        assert open_scenario(admin, "Kön", "Annat").scenario == f"Text {version}."
    assert f"English {version}" in admin.open(f"{admin.response.url.path}/oversattning/en").text
    assert len(versions(admin, "Kön", "Annat")) == 3


def test_a_scenario_that_was_moved_away_and_back_is_updated_again(admin, ship):
    ship("annat", "Annat", Chatten="Text.")
    for source, target in (("Provet", "Annat"), ("Annat", "Provet")):
        open_scenario(admin, "Bussen", source).fill("Kopiera eller flytta till", target)
        admin.press("Flytta")
    ship(Bussen="Rättad text.", Kön="Första texten.")
    assert listed(open_set(admin)) == ["Bussen", "Kön"]
    assert admin.follow("Bussen").scenario == "Rättad text."


@pytest.mark.parametrize("button", ["Arkivera setet", "Avpublicera"])
def test_an_upgrade_leaves_a_renamed_and_withdrawn_set_so(admin, visitor, ship, button):
    open_set(admin).follow("Namn och uppgifter").fill("Namn", "Vårt").press("Spara", button)
    ship(Bussen="Rättad text.", Chatten="Ny text.")
    assert not {"Vårt", "Provet"} & set(offered(visitor))
    assert "Provet" not in admin.open("/admin/set").text


def test_a_new_built_in_set_is_not_poured_into_an_admins_set_of_that_name(admin, visitor, ship):
    admin.open("/admin/set").follow("Nytt set").fill("Namn", "Sport").press("Skapa setet")
    for _start in range(2):
        ship("sport", "Sport", Bussen="Text.")
    assert listed(admin.reload()) == []
    assert offered(visitor).count("Sport") == 1


def test_an_upgrade_leaves_types_characters_and_contacts_as_an_admin_left_them(admin, ship):
    open_entry(admin, "Fysiskt").fill("Namn", "Kroppsligt").press("Spara")
    for name in ("Verbalt", "Stoppis", "Bris"):
        retire(admin, name)
    before = admin.open("/admin/delar").text
    ship(Bussen="Rättad text.")
    assert admin.reload().text == before


def test_what_is_no_longer_shipped_is_removed_unless_an_admin_has_edited_it(admin, ship):
    open_scenario(admin, "Kön").fill("Distraktion", "Min egen idé.").press("Spara")
    ship(Chatten="Ny text.")
    assert listed(open_set(admin)) == ["Kön", "Chatten"]


def test_what_an_admin_restores_after_that_stays(admin, database, ship):
    ship(Kön="Första texten.")
    with database.write() as session:
        session.exec(select(Scenario).filter_by(key="bussen", removed=True)).one().removed = False
    ship(Kön="Första texten.")
    assert listed(open_set(admin)) == ["Bussen", "Kön"]


def test_an_edited_scenario_becomes_sensitive_once_wherever_it_is(admin, database, clock, ship):
    def current():
        with database.read() as session:
            query = select(Scenario, Revision).where(Scenario.revision_id == Revision.id)
            rows = session.exec(query.where(Revision.text == "Första texten.", ~Scenario.removed))
            return {revision.title: (scenario, text_of(revision)) for scenario, revision in rows}

    ship("annat", "Annat", Chatten="Text.")
    open_scenario(admin, "Bussen").fill("Distraktion", "Min egen idé.").press("Spara")
    open_scenario(admin, "Kön").fill("Kopiera eller flytta till", "Annat").press("Flytta")
    open_scenario(admin, "Kön", "Annat").fill("Distraktion", "Min egen idé.").press("Spara")
    release = {"each": {"topics": ["hot", "grooming"]}, "Bussen": "Rättad.", "Kön": "Rättad."}
    ship(**release)
    assert [text.topics for _scenario, text in current().values()] == [("grooming",)] * 2
    scenario, text = current()["Bussen"]
    assert text.distract == "Min egen idé."

    with database.write() as session:
        save_revision(session, scenario, text.changed(topics=()), "admin", clock())
    ship(**release)
    assert current()["Bussen"][1].topics == ()


def test_a_site_from_the_first_release_gets_todays_sets_in_order(tmp_path, clock):
    file = tmp_path / "released.sqlite3"
    file.write_bytes(lzma.decompress((RELEASED / "1.0.0.sqlite3.xz").read_bytes()))
    shipped = sorted(map(read_set_file, SCENARIOS.glob("*.toml")), key=lambda each: each.order)
    with closing(Database(f"sqlite:///{file}")) as database:
        migrate(database)
        with database.read() as session:
            before = {row.id: text_of(row) for row in session.exec(select(Revision))}
        load_built_ins(database, clock())
        assert read_revisions(database, before) == before  # what matches and lessons hold on to
        with database.read() as session:
            sets = [each for each in all_sets(session) if each.built_in]
            assert [each.slug for each in sets] == [each.slug for each in shipped]
            for stored, ours in zip(sets, shipped, strict=True):
                rows = current_revisions(session, stored.id)
                edited = {scenario.key for scenario, revision in rows if revision.author}
                kept = {s.key: text_of(r) for s, r in rows if not (s.removed or s.key in edited)}
                assert kept == {e.id: e.content for e in ours.scenarios if e.id not in edited}


def test_shipped_translations_upgrade_unless_an_admin_has_changed_them(database, clock, ship):
    def release(version, **texts):
        ship(each={"translations": {"en": {"text": f"English {version}"}}}, **texts)
        with database.read() as session:
            set_id = session.exec(select(ScenarioSet.id).filter_by(slug="provet")).one()
            stored = translations_in_set(session, set_id)
            return {
                revision.title: (row, text_of(revision), stored[row.id].get("en"))
                for row, revision in current_revisions(session, set_id)
            }

    titles = ("Orörd", "Ändrad", "Borttagen", "Omskriven")
    first = release(1, **dict.fromkeys(titles, "Text."))
    with database.write() as session:
        row, text, _translation = first["Ändrad"]
        own = Translation.of(text, {"text": "Ours"})
        changes = {(row.id, "en"): own, (first["Borttagen"][0].id, "en"): REMOVED}
        save_translations(session, changes, "admin", clock())
        row, text, _translation = first["Omskriven"]
        save_revision(session, session.merge(row), text.changed(text="Vår."), "admin", clock())
    second = release(2, **dict.fromkeys(titles, "Rättad text."))
    found = [second[title][1:] for title in titles]
    assert [each and (each.texts["text"], each.fits(text)) for text, each in found] == [
        ("English 2", True),
        ("Ours", False),
        None,
        ("English 2", False),
    ]
