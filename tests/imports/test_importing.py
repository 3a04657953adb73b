import pytest
from sqlmodel import select

from app.db.tables.library import Revision, ScenarioSet, ViolenceType
from app.imports.exporting import export
from app.imports.options import NEW_SET
from app.library.in_bulk import reserve_places, save_revisions
from app.library.revisions import current_revisions
from app.library.sets import add_set as add_empty_set
from app.spreadsheets.layout import SheetOptions
from tests.helpers.library import add_set, scenario
from tests.imports.pages import CORRECTED, OTHER, compared, exported, stored
from tests.spreadsheets.files import CHOIR, SCENARIOS, SKATES, SLOPE, TABLE, xlsx

WITHOUT_IDS = [row[1:] for row in TABLE]


def test_a_file_becomes_a_set_in_the_files_order(bring_in, database):
    assert bring_in(TABLE) == {"Vintern": ["added"] * 3}
    assert stored(database) == [content for _id, content in SCENARIOS]


@pytest.mark.parametrize("first", [TABLE, WITHOUT_IDS])
@pytest.mark.parametrize("second", [TABLE, WITHOUT_IDS])
def test_importing_again_makes_no_duplicates_with_or_without_ids(bring_in, first, second):
    bring_in(first)
    assert bring_in([second[0], *second[:0:-1]]) == {"Vintern": ["unchanged"] * 3}


def test_a_lightly_corrected_text_is_an_update_that_keeps_the_old_revision(
    bring_in, database, clock
):
    bring_in(TABLE)
    table = [["scenario", "våldstyper"], [OTHER, "materiellt"], [CORRECTED, "fysiskt"]]
    assert bring_in(table) == {"Vintern": ["added", "changed"]}
    assert [each.text for each in stored(database)] == [SKATES, CHOIR, CORRECTED, OTHER]
    with database.read() as session:
        kept = session.exec(select(Revision).where(Revision.text == SLOPE)).one()
        assert (kept.author, kept.saved_at) == ("larare@example.org", clock())


def test_an_admin_may_keep_a_similar_text_as_a_scenario_of_its_own(bring_in):
    bring_in(TABLE)
    table = [*TABLE[:3], ["", "", CORRECTED, "fysiskt"]]
    assert bring_in(table, sheets={0: SheetOptions(kept_apart={4})})["Vintern"][2] == "added"


def test_an_id_says_which_scenario_it_is_however_the_text_has_changed(bring_in):
    bring_in(TABLE)
    table = [TABLE[0], ["is", "", OTHER, "materiellt"], ["ny", "Kören", CHOIR + "!", "psykiskt"]]
    assert bring_in(table, yes_to_all=True) == {"Vintern": ["changed", "added"]}


def test_ids_that_are_row_numbers_may_shift(bring_in, database):
    bring_in(numbered(SLOPE, SKATES))
    assert bring_in(numbered(OTHER, SLOPE, SKATES)) == {"Vintern": ["added", *["unchanged"] * 2]}
    assert bring_in(numbered(OTHER, SLOPE, SKATES)) == {"Vintern": ["unchanged"] * 3}


def test_a_missing_column_keeps_what_is_stored_and_an_empty_cell_clears_it(bring_in, database):
    bring_in(TABLE)
    bring_in([["scenario", "våldstyper", "ämnen"], [SKATES, "psykiskt", ""]])
    assert stored(database)[0] == SCENARIOS[0][1].changed(
        required=("psychological",), accepted=(), topics=()
    )


def test_a_row_that_with_the_stored_scenario_leaves_no_wrong_answer_is_a_fault(bring_in, database):
    bring_in(TABLE)
    table = [["scenario", "våldstyper"], [SKATES, "fysiskt verbalt sexuellt materiellt"]]
    opened, diffs = compared(database, table)
    [fault] = opened.faults(diffs)
    assert fault.startswith("Rad 2: Alla våldstyper räknas som rätt.")


def test_an_old_file_does_not_bring_back_what_an_admin_removed(bring_in, database):
    set_id = add_set(database, [SCENARIOS[2][1]], "Vintern")
    with database.write() as session:
        current_revisions(session, set_id)[0][0].removed = True
    assert bring_in(TABLE) == {"Vintern": ["added", "added", "removed"]}


def test_sheets_are_merged_even_if_each_numbers_its_rows_from_one(bring_in):
    headers = ["id", "scenario", "våldstyper"]
    content = xlsx(
        {"Åk 4": [headers, [1, SLOPE, "fysiskt"]], "Åk 5": [headers, [1, CHOIR, "psykiskt"]]}
    )
    assert bring_in(content) == {"Vintern": ["added"] * 2}
    assert bring_in(content) == {"Vintern": ["unchanged"] * 2}
    assert bring_in(content, set_per_sheet=True) == {"Åk 4": ["added"], "Åk 5": ["added"]}
    assert bring_in(content, set_per_sheet=True) == {"Åk 4": ["unchanged"], "Åk 5": ["unchanged"]}


def test_a_scenario_on_two_merged_sheets_is_added_once(bring_in):
    assert bring_in(xlsx({"Alla": TABLE, "Urval": TABLE[:2]})) == {"Vintern": ["added"] * 3}


def test_a_file_that_only_shares_its_name_with_a_set_gets_a_set_of_its_own(bring_in):
    assert bring_in(TABLE, "skolan.csv") == {"Skolan (2)": ["added"] * 3}
    assert bring_in(TABLE, "skolan.csv") == {"Skolan (2)": ["unchanged"] * 3}


