from datetime import date
from pathlib import Path
from zipfile import ZIP_BZIP2

import pytest
from openpyxl import Workbook
from openpyxl.utils.datetime import MAC_EPOCH

from app.spreadsheets import archive
from app.spreadsheets.layout import ReadOptions, SheetOptions
from app.spreadsheets.sheet import UnreadableError
from app.spreadsheets.workbook import saved
from tests.spreadsheets.files import (
    CHOIR,
    SCENARIOS,
    SKATES,
    SLOPE,
    TABLE,
    answers,
    faults,
    reading,
    scenarios,
    swedish_excel,
    unzipped,
    xlsx,
    zipped,
)

SHEET = "xl/worksheets/sheet1.xml"
HEADERS = ["scenario", "våldstyper"]


def with_rows(rows):
    parts = unzipped(xlsx(TABLE))
    return zipped(parts | {SHEET: parts[SHEET].replace("</sheetData>", rows + "</sheetData>")})


def ods(rows):
    return zipped({"content.xml": f'<d><table:table table:name="Blad1">{rows}</table:table></d>'})


def ods_row(*cells, times=1, across=1):
    start = f'<table:table-cell table:number-columns-repeated="{across}">'
    inner = "".join(f"{start}<text:p>{cell}</text:p></table:table-cell>" for cell in cells)
    return f'<table:table-row table:number-rows-repeated="{times}">{inner}</table:table-row>'


@pytest.mark.parametrize("name", ["libreoffice.xlsx", "libreoffice.ods"])
def test_a_workbook_saved_by_libreoffice_is_read(name):
    """It has a guide, a hidden list, a merged title, a comment, a formula and bold words."""
    content = Path(__file__).with_name(name).read_bytes()
    assert scenarios(content) == SCENARIOS
    assert [sheet.name for sheet in reading(content).picked] == ["Åk 5"]


def test_the_content_decides_what_kind_of_file_it_is():
    assert scenarios(xlsx(TABLE), "fil.csv") == scenarios(swedish_excel(TABLE), "fil.xlsx")


def test_numbers_dates_and_tick_boxes_are_read_as_text():
    table = [
        ["id", "titel", "scenario", "fysiskt", "verbalt"],
        [1.0, date(2026, 12, 24), SLOPE, True, False],
        [2, 112, SKATES, 0, 1],
        [3, None, None, False, False],
    ]
    assert [(key, s.title, s.required) for key, s in scenarios(xlsx(table))] == [
        ("1", "2026-12-24", ("physical",)),
        ("2", "112", ("verbal",)),
    ]


def test_a_formula_without_a_result_is_a_fault_and_no_empty_cell():
    [fault] = faults(xlsx([[*HEADERS, "förklaring"], [SLOPE, "fysiskt", "=A2"]]))
    assert fault.startswith("Rad 2, kolumn C (förklaring): Cellen har en formel")


def test_a_type_merged_down_several_rows_belongs_to_each():
    content = xlsx([HEADERS, [SLOPE, "fysiskt"], [SKATES]], merged=["B2:B9"])
    assert answers(content) == [(SLOPE, ("physical",)), (SKATES, ("physical",))]


def test_a_scenario_merged_over_several_rows_has_the_types_of_them_all():
    content = xlsx([HEADERS, [SKATES, "verbalt"], [None, "materiellt"]], merged=["A2:A3"])
    assert answers(content) == [(SKATES, ("verbal", "material"))]


def test_a_heading_merged_across_the_table_is_no_scenario():
    content = xlsx([HEADERS, ["Vintern"], [SLOPE, "fysiskt"]], merged=["A2:B2"])
    assert answers(content) == [(SLOPE, ("physical",))]
    assert reading(content).sheets[0].skipped == [2]


def test_a_header_merged_across_columns_names_each():
    content = xlsx([HEADERS, [SKATES, "verbalt", "materiellt"]], merged=["B1:C1"])
    assert answers(content) == [(SKATES, ("verbal", "material"))]


def test_sheets_with_scenarios_are_picked_and_an_admin_may_pick_otherwise():
    content = xlsx(
        {
            "Exempel": [HEADERS, ["Så här kan det se ut.", "verbalt"]],
            "Kolumner": [["Kolumn", "Betyder"], ["scenario", "Texten"], ["våldstyper", "Svaret"]],
            "Åk 4": [HEADERS, [SLOPE, "fysiskt"]],
            "Åk 5": [HEADERS[::-1], ["psykiskt", CHOIR]],
            "Gammalt": [HEADERS, [SKATES, "verbalt"]],
        },
        hidden=["Gammalt"],
    )
    assert [text for text, _types in answers(content)] == [SLOPE, CHOIR]
    options = ReadOptions(sheets={2: SheetOptions(picked=False), 4: SheetOptions(picked=True)})
    assert [text for text, _types in answers(content, options=options)] == [CHOIR, SKATES]


