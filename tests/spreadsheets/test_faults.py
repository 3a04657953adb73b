import pytest

from app.spreadsheets.layout import ReadOptions, SheetOptions
from app.spreadsheets.sheet import MAX_BYTES, MAX_SCENARIOS, UnreadableError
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
    zipped,
)

HEADERS = ["scenario", "våldstyper"]


def test_every_fault_is_listed_with_its_row_and_column():
    table = [
        HEADERS,
        ["", "fysiskt"],
        [SLOPE, "fysikst, digitalt"],
        ["a" * 1001, ""],
        [CHOIR, "fysiskt psykiskt verbalt sexuellt materiellt"],
        ["#NAMN?", "fysiskt"],
    ]
    assert faults(table) == [
        "Rad 2, kolumn A (scenario): Scenariot saknar text.",
        "Rad 3, kolumn B (våldstyper): ”fysikst” är ingen våldstyp. Menar du fysiskt?",
        "Rad 3, kolumn B (våldstyper): ”digitalt” är ingen våldstyp. "
        "Välj bland: fysiskt, psykiskt, verbalt, sexuellt, materiellt.",
        "Rad 4, kolumn A (scenario): Texten har 1001 tecken. Den får ha högst 1000.",
        "Rad 4, kolumn B (våldstyper): Ange minst en våldstyp som laget ska hitta.",
        "Rad 5, kolumn B (våldstyper): Alla våldstyper räknas som rätt. Minst en måste vara fel.",
        "Rad 6, kolumn A (scenario): Cellen har en formel som inte ger någon text (#NAMN?).",
    ]


@pytest.mark.parametrize("cell", ["inte fysiskt", "fysiskt eller verbalt", "våld"])
def test_words_around_a_type_are_not_guessed_away(cell):
    [fault] = faults([HEADERS, [SLOPE, cell]])
    assert f"”{cell}” är ingen våldstyp" in fault


def test_an_admin_says_what_an_unknown_type_means_or_that_it_means_nothing():
    options = ReadOptions(types={"knuffar": "physical", "pa natet": ""})
    table = [HEADERS, [SLOPE, "Knuffar, på nätet"]]
    assert answers(table, options=options) == [(SLOPE, ("physical",))]


def test_an_admin_mends_one_row_and_leaves_another_out():
    mended = {2: {"text": SLOPE, "required": "fysiskt"}}
    options = ReadOptions(sheets={0: SheetOptions(mended=mended, left_out={3})})
    table = [HEADERS, ["#NAMN?", ""], [CHOIR, "?!x"]]
    assert answers(table, options=options) == [(SLOPE, ("physical",))]


def test_an_exact_repeat_is_read_once_and_named():
    table = [*TABLE, TABLE[1], TABLE[3]]
    assert scenarios(table) == SCENARIOS
    assert reading(table).sheets[0].skipped == [5, 6]


def test_two_rows_that_disagree_about_one_scenario_are_a_fault():
    table = [
        ["id", *HEADERS],
        ["a", SLOPE, "fysiskt"],
        ["a", SKATES, "verbalt"],
        ["", SLOPE, "verbalt"],
    ]
    assert faults(table) == [
        "Rad 3, kolumn A (id): Rad 2 har samma id.",
        "Rad 4, kolumn B (scenario): Rad 2 har samma scenario, men med andra uppgifter.",
    ]


def test_rows_that_are_only_numbered_are_empty():
    assert scenarios([*TABLE, ["4"], ["5"]]) == SCENARIOS


def test_headers_alone_are_nothing_to_import():
    assert faults([HEADERS]) == ["Det finns inga scenarier att importera."]


def test_a_file_may_have_5000_scenarios_and_no_more():
    table = [HEADERS, *([f"Knuff {n}", "fysiskt"] for n in range(MAX_SCENARIOS))]
    assert len(scenarios(table)) == MAX_SCENARIOS
    assert faults([*table, ["En till", "fysiskt"]]) == [
        "Filen har fler än 5000 scenarier. Dela upp den i flera filer."
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "inga scenarier"),
        (b" " * (MAX_BYTES + 1), "större än 5 MB"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "lösenord eller ett gammalt format"),
        (zipped({"Index/Document.iwa": ""}), "från Numbers"),
        (zipped({"word/document.xml": ""}), "ett textdokument, inte ett kalkylark. Kopiera"),
        (zipped({"content.xml": "<text:p/>"}), "ett textdokument, inte ett kalkylark. Kopiera"),
        (zipped({"META-INF/manifest.xml": "<m:encryption-data/>"}), "kopia utan lösenord"),
        (b"%PDF-1.7\n", "en PDF, inte ett kalkylark"),
        (b"<!DOCTYPE html><title>Logga in</title>", "inte ett kalkylark"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "inte ett kalkylark"),
        (zipped({"xl/workbook.xml": "<a/>"})[:-30], "skadad"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(content, cause):
    with pytest.raises(UnreadableError, match=cause):
        reading(content, "fil.xlsx")
