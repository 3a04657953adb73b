import pytest
from sqlmodel import select

from app.db.tables.library import Revision, ScenarioSet, ViolenceType
from app.imports.exporting import export
from app.imports.importing import SetChangedError
from app.imports.options import NEW_SET
from app.library.in_bulk import reserve_places, save_revisions
from app.library.revisions import current_revisions, save_revision
from app.library.scenario import FOLLOW_UPS
from app.library.sets import add_set as add_empty_set
from app.library.translations import Translation, save_translations, translations_in_set
from app.spreadsheets.layout import SheetOptions
from tests.helpers.library import add_set, scenario, translate
from tests.imports.pages import compared, stored
from tests.spreadsheets.files import CHOIR, SCENARIOS, SKATES, SLOPE, TABLE, xlsx

WITHOUT_IDS = [row[1:] for row in TABLE]
CORRECTED = SLOPE.replace("knät", "knäet").replace("äldre", "större")
OTHER = "Någon häller ut en annan elevs varma choklad i snön."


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


def exported(database, set_id, extension):
    with database.read() as session:
        [content] = export(session, session.get(ScenarioSet, set_id), extension)
    return content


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


TRANSLATED = [
    ["id", "titel", "scenario", "våldstyper", "scenario [en]", "Titel (en)", "scenario [ar]"],
    ["a", "Pulkan", SLOPE, "fysiskt", "On the slope.", "The sledge", "على المنحدر."],
    ["b", "", SKATES, "verbalt", "", "", ""],
]
SLOPE_IN = {"ar": {"text": "على المنحدر."}, "en": {"title": "The sledge", "text": "On the slope."}}


def winter(database):
    with database.read() as session:
        return session.exec(select(ScenarioSet.id).where(ScenarioSet.name == "Vintern")).one()


def shown_translations(database, name="Vintern"):
    """Those of the set's first scenario that children would see."""
    with database.read() as session:
        set_id = session.exec(select(ScenarioSet.id).where(ScenarioSet.name == name)).one()
        first = current_revisions(session, set_id)[0][0].id
        found = translations_in_set(session, set_id)[first]
    return {code: t.texts for code, t in found.items() if t.fits(stored(database, name)[0])}


@pytest.mark.parametrize("extension", ["csv", "xlsx", "toml"])
def test_translations_survive_export_and_import(bring_in, database, extension):
    bring_in(xlsx(TRANSLATED))
    content, file_name = exported(database, winter(database), extension), f"vintern.{extension}"
    assert bring_in(content, file_name) == {"Vintern": ["unchanged"] * 2}
    bring_in(content, file_name, name="Annan")
    assert shown_translations(database, "Annan") == SLOPE_IN


def test_a_toml_file_has_format_2_only_if_it_has_translations(bring_in, database):
    bring_in(xlsx([row[:4] for row in TRANSLATED]))
    assert exported(database, winter(database), "toml").startswith(b"format = 1\n")
    assert bring_in(xlsx(TRANSLATED)) == {"Vintern": ["changed", "unchanged"]}
    content = exported(database, winter(database), "toml").decode()
    assert content.startswith("format = 2\n")
    assert '[scenarios.translations.en]\ntitle = "The sledge"\n' in content


def test_a_file_without_translations_removes_none(bring_in, database):
    bring_in(xlsx(TRANSLATED))
    bring_in([row[:4] for row in TRANSLATED])
    bring_in([TRANSLATED[0], [*TRANSLATED[1][:3], "verbalt", "", "", ""]])
    assert shown_translations(database) == SLOPE_IN


def test_a_corrected_original_outdates_the_translations_that_were_not_corrected(bring_in, database):
    bring_in(xlsx(TRANSLATED))
    row = ["a", "Pulkan", CORRECTED, "fysiskt", "On the hill.", *TRANSLATED[1][5:]]
    opened, diffs = compared(database, xlsx([TRANSLATED[0], row]))
    assert "har bekräftat dem: Rad 2 (arabiska)." in "".join(opened.notes(diffs))
    bring_in(xlsx([TRANSLATED[0], row]))
    assert shown_translations(database) == {"en": {"title": "The sledge", "text": "On the hill."}}
    assert "[ar]" not in exported(database, winter(database), "csv").decode()


