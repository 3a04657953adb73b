import pytest

from app.spreadsheets.layout import ReadOptions, SheetOptions
from app.spreadsheets.type_names import TypeNames
from tests.scenarios.figures import shipped_labels
from tests.spreadsheets.files import (
    CHOIR,
    SCENARIOS,
    SKATES,
    SLOPE,
    TABLE,
    TYPES,
    answers,
    faults,
    reading,
    scenarios,
)

BOTH = [(SLOPE, ("physical", "verbal"))]


@pytest.mark.parametrize(
    "cell",
    [
        "Fysiskt våld, Verbalt våld",
        "fysisk; verbal",
        "FYSISKT/VERBALT",
        "verbalt\nfysiskt",
        "fysiskt och verbalt våld.",
        "Fysiskt- & verbalt vald",
        "fysiskt verbalt",
        "- fysiskt\n- verbalt",
        "Physical and verbal violence",
        "fysiskt, verbalt, och fysiskt,",
    ],
)
def test_types_may_be_written_and_joined_in_many_ways(cell):
    assert answers([["scenario", "våldstyper"], [SLOPE, cell]]) == BOTH


@pytest.mark.parametrize(
    ("yes", "no"),
    [
        ("x", ""),
        ("X", "-"),
        ("Ja", "nej"),
        ("1", "0"),
        ("1,00", "0.0"),
        ("SANT", "FALSKT"),
        ("✔️", ""),
    ],
)
def test_each_type_may_have_a_column_of_marks(yes, no):
    table = [
        ["Scenario", "Fysiskt våld", "psykisk", "VERBALT"],
        [SLOPE, yes, no, yes],
        ["", no, no],
    ]
    assert answers(table) == BOTH


def test_a_row_that_sums_the_marks_is_no_scenario():
    assert answers([["scenario", "fysiskt", "verbalt"], [SLOPE, 1, 1], ["Summa:", 1, 1]]) == BOTH


def test_a_mark_that_could_mean_anything_is_a_fault():
    assert faults([["scenario", "fysiskt", "verbalt"], [SLOPE, "x", "kanske"]]) == [
        "Rad 2, kolumn C (verbalt): Markera med x, eller lämna cellen tom. Nu står det ”kanske”."
    ]


@pytest.mark.parametrize("scenario_is_above", [True, False])
def test_headers_may_take_two_rows_with_types_under_required_and_accepted(scenario_is_above):
    upper, lower = ("Scenario", "") if scenario_is_above else ("", "Scenario")
    table = [
        [upper, "Våldstyper", "", "Godtas också", ""],
        [lower, "Fysiskt", "Verbalt", "Fysiskt", "Verbalt"],
        [SLOPE, "x", "", "", "x"],
    ]
    [(_id, found)] = scenarios(table)
    assert (found.required, found.accepted) == (("physical",), ("verbal",))


@pytest.mark.parametrize(
    "above", [["Scenario", "", "", "Våldstyper"], ["Scenarier", "Verbalt våld"]]
)
def test_a_title_or_group_names_that_look_like_headers_give_way_to_those_below(above):
    assert scenarios([above, *TABLE]) == SCENARIOS


def test_a_first_row_that_looks_a_little_like_headers_is_a_scenario():
    assert answers([["scenario", "våldstyper"], ["Text", "fysiskt"]]) == [("Text", ("physical",))]


def test_a_first_row_without_text_is_a_fault_and_no_second_row_of_headers():
    table = [TABLE[0], ["", "", "", "fysiskt", "verbalt", ""], TABLE[1]]
    assert faults(table) == ["Rad 2, kolumn C (scenario): Scenariot saknar text."]


def test_types_may_be_spread_over_numbered_columns():
    assert (
        answers([["Situation", "Våldstyp 1", "Våldstyp 2"], [SLOPE, "fysiskt", "verbalt"]]) == BOTH
    )


def test_a_header_may_explain_itself():
    headers = ["Scenario *\nSkriv kort", "Typ av våld (en eller flera)"]
    assert answers([headers, [SLOPE, "fysiskt, verbalt"]]) == BOTH


