import csv
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.spreadsheets.files import (
    SCENARIOS,
    SLOPE,
    TABLE,
    answers,
    delimited,
    faults,
    reading,
    scenarios,
    xlsx,
)

ENGLISH = ["ID", "Title", "Scenario", "Types of violence", "Also accepted", "Topics"]


@settings(derandomize=True, deadline=None, max_examples=200)
@given(
    separator=st.sampled_from(";,\t"),
    encoding=st.sampled_from(
        ["utf-8", "utf-8-sig", "cp1252", "mac_roman", "utf-16", "utf-16-le", "utf-16-be"]
    ),
    line_end=st.sampled_from(["\n", "\r\n", "\r"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    headers=st.sampled_from([TABLE[0], ENGLISH, [f" {h.upper()}: " for h in TABLE[0]]]),
    order=st.permutations(range(7)),
    above=st.sampled_from(
        [[], [["Scenarier"], []], [["Åk 5, våren; ett, två, tre"]], [["Ämne", "Värdegrund"], []]]
    ),
    quirks=st.sets(st.sampled_from(["sep=", "decomposed", "empty rows", "padded"])),
)
def test_a_file_reads_the_same_however_it_was_saved(
    separator, encoding, line_end, quoting, headers, order, above, quirks
):
    table = [[*headers, "Skriven av"], *([*row, "5B, grupp två"] for row in TABLE[1:])]
    table = above + [[row[column] for column in order] for row in table]
    if "empty rows" in quirks:
        table = [*table[:-1], [], [""] * 7, table[-1], [""] * 7]
    if "padded" in quirks:
        table = [row + [""] * (9 - len(row)) for row in table]
    text = delimited(table, separator, line_end, quoting)
    if "sep=" in quirks:
        text = f"sep={separator}{line_end}{text}"
    if "decomposed" in quirks and encoding.startswith("utf"):
        text = unicodedata.normalize("NFD", text)
    assert scenarios(text.encode(encoding)) == SCENARIOS


@pytest.mark.parametrize("encoding", ["cp1252", "mac_roman", "cp850"])
@pytest.mark.parametrize("text", ["Han får en knuff.", "Hon är rädd.", "Öppna dörren!"])
def test_one_swedish_letter_is_enough_to_tell_the_encoding(encoding, text):
    content = f"scenario;types\n{text};physical".encode(encoding)
    assert answers(content) == [(text, ("physical",))]


def test_rows_that_another_program_added_in_another_encoding_are_read_right():
    content = delimited(TABLE[:2]).encode() + delimited(TABLE[2:]).encode("cp1252")
    assert scenarios(content) == SCENARIOS


def test_utf8_that_excel_opened_as_windows_1252_is_put_right():
    garbled = f"scenario;våldstyper\n{SLOPE};fysiskt våld".encode().decode("cp1252")
    assert answers(garbled) == [(SLOPE, ("physical",))]


def test_a_file_with_commas_that_swedish_excel_kept_in_one_column_is_split():
    lines = [[delimited([row], ",", "")] for row in TABLE]
    assert scenarios(lines) == scenarios(xlsx(lines)) == SCENARIOS


def test_dialogue_that_google_sheets_saves_unquoted_keeps_its_quotation_marks():
    text = '"Stick!" ropar någon, och "aldrig mer".'
    assert answers(f"scenario\tvåldstyper\n{text}\tverbalt") == [(text, ("verbal",))]


def test_a_space_after_the_separator_does_not_hide_the_quotation_marks():
    content = 'scenario, våldstyper\n"Ett, två", "fysiskt, verbalt"'
    assert answers(content) == [("Ett, två", ("physical", "verbal"))]


def test_invisible_characters_from_the_web_are_dropped():
    content = "scenario;våldstyper\n\u200bEn\xa0knuff i mat\xadsalen.\x00;fysiskt\xa0"
    content += f"\n{SLOPE};fysiskt"  # in a file of under 70 bytes, one NUL passes for UTF-16
    assert answers(content)[0] == ("En knuff i matsalen.", ("physical",))


def test_an_unclosed_quotation_mark_is_a_fault_and_swallows_no_rows():
    content = 'scenario;våldstyper\n"En knuff.;fysiskt\nEtt slag.;\n'
    assert faults(content) == [
        "Rad 2: En text börjar med ett citattecken som aldrig avslutas.",
        "Rad 3, kolumn B (våldstyper): Ange minst en våldstyp som laget ska hitta.",
    ]


def test_a_type_that_an_unquoted_comma_pushed_out_of_its_column_is_not_lost_in_silence():
    [fault] = faults("scenario,våldstyper\nEn knuff.,fysiskt, verbalt\n")
    assert fault.startswith("Rad 2: Raden har fler celler än det finns rubriker.")


def test_rows_are_numbered_as_a_spreadsheet_shows_them():
    content = 'Titel\n\n;;\nscenario;våldstyper\n"Två\nrader";fysiskt\n\nUtan typ;\n'
    assert faults(content)[0].startswith("Rad 7, kolumn B")


def test_the_empty_rows_that_excel_saves_below_a_table_are_no_scenarios():
    assert scenarios(delimited(TABLE) + ";;;;;\r\n" * 200_000) == SCENARIOS


def test_a_short_garbled_cell_is_put_right_or_refused_if_its_row_has_been_typed_in():
    def garbled(*cells):
        return [cell.encode().decode("cp1252") for cell in cells]

    headers = garbled("titel", "scenario", "våldstyper", "ämnen")
    row = garbled("På festen", SLOPE, "fysiskt våld")
    [(_id, found)] = scenarios(xlsx([headers, row]))
    assert (found.title, found.text) == ("På festen", SLOPE)
    fault = faults(xlsx([headers, [*row, "känsligt"]]))[0]
    assert fault == "Rad 2, kolumn A (titel): Bokstäver har blivit fel tecken: ”PÃ¥ festen”."


def test_a_file_without_headers_keeps_its_first_row():
    assert answers("fysiskt;En knuff\nverbalt;Ett öknamn") == [
        ("En knuff", ("physical",)),
        ("Ett öknamn", ("verbal",)),
    ]


@pytest.mark.parametrize("header", ["", "Scenarier\n"])
def test_a_list_of_texts_is_not_split_at_its_commas(header):
    texts = ["Någon knuffar, och går.", '"Stick", ropar någon!', "Ingen ser; alla går, sedan."]
    found = reading(header + "\n".join(texts), "texter.txt")
    assert [row.content.text for row in found.rows] == texts


def test_a_table_from_a_chat_is_read_without_its_markup():
    content = "Här är tabellen:\n\n| **Scenario** | **Våldstyper** |\n|:--|---|\n"
    content += "| En knuff.<br>Ett skratt. | fysiskt |\n"
    assert answers(content) == [("En knuff.\nEtt skratt.", ("physical",))]


def test_the_fence_that_a_chat_puts_around_a_file_is_dropped():
    assert scenarios(f"```csv\n{delimited(TABLE)}```\n") == SCENARIOS