@pytest.mark.parametrize(
    ("header", "cell", "fault"),
    [
        ("scenario [sv]", "Hej.", "Setet är skrivet på"),
        ("scenario [so]", "a" * 1001, "1001 tecken"),
    ],
    ids=["the set's own language", "too long"],
)
def test_a_translation_may_have_a_fault(database, header, cell, fault):
    opened, diffs = compared(database, [["scenario", "våld", header], [SLOPE, "fysiskt", cell]])
    [found] = opened.faults(diffs)
    assert found.startswith(f"Rad 2, kolumn C ({header}): ")
    assert fault in found


@pytest.mark.parametrize("edited", ["text", "translation", "removed", "details"])
def test_what_is_edited_after_the_comparison_stops_the_import(bring_in, database, clock, edited):
    bring_in(xlsx([row[:4] for row in TRANSLATED]))
    opened, diffs = compared(database, xlsx([*TRANSLATED, ["c", "", OTHER, "materiellt"]]))
    set_id = winter(database)
    with database.write() as session:
        first = current_revisions(session, set_id)[0][0]
        if edited == "text":
            save_revision(session, first, scenario(), "kollega", clock())
        elif edited == "translation":
            theirs = Translation.of(scenario(), {"text": "Theirs."})
            save_translations(session, {(first.id, "en"): theirs}, "kollega", clock())
        elif edited == "removed":
            first.removed = True
        else:
            session.get(ScenarioSet, set_id).description = "Kollegans."
    with pytest.raises(SetChangedError), database.write() as session:
        opened.save(session, diffs, "larare@example.org", clock())
    assert len(stored(database)) == 2


def test_a_translators_file_needs_no_types_and_never_replaces_the_original(bring_in, database):
    bring_in(xlsx([row[:4] for row in TRANSLATED]))
    before = stored(database)
    only_title = [["scenario", "titel [en]"], [SLOPE, "The sledge"]]
    opened, diffs = compared(database, only_title)
    assert opened.faults(diffs) == [
        "Rad 2: Översättningen saknar scenariots text, ”scenario [en]”."
    ]
    bring_in([["scenario", "scenario [en]"], [SLOPE, "On the slope."]])
    bring_in(only_title)
    assert (stored(database), shown_translations(database)) == (before, {"en": SLOPE_IN["en"]})


@pytest.mark.parametrize("extension", ["csv", "xlsx", "toml"])
def test_the_place_and_translated_follow_ups_survive_export_and_import(
    bring_in, database, extension
):
    follow_ups = {field: f"Vad gör ni nu, {field}?" for field in FOLLOW_UPS.values()}
    set_id = add_set(database, [scenario(place="changing-room", **follow_ups)], "Vintern")
    translate(database, set_id, en={"text": "A push.", "afterwards_then": "And then?"})
    bring_in(exported(database, set_id, extension), f"fil.{extension}", name="Annan")
    assert stored(database, "Annan") == stored(database)
    assert shown_translations(database, "Annan")["en"]["afterwards_then"] == "And then?"


@pytest.mark.parametrize("stated", ["", "format = 1", "format = 2"])
def test_the_new_fields_are_read_whatever_format_a_file_states(bring_in, database, stated):
    text = f'{stated}\n[[scenarios]]\ntext = "{SLOPE}"\nrequired = ["physical"]\n'
    bring_in(f'{text}place = "park"\ndirect_then = "Och sedan?"'.encode(), "vintern.toml")
    assert [(s.place, s.direct_then) for s in stored(database)] == [("park", "Och sedan?")]


def test_a_place_is_known_by_key_or_name_and_an_unknown_one_is_said(bring_in, database):
    places = ["after-school", "MATSALEN", "korridor", "The bus", "gata", "Månen", ""]
    table = [["scenario", "våld", "plats"], *([f"Knuff {p}.", "fysiskt", p] for p in places)]
    opened, _diffs = compared(database, table)
    assert list(opened.parsed.notes()) == [
        "Platser som inte finns under ”Spelets delar” får den neutrala bilden: Månen."
    ]
    bring_in(table)
    keys = ["after-school", "canteen", "corridor", "bus", "street", "", ""]
    assert [each.place for each in stored(database)] == keys