def test_a_file_saved_under_a_new_name_changes_its_set_only_if_the_admin_is_asked(bring_in):
    bring_in(TABLE)
    table = [*TABLE, ["", "", OTHER, "materiellt"]]
    assert list(bring_in(table, "vintern (1).csv", ask=True)) == ["Vintern"]
    assert list(bring_in([*table[:4], ["", "", "Ord.", "verbalt"]], "min.csv")) == ["Min"]
    assert list(bring_in(table, set_id=NEW_SET)) == ["Vintern (2)"]


def test_a_toml_file_brings_the_sets_details_and_updates_them(bring_in, database):
    text = 'slug = "is"\nname = "Isen"\nmin_age = 10\nmodel_written = true\n'
    text += f'[[scenarios]]\ntext = "{SLOPE}"\nrequired = ["physical"]'
    bring_in(text.encode(), "fil.toml")
    bring_in(text.replace("10", "11").encode(), "annan.toml")
    with database.read() as session:
        found = session.exec(select(ScenarioSet).where(ScenarioSet.slug == "is")).one()
        assert (found.name, found.min_age, found.model_written) == ("Isen", 11, True)


@pytest.mark.parametrize("extension", ["csv", "xlsx", "toml"])
def test_whatever_the_editor_stored_survives_export_and_import(bring_in, database, extension):
    odd = scenario(
        2,
        text="- Stick,\xa0säger hen. \n\n\t=SUMMA(A1)",
        required=("material", "physical"),
        topics=("rast; kö",),
    )
    set_id = add_set(database, [scenario(), scenario(), odd])
    with database.write() as session:
        session.get(ViolenceType, "material").retired = True
        session.get(ViolenceType, "verbal").name = {"sv": "Fysiskt"}
        [content] = export(session, session.get(ScenarioSet, set_id), extension)
    assert bring_in(content, f"provet.{extension}") == {"Provet": ["unchanged"] * 3}


def numbered(*texts):
    return [["id", "scenario", "våld"], *([n, t, "fysiskt"] for n, t in enumerate(texts, 1))]


def test_another_files_row_number_replaces_no_scenario(bring_in, database):
    bring_in(numbered(SLOPE, SKATES))
    assert bring_in(numbered(OTHER), name="Vintern") == {"Vintern": ["added"]}
    assert bring_in(numbered(CORRECTED), name="Vintern") == {"Vintern": ["changed"]}
    assert [each.text for each in stored(database)] == [CORRECTED, SKATES, OTHER]


def test_numbers_are_ids_when_most_of_them_still_have_their_texts(bring_in):
    bring_in(numbered(SLOPE, SKATES, CHOIR))
    assert bring_in(numbered(SLOPE, SKATES, OTHER), yes_to_all=True)["Vintern"][2] == "changed"


def test_one_text_under_two_ids_or_on_two_sheets_is_stored_once_with_the_cells_of_both(
    bring_in, database
):
    headers = ["id", "scenario", "våldstyper"]
    content = xlsx(
        {
            "A": [[*headers, "ämnen"], ["a", SLOPE, "fysiskt", "vinter"], ["b", SLOPE, "fysiskt"]],
            "B": [[*headers, "ämnen", "titel"], ["c", SLOPE, "fysiskt", "känsligt", "Pulkan"]],
        }
    )
    assert bring_in(content) == {"Vintern": ["added"]}
    assert bring_in(content) == {"Vintern": ["unchanged"]}
    assert [(s.title, s.topics) for s in stored(database)] == [("Pulkan", ("vinter", "känsligt"))]


def test_one_text_with_two_answers_is_a_fault_that_names_both_rows(database):
    headers = ["id", "scenario", "våldstyper"]
    sheets = {"A": [headers, ["a", SLOPE, "fysiskt"]], "B": [headers, ["b", SLOPE, "verbalt"]]}
    opened, diffs = compared(database, xlsx(sheets))
    assert opened.faults(diffs) == [
        "B – Rad 2, kolumn B (scenario): A – Rad 2 har samma scenario, men med andra uppgifter."
    ]


@pytest.mark.parametrize(
    ("name", "ask"),
    [
        ("kopian (1).csv", False),
        ("till Eva.csv", True),
        ("originalet (1).csv", True),
        ("originalet.csv", True),
    ],
)
def test_the_edited_export_of_a_copy_goes_to_the_copy(bring_in, database, clock, name, ask):
    texts = [content for _id, content in SCENARIOS]
    add_set(database, texts, "Originalet")
    with database.write() as session:
        copy = add_empty_set(session, "Kopian").id
        ids = reserve_places(session, copy, [(f"auto-{copy}-{n}", n) for n in range(3)])
        save_revisions(session, dict(zip(ids, texts, strict=True)), "", clock())
    content = exported(database, copy, "csv").replace(SLOPE.encode(), OTHER.encode())
    assert bring_in(content, name, ask, yes_to_all=True) == {
        "Kopian": ["unchanged", "unchanged", "changed"]
    }


def test_an_untouched_export_imports_after_its_only_wrong_answer_is_retired(bring_in, database):
    nearly_all = scenario(required=("physical", "verbal"), accepted=("psychological", "sexual"))
    set_id = add_set(database, [nearly_all])
    with database.write() as session:
        session.get(ViolenceType, "material").retired = True
    assert bring_in(exported(database, set_id, "csv"), "provet.csv") == {"Provet": ["unchanged"]}
