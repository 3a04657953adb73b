"""An upgrade: the built-in sets are loaded again, from a folder that has changed."""

import pytest
import tomli_w

from app.library.builtin import load_built_ins
from tests.editor.pages import (
    listed,
    offered,
    open_part,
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

    def start(slug="provet", name="Provet", **texts):
        scenarios = [
            {"id": title.lower(), "title": title, "text": text, "required": ["verbal", "physical"]}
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


def test_a_scenario_that_was_moved_away_and_back_is_updated_again(admin, ship):
    for source, target in (("Provet", "Skolan"), ("Skolan", "Provet")):
        open_scenario(admin, "Bussen", source).fill("Kopiera eller flytta till", target)
        admin.press("Flytta")
    ship(Bussen="Rättad text.")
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
    open_part(admin, "Fysiskt").fill("Namn", "Kroppsligt").press("Spara")
    for name in ("Verbalt", "Stoppis", "Bris"):
        retire(admin, name)
    before = admin.open("/admin/delar").text
    ship(Bussen="Rättad text.")
    assert admin.reload().text == before
