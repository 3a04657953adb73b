import lzma
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlmodel import select

from app.db.tables.library import Scenario, ScenarioSet
from app.server.startup import open_database
from app.settings import Settings
from tests.editor.pages import listed, marked, open_scenario, open_set
from tests.helpers.library import add_set, scenario
from tests.helpers.visitor import words

ONE_WAITS = "1 nytt eller ändrat scenario är inte granskat"
RELEASED = Path(__file__).parents[1] / "db/released/1.0.0.sqlite3.xz"


def review(admin, name="Provet"):
    return open_set(admin, name).follow("Granska")


def waiting(admin):
    return [words(heading) for heading in admin.page.select(".review h2")]


def edit(admin, text):
    open_scenario(admin).fill("Scenario", text).press("Spara")


@pytest.fixture
def reviewed(admin, provet):
    review(admin).fill("Granskat av", "kuratorn").press("Alla på sidan är granskade")


def test_a_review_has_a_date_and_what_changes_after_it_is_not_reviewed(
    reviewed, admin, visitor, clock
):
    dated = f"Granskat av kuratorn. Senast granskat {clock().date()}."
    assert dated in visitor.open("/").text
    assert "inte granska" not in visitor.text
    edit(admin, "Någon sparkar en elev vid skåp nummer 1.")
    assert f"{dated} {ONE_WAITS}" in visitor.open("/").text
    assert listed(open_set(admin).fill("Visa", "Inte granskade (1)").press("Sök")) == ["Knuffen 1"]

    assert waiting(review(admin)) == ["Knuffen 1"]
    assert (marked(admin, "del"), marked(admin, "ins")) == (["knuffar"], ["sparkar"])
    admin.fill("Granskat av", "rektorn").tick("Granskat : Knuffen 1").press("Spara de ikryssade")
    assert "Granskat av kuratorn, rektorn." in visitor.open("/").text
    assert "inte granska" not in visitor.text


def test_a_text_that_changed_while_the_reviewer_read_is_not_approved(admin, new_admin, provet):
    review(admin).fill("Granskat av", "kuratorn")
    edit(new_admin(), "Något helt annat.")
    assert waiting(admin.press("Alla på sidan är granskade")) == ["Knuffen 1"]
    assert "ändrades medan du läste" in admin.text


def test_the_name_in_the_details_reviews_what_was_there_once_and_then_only_corrects(
    admin, new_admin, provet
):
    def name(reviewer):
        return open_set(admin).follow("Namn och uppgifter").fill("Granskat av", reviewer)

    name("kuratron")
    edit(new_admin(), "Något helt annat.")
    assert ONE_WAITS in admin.press("Spara").text
    assert ONE_WAITS in name("kuratorn").press("Spara").text
    assert "Senast granskat" not in name("").press("Spara").text
    assert len(waiting(review(admin))) == 3


@pytest.mark.database("sqlite", "postgresql")
def test_a_copy_of_the_set_waits_for_the_same_review(reviewed, admin):
    edit(admin, "Något helt annat.")
    assert ONE_WAITS in open_set(admin).press("Kopiera setet").text
    assert waiting(admin.follow("Granska")) == ["Knuffen 1"]


def test_the_reviewed_version_is_reviewed_when_it_is_brought_back(reviewed, admin):
    edit(admin, "Något helt annat.")
    admin.follow("Versioner").press("Ta tillbaka version 1")
    assert waiting(review(admin)) == []


def test_a_review_does_not_follow_a_scenario_into_another_set(reviewed, admin, database):
    add_set(database, [scenario(9)], "Annat")
    review(admin, "Annat").fill("Granskat av", "rektorn").press("Alla på sidan är granskade")
    open_scenario(admin).fill("Kopiera eller flytta till", "Annat").press("Flytta")
    assert waiting(review(admin, "Annat")) == ["Knuffen 1"]


def test_a_review_needs_a_name_and_a_tick_and_keeps_the_other(admin, provet):
    assert (
        "Skriv vem" in review(admin).tick("Granskat : Knuffen 2").press("Spara de ikryssade").text
    )
    admin.fill("Granskat av", "kuratorn").press("Spara de ikryssade")
    assert waiting(admin) == ["Knuffen 1", "Knuffen 3"]
    assert "Kryssa i de scenarier" in admin.press("Spara de ikryssade").text


def test_a_review_from_the_first_release_has_no_date_and_covers_no_upgraded_text(tmp_path):
    settings = Settings(data_dir=tmp_path, database_url="")
    file = settings.database.removeprefix("sqlite:///")
    Path(file).write_bytes(lzma.decompress(RELEASED.read_bytes()))
    with closing(sqlite3.connect(file)) as old, old:
        old.execute("UPDATE scenario_set SET reviewed_by = 'kuratorn'")
        then = {row[0] for row in old.execute("SELECT revision_id FROM scenario")}
    with closing(open_database(settings)) as database, database.read() as session:
        assert not any(session.exec(select(ScenarioSet.reviewed_at)))
        rows = session.exec(select(Scenario.revision_id, Scenario.reviewed_revision_id)).all()
    assert {current for current, reviewed in rows if current == reviewed} == then & dict(
        rows
    ).keys()