def test_a_fault_names_its_sheet_when_there_are_several():
    content = xlsx({"Åk 4": TABLE, "Åk 5": [HEADERS, ["", "fysiskt"]]})
    assert faults(content) == ["Åk 5 – Rad 2, kolumn A (scenario): Scenariot saknar text."]


def test_a_stray_cell_in_the_far_corner_of_a_sheet_does_no_harm():
    corner = '<row r="1048576"><c r="XFD1048576" t="inlineStr"><is><t>oj</t></is></c></row>'
    assert scenarios(with_rows(corner)) == SCENARIOS


def test_a_million_empty_rows_do_no_harm():
    rows = ods_row(*HEADERS) + ods_row("", times=1_000_000, across=16_000) + ods_row("", "fysiskt")
    assert faults(ods(rows)) == ["Rad 1000002, kolumn A (scenario): Scenariot saknar text."]


def test_a_cell_repeated_billions_of_times_is_refused():
    with pytest.raises(UnreadableError, match="för mycket"):
        reading(ods(ods_row("x", times=1_000_000, across=16_000)))


def test_a_long_text_used_in_cell_after_cell_is_refused():
    with pytest.raises(UnreadableError, match="för mycket"):
        reading(ods(ods_row("x" * 30_000, times=1000)))


@pytest.mark.parametrize("limit", ["MAX_UNPACKED", "MAX_TAGS"])
def test_a_workbook_that_unpacks_past_a_limit_is_refused(monkeypatch, limit):
    monkeypatch.setattr(archive, limit, 30_000)
    assert scenarios(with_rows("<row/>")) == SCENARIOS
    with pytest.raises(UnreadableError, match="för mycket"):
        reading(with_rows("<row/>" * 30_000))


@pytest.mark.parametrize(
    "content",
    [
        with_rows("<row><c><v>" + "1" * 3_000_000 + "</v></c></row>"),
        with_rows("<a>" * 1000 + "</a>" * 1000),
        zipped({"content.xml": '<!DOCTYPE d [<!ENTITY a "aa">]><d>&a;</d>'}),
        zipped(unzipped(xlsx(TABLE)), ZIP_BZIP2),
    ],
    ids=["a huge cell", "deep nesting", "entities", "compression without bounds"],
)
def test_what_no_spreadsheet_program_writes_is_refused(content):
    with pytest.raises(UnreadableError, match=r"för mycket|skadad"):
        reading(content)


def test_a_table_pasted_from_word_has_its_paragraphs_joined_and_its_bullets_shown():
    table = [
        ["titel", *HEADERS, "direkt"],
        ["Pulkan", SLOPE, "\uf0b7\tFysiskt\n\uf0b7\tVerbalt", "\uf0d8\tSäg stopp."],
        [None, "Ingen stannar."],
    ]
    [(_id, found)] = scenarios(xlsx(table, merged=["A2:A3", "C2:C3", "D2:D3"]))
    assert (found.text, found.direct) == (f"{SLOPE}\nIngen stannar.", "• Säg stopp.")
    assert found.required == ("physical", "verbal")


@pytest.mark.parametrize(
    "cell", ['<c r="C9" t="inlineStr"><is><t>{}</t></is></c>', '<c r="C9" t="str"><v>{}</v></c>']
)
def test_escaped_characters_are_read_in_any_kind_of_cell(cell):
    text = cell.format("_xD83D__xde00_ _x201D_ _x005F_x0041_")
    row = f'<row r="9">{text}<c t="str"><v>verbalt</v></c></row>'
    assert answers(with_rows(row))[-1][0] == "😀 ” _x0041_"


@pytest.mark.parametrize(
    ("value", "code", "title", "pointed_out"),
    [
        (1, "0%", "100%", False),
        (7, "000", "007", False),
        (2.5, "0.00", "2,50", False),
        (50, '0 "kr"', "50", True),
        (date(2026, 12, 24), "d-mmm", "2026-12-24", True),
    ],
)
def test_a_number_is_read_as_the_sheet_shows_it_or_pointed_out(value, code, title, pointed_out):
    book = Workbook()
    book.epoch = MAC_EPOCH
    book.active.append([*HEADERS, "titel"])
    book.active.append([SLOPE, "fysiskt", value])
    book.active["C2"].number_format = code
    found = reading(saved(book))
    assert found.rows[0].content.title == title
    assert any(note.endswith(": C2.") for note in found.notes()) == pointed_out


def test_a_workbook_may_keep_its_parts_anywhere():
    parts = unzipped(xlsx(TABLE)).items()
    moved = {name.replace("xl/", ""): part.replace("xl/", "") for name, part in parts}
    assert scenarios(zipped(moved)) == SCENARIOS
