from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from app.library.set_file import FileScenario, SetFile, read_set_file
from app.spreadsheets.files import open_file
from app.spreadsheets.sheet import UnreadableError
from app.spreadsheets.writing import FORMATS, as_csv, as_toml, as_xlsx, template
from app.text import clean
from tests.spreadsheets.files import SLOPE, TYPES, faults, reading, scenarios

AWKWARD = [*"=+-@'\";,\n\t åÖ”😀a1", "_x000D_", "_xD83D", "_", "sep=", "<b>", "&amp;"]
texts = st.lists(st.sampled_from(AWKWARD), min_size=1).map("".join).map(clean).filter(bool)
FORMULAS = ["=1+1", "+46 är Sverige", "- Stick, säger hen.", "@alla titta"]


def a_set(*texts, language="sv"):
    entries = [
        FileScenario(id=f"s{n}", text=text, required=("physical", "verbal"), topics=("rast", "is"))
        for n, text in enumerate(texts)
    ]
    return SetFile(slug="vinter", name="Vinter", language=language, scenarios=entries)


@pytest.mark.parametrize("extension", FORMATS)
@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.lists(texts, min_size=1, max_size=8), st.sampled_from(["sv", "en"]))
def test_what_is_written_reads_back_the_same(extension, texts, language):
    file = a_set(*texts, language=language)
    content = FORMATS[extension].write(file, TYPES)
    assert scenarios(content, f"fil.{extension}") == [(s.id, s.content) for s in file.scenarios]


def test_a_csv_file_has_what_swedish_excel_needs_and_no_formulas():
    header, *rows = as_csv(a_set(*FORMULAS), TYPES).decode().split("\r\n")[:-1]
    assert header.startswith("\ufeffid;titel;scenario;våldstyper;godtas också;")
    assert [row.split(";")[2] for row in rows] == [f"'{text}" for text in FORMULAS]


def test_text_that_looks_like_a_formula_stays_text_in_a_workbook():
    cells = load_workbook(BytesIO(as_xlsx(a_set(*FORMULAS), TYPES))).active["C"][1:]
    assert [(c.value, c.data_type, c.quotePrefix) for c in cells] == [
        (text, "s", True) for text in FORMULAS
    ]


def test_a_toml_file_has_the_format_of_the_built_in_sets(tmp_path):
    path = tmp_path / "vinter.toml"
    path.write_bytes(as_toml(a_set(SLOPE), TYPES))
    assert read_set_file(path) == a_set(SLOPE)
    assert open_file(path.name, path.read_bytes()).details.name == "Vinter"


@pytest.mark.parametrize("extension", FORMATS)
def test_the_template_imports_as_it_is(extension):
    [(_id, example)] = scenarios(template(extension, TYPES), f"mall.{extension}")
    assert (example.title, example.required) == ("Cykelhjälmen", ("material",))


def test_a_fault_in_a_toml_file_names_the_line_where_its_scenario_starts():
    content = 'name = "Is"\n\n[[scenarios]]\ntext = "En knuff."\nrequired = ["fysik"]\n'
    assert faults(content, "is.toml") == [
        "Rad 3, kolumn required: ”fysik” är ingen våldstyp. Menar du fysiskt?"
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('name = "Is"\nslug = is\n', "Rad 2 följer inte formatet"),
        ("a." * 5000 + "a = 1", "Rad 1 följer inte formatet"),
        ("a = {" + "a." * 5000 + "a = 1}", "Rad 1 följer inte formatet"),
        ("a = " + "[" * 5000, "Rad 1 följer inte formatet"),
        ("format = 3\nmin_age = 9999999999\nnamn = 1", "format, min_age, namn"),
        ("[[scenarios]]\n[scenarios.translations.engelska]", "med språkets kod"),
        ("scenarios = 3", "ska börja med"),
        ("[[scenarios]]\ntext = { sv = 1 }", "”text” ska vara en text"),
    ],
    ids=lambda value: value[:20],
)
def test_a_toml_file_that_is_not_ours_is_refused_with_the_cause(content, cause):
    with pytest.raises(UnreadableError, match=cause):
        reading(content, "is.toml")
