import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.editor.conflicts import compare
from tests.editor.pages import marked, open_scenario, versions
from tests.helpers.visitor import words


@pytest.fixture
def twice_edited(provet, admin, new_admin, clock):
    open_scenario(admin).fill("Scenario", "Någon fäller en elev vid skåp nummer 1.").press("Spara")
    clock.advance(minutes=5)
    open_scenario(new_admin("kurator@example.org")).tick("Psykiskt").press("Spara")


def test_every_save_is_a_revision_with_who_and_when(admin, twice_edited):
    assert [words(row.select_one(".hint")) for row in versions(admin)[:2]] == [
        "kurator@example.org · 2026-09-01 08:05 UTC",
        "larare@example.org · 2026-09-01 08:00 UTC",
    ]


def test_any_two_revisions_are_compared_word_by_word(admin, twice_edited):
    versions(admin)
    assert (marked(admin, "del"), marked(admin, "ins")) == ([], [", Psykiskt"])
    admin.fill("Äldre version", "Version 1").fill("Nyare version", "Version 2").press("Jämför")
    assert (marked(admin, "del"), marked(admin, "ins")) == (["knuffar"], ["fäller"])


def test_a_revision_is_brought_back_as_a_new_one(admin, twice_edited):
    versions(admin)
    bringing_back = admin.request_for("Ta tillbaka version 1")
    for _click in range(2):
        admin.show(admin.http.send(bringing_back))
    assert "knuffar" in admin.scenario
    assert not admin.field("Psykiskt").has_attr("checked")
    assert len(versions(admin)) == 4


def test_another_scenarios_revision_cannot_be_brought_back(admin, provet):
    versions(admin)
    assert admin.http.post(admin.response.url, data={"revision_id": 1}).status_code == 404


@given(*[st.text("aå .\n”", max_size=30)] * 2)
def test_a_comparison_shows_both_texts_whole_and_leaves_only_shared_words_unmarked(old, new):
    sides = compare(old, new)
    assert ["".join(run.text for run in runs) for runs in sides] == [old, new]
    kept = ["".join(run.text for run in runs if not run.changed) for runs in sides]
    assert "".join(kept[0].split()) == "".join(kept[1].split())
