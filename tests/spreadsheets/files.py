"""Files as spreadsheet programs save them, built from one small table."""

import csv
from io import BytesIO, StringIO
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook

from app.imports.exporting import default_type_names
from app.library.scenario import ScenarioText
from app.spreadsheets.files import open_file
from app.spreadsheets.layout import ReadOptions
from app.spreadsheets.parsing import parse

TYPES = default_type_names()
SKATES = "På isen gömmer två elever en skridsko, och ropar ”slöfock” åt ägaren. Du ser var den är."
CHOIR = 'Ingen vill stå bredvid en av er i kören.\nNågon viskar "flytta dig"; läraren hör inget.'
SLOPE = "I pulkabacken fäller en äldre elev din granne med flit. Hon slår i knät."
TABLE = [
    ["id", "titel", "scenario", "våldstyper", "godtas också", "ämnen"],
    ["is", "Skridskon", SKATES, "verbalt, materiellt", "psykiskt", "idrott, vinter"],
    ["2", "Kören", CHOIR, "psykiskt", "", "utanförskap"],
    ["", "", SLOPE, "fysiskt", "", ""],
]
SCENARIOS = [
    (
        "is",
        ScenarioText(
            title="Skridskon",
            text=SKATES,
            required=("verbal", "material"),
            accepted=("psychological",),
            topics=("idrott", "vinter"),
        ),
    ),
    (
        "2",
        ScenarioText(
            title="Kören", text=CHOIR, required=("psychological",), topics=("utanförskap",)
        ),
    ),
    ("", ScenarioText(text=SLOPE, required=("physical",))),
]


def delimited(table, separator=";", line_end="\r\n", quoting=csv.QUOTE_MINIMAL):
    text = StringIO()
    for row in table:
        line = StringIO()
        csv.writer(line, delimiter=separator, quoting=quoting).writerow(row)
        text.write(line.getvalue().removesuffix("\r\n") + line_end)
    return text.getvalue()


def swedish_excel(table):
    return delimited(table).encode("cp1252")


def xlsx(sheets, merged=(), hidden=()):
    book = Workbook()
    book.remove(book.active)
    for name, table in (sheets if isinstance(sheets, dict) else {"Blad1": sheets}).items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in table:
            sheet.append(row or [None])
        for cells in merged:
            sheet.merge_cells(cells)
    content = BytesIO()
    book.save(content)
    return content.getvalue()


def zipped(parts, compression=ZIP_DEFLATED):
    content = BytesIO()
    with ZipFile(content, "w", compression) as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return content.getvalue()


def unzipped(content):
    with ZipFile(BytesIO(content)) as archive:
        return {
            name: archive.read(name).decode()
            for name in archive.namelist()
            if name.endswith((".xml", ".rels"))
        }


def reading(content, name="fil.csv", options=None, types=TYPES):
    if isinstance(content, list):
        content = delimited(content)
    if isinstance(content, str):
        content = content.encode()
    return parse(open_file(name, content).sheets, types, options or ReadOptions())


def scenarios(content, *args, **options):
    found = reading(content, *args, **options)
    assert list(found.faults()) == []
    return [(row.id, row.content) for row in found.rows]


def answers(content, *args, **options):
    return [(s.text, s.required) for _id, s in scenarios(content, *args, **options)]


def faults(content, *args, **options):
    return list(reading(content, *args, **options).faults())
