"""Trying a draft set."""

import pytest
from sqlmodel import select

from app.db.tables.matches import RevisionTally
from app.db.tables.site import UseCount
from tests.editor.pages import offered, open_set
from tests.helpers.lesson import play_scenario
from tests.helpers.library import add_set, scenario


@pytest.fixture
def trial(admin, database):
    """The admin, on the trial page of a draft."""
    add_set(database, [scenario()])
    return open_set(admin).press("Avpublicera").follow("Provspela")


def link_on(trial):
    link = trial.page.code.text
    return link[link.index("/provspel/") :]


def counted(database):
    with database.read() as session:
        return [*session.exec(select(UseCount)), *session.exec(select(RevisionTally))]


def test_an_admin_plays_a_draft_that_nobody_else_is_offered(trial, visitor, database):
    page = trial.response.url
    match = trial.press("Starta match").response.url
    assert play_scenario(trial) == scenario().text
    assert trial.open(f"{match}/igen").response.url == page
    assert "Provet" not in offered(visitor)
    assert counted(database) == []


def test_a_link_lets_others_play_until_it_is_withdrawn(trial, new_visitor, database):
    link = link_on(trial.press("Skapa en länk"))
    colleague, late = new_visitor(link), new_visitor(link)
    match = colleague.press("Starta match").response.url
    assert play_scenario(colleague) == scenario().text
    assert counted(database) == []

    assert link_on(trial.press("Dra tillbaka länken", "Skapa en länk")) != link
    gone = "Länken gäller inte längre"
    assert late.press("Starta match").heading == colleague.open(f"{match}/igen").heading == gone


def test_two_admins_who_both_make_a_link_get_the_same(trial, new_admin):
    other = new_admin().open(trial.response.url)
    assert link_on(trial.press("Skapa en länk")) == link_on(other.press("Skapa en länk"))


def test_archiving_a_set_withdraws_its_link_for_good(trial, visitor):
    link = link_on(trial.press("Skapa en länk"))
    open_set(trial).press("Arkivera setet")
    assert visitor.open(link).status == 404
    trial.press("Återställ setet")
    assert visitor.open(link).status == 404


@pytest.mark.database("sqlite", "postgresql")
def test_sensitive_scenarios_are_left_out_until_asked_for(admin, database):
    add_set(database, [scenario(topics=("känsligt",))])
    assert open_set(admin).follow("Provspela").press("Starta match").status == 422
    assert admin.tick("Ta med känsliga ämnen").press("Starta match").scores == [0, 0]