@pytest.mark.parametrize(("label", "title"), [("1", ""), ("Pulkan", "Pulkan")])
def test_a_short_scenario_column_beside_a_description_is_not_the_text(label, title):
    [(_id, found)] = scenarios([["Scenario", "Beskrivning", "Våld"], [label, SLOPE, "fysiskt"]])
    assert (found.title, found.text) == (title, SLOPE)


def test_other_columns_are_ignored_and_named_even_if_they_look_like_ours():
    table = [
        ["Nr", "scenario", "våldstyper", "Material", "Typ", "Text"],
        ["1", SLOPE, "fysiskt, verbalt", "Papper och penna", "Övning", SKATES],
    ]
    assert answers(table) == BOTH
    assert list(reading(table).notes()) == [
        "Kolumner som inte läses: A (Nr), D (Material), E (Typ), F (Text)."
    ]


def test_two_columns_with_the_same_header_are_not_guessed_between():
    assert faults([["scenario", "våldstyper", "Scenario"], [SLOPE, "fysiskt", SKATES]]) == [
        "Kolumn A (scenario) och C (Scenario) gäller samma sak. Behåll en av dem."
    ]


def test_a_table_pasted_below_another_is_read_with_it():
    assert scenarios([*TABLE[:2], [], TABLE[0], *TABLE[2:]]) == SCENARIOS


def test_an_admin_says_what_unknown_headers_mean():
    table = [["Vårens övningar"], ["Händelse", "Sort"], [SLOPE, "fysiskt, verbalt"]]
    assert len(faults(table)) == 2
    options = ReadOptions(sheets={0: SheetOptions(columns={1: "text", 2: "required"})})
    assert answers(table, options=options) == BOTH


def test_a_sheet_without_headers_keeps_its_first_row():
    options = ReadOptions(sheets={0: SheetOptions(columns={1: "text", 2: "required"})})
    assert len(answers([[SLOPE, "fysiskt"], [CHOIR, "psykiskt"]], options=options)) == 2


def test_types_that_an_admin_added_or_renamed_are_read():
    names = {**TYPES.names, "own": {"sv": "Hot och tvång"}, "verbal": {"sv": "Elaka ord"}}
    table = [["scenario", "våldstyper"], [SLOPE, "hot och tvång och elaka ord"]]
    assert answers(table, types=TypeNames(names)) == [(SLOPE, ("verbal", "own"))]


@pytest.mark.parametrize(
    ("headers", "cells"),
    [
        (
            ["Vilka typer av våld finns i scenariot? Kryssa i alla som passar."],
            ["Fysiskt våld (slag, sparkar och knuffar), Verbalt våld (ord)"],
        ),
        ([f"Vilka våldstyper? [{name}]" for name in ("Fysiskt", "Verbalt")], ["Ja", "Ja"]),
    ],
)
def test_a_forms_export_has_questions_as_headers_and_described_options(headers, cells):
    table = [["Tidstämpel", "Beskriv en situation", *headers], ["2026-09-01", SLOPE, *cells]]
    assert answers(table) == BOTH


def test_a_description_that_names_another_type_is_not_dropped():
    [fault] = faults([["scenario", "våldstyper"], [SLOPE, "fysiskt (kanske verbalt)"]])
    assert "är ingen våldstyp" in fault


def test_a_note_that_looks_like_a_language_makes_no_translation():
    table = [["Scenario (sv)", "Våld", "Titel (ev)"], [SLOPE, "fysiskt", "Pulkan"]]
    [(_id, found)] = scenarios(table)
    assert (found.text, found.title) == (SLOPE, "Pulkan")


def test_an_export_without_its_original_column_does_not_pass_a_translation_for_it():
    table = [["id", "våldstyper", "scenario [en]"], ["a", "fysiskt", "A push."]]
    assert faults(table) == ["Ingen kolumn har rubriken ”scenario”."]


@pytest.mark.parametrize(
    ("header", "yes", "no"),
    [("ämnen", "Känslig", ""), ("ämnen", "kansligt", ""), ("Känsligt?", "x", "nej")],
)
def test_sensitive_may_be_misspelt_or_have_a_column_of_marks(header, yes, no):
    table = [["scenario", "våld", header], [SLOPE, "fysiskt", yes], [CHOIR, "psykiskt", no]]
    topics = shipped_labels().sensitivity.topics
    assert [topics.keys(found.topics) for _id, found in scenarios(table)] == [{"känsligt"}, set()]
