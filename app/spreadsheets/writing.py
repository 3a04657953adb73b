"""Writing a set, a translator's file or the template, so that it imports again unchanged."""

import csv
from collections.abc import Callable, Iterable, Sequence
from io import StringIO
from math import ceil
from typing import NamedTuple, TypeVar

import tomli_w

from app.i18n import SWEDISH, _, current_language
from app.library.scenario import MAX_TEXT, TRANSLATED_FIELDS, ScenarioText
from app.library.set_file import FileScenario, SetFile
from app.library.translations import Translation
from app.spreadsheets.delimited import guard
from app.spreadsheets.headers import FIELDS, HEADERS, translated
from app.spreadsheets.rows import as_fields
from app.spreadsheets.sheet import MAX_BYTES, MAX_CELLS, MAX_CHARACTERS, MAX_SCENARIOS
from app.spreadsheets.type_names import TypeNames
from app.spreadsheets.workbook import scenario_workbook
from app.text import clean

Row = TypeVar("Row")

# Below an import's limits, since a workbook spends several XML tags on each cell.
_MOST_CELLS, _MOST_CHARACTERS = MAX_CELLS * 2 // 3, MAX_CHARACTERS * 9 // 10
_GROWTH = 3  # of a translator's file: two bytes a letter are common in other alphabets


def as_csv(file: SetFile, types: TypeNames) -> bytes:
    return _csv(_table(file, types))


def _csv(table: list[list[str]]) -> bytes:
    """Swedish Excel splits on semicolons, and needs the BOM to know UTF-8."""
    text = StringIO()
    csv.writer(text, delimiter=";").writerows([guard(cell) for cell in row] for row in table)
    return text.getvalue().encode("utf-8-sig")


def as_xlsx(file: SetFile, types: TypeNames, guide: Sequence[str] = ()) -> bytes:
    return _xlsx(_table(file, types), file.language, guide)


def _xlsx(
    table: list[list[str]], language: str, guide: Sequence[str], to_read: Sequence[int] = ()
) -> bytes:
    title = "Scenarier" if language == SWEDISH else "Scenarios"
    return scenario_workbook(title, table, guide, to_read)


def as_toml(file: SetFile, _types: TypeNames) -> bytes:
    unstated = {"reviewed_by"} - file.model_fields_set
    details = file.model_dump(exclude={"scenarios", *unstated}, exclude_none=True)
    scenarios = [_toml_scenario(scenario) for scenario in file.scenarios]
    if not scenarios:
        details["scenarios"] = []
    return "\n".join([tomli_w.dumps(details), *scenarios]).encode()


def _toml_scenario(scenario: FileScenario) -> str:
    """One table at a time, or tomli_w would write a short scenario inline, on one line."""
    keys = {name: getattr(scenario, name) for name in (*FIELDS, "model_translated")}
    return (
        "[[scenarios]]\n"
        + tomli_w.dumps(keys)
        + "".join(
            f"\n[scenarios.translations.{language}]\n{tomli_w.dumps(texts)}"
            for language, texts in _translations(scenario).items()
        )
    )


def _translations(scenario: FileScenario) -> dict[str, dict[str, str]]:
    return {
        language: translation.model_dump(exclude_defaults=True)
        for language, translation in scenario.translations.items()
    }


class Format(NamedTuple):
    write: Callable[[SetFile, TypeNames], bytes]
    media_type: str


FORMATS = {
    "xlsx": Format(as_xlsx, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
    "csv": Format(as_csv, "text/csv; charset=utf-8"),
    "toml": Format(as_toml, "application/toml"),
}


def _table(file: SetFile, types: TypeNames) -> list[list[str]]:
    languages = sorted({code for each in file.scenarios for code in each.translations})
    fields = [*FIELDS, *(translated(f, code) for code in languages for f in TRANSLATED_FIELDS)]
    if any(each.model_translated for each in file.scenarios):
        fields.append("model_translated")
    return _under_headers(fields, (_cells(s, file, types) for s in file.scenarios), file.language)


def _cells(scenario: FileScenario, file: SetFile, types: TypeNames) -> dict[str, str]:
    cells = as_fields(scenario.id, scenario, _translations(scenario), types, file.language)
    return cells | {"model_translated": ", ".join(scenario.model_translated)}


def _under_headers(
    fields: list[str], rows: Iterable[dict[str, str]], language: str
) -> list[list[str]]:
    headers = [
        HEADERS[name][language != SWEDISH] + (f" [{code}]" if code else "")
        for name, _at, code in (field.partition("@") for field in fields)
    ]
    return [headers, *([clean(row.get(field, "")) for field in fields] for row in rows)]


def set_files(extension: str, file: SetFile, types: TypeNames) -> list[bytes]:
    def write(scenarios: list[FileScenario]) -> bytes:
        return FORMATS[extension].write(file.model_copy(update={"scenarios": scenarios}), types)

    return _in_parts(file.scenarios, lambda each: _cells(each, file, types).values(), write)


class ToTranslate(NamedTuple):
    id: str
    original: ScenarioText
    translation: Translation


def translators_files(
    extension: str, rows: list[ToTranslate], source: str, language: str
) -> list[bytes]:
    """Each text of the original, with the cell for its translation beside it."""
    used = [
        name
        for name in TRANSLATED_FIELDS
        if name == "text"
        or any(getattr(r.original, name) or name in r.translation.texts for r in rows)
    ]
    fields = ["id", "check", *(f for name in used for f in (name, translated(name, language)))]

    def write(cells: list[dict[str, str]]) -> bytes:
        table = _under_headers(fields, cells, source)
        if extension == "csv":
            return _csv(table)
        return _xlsx(table, source, _translators_guide(), [fields.index(f) for f in ("id", *used)])

    cells = [_to_translate(row, source, language) for row in rows]
    return _in_parts(cells, dict.values, write, _GROWTH)


def _to_translate(row: ToTranslate, source: str, language: str) -> dict[str, str]:
    cells = {name: getattr(row.original, name) for name in TRANSLATED_FIELDS} | {"id": row.id}
    cells |= {translated(name, language): text for name, text in row.translation.texts.items()}
    if outdated := row.translation.outdated_fields(row.original):
        mark = _(
            "Originalet har ändrats: %(columns)s. Se över översättningen och töm den här cellen."
        )
        columns = "; ".join(HEADERS[name][source != SWEDISH] for name in outdated)
        cells["check"] = mark % {"columns": columns}
    return cells


def _in_parts(
    rows: list[Row],
    cells_of: Callable[[Row], Iterable[str]],
    write: Callable[[list[Row]], bytes],
    growth: int = 1,
) -> list[bytes]:
    """As many files as it takes for each to be within the limits of an import."""
    lengths = [len(cell) for row in rows for cell in cells_of(row) if cell]
    size = growth * max(len(lengths) / _MOST_CELLS, sum(lengths) / _MOST_CHARACTERS)
    if (size := max(size, len(rows) / MAX_SCENARIOS)) <= 1:
        content = write(rows)
        if (size := growth * len(content) / MAX_BYTES) <= 1:
            return [content]
    step = ceil(len(rows) / ceil(size))
    parts = (rows[start : start + step] for start in range(0, len(rows), step))
    return [file for part in parts for file in _in_parts(part, cells_of, write, growth)]


def _translators_guide() -> list[str]:
    return [
        _("De grå kolumnerna är originalet. Skriv översättningen i kolumnen bredvid."),
        _("Börja med kolumnen scenario. Det du lämnar tomt visas bara i original."),
        _("Översätt så att ett barn förstår. Avslöja inte svaret i titeln eller scenariot."),
        _("Raderna vars id börjar med ”term:” är spelets egna ord, som gäller alla set."),
        _("Ändra inte id eller rubrikerna. Spara filen som .xlsx, så blir alla bokstäver kvar."),
    ]


def template(extension: str, types: TypeNames) -> bytes:
    file = SetFile(slug="", name="", language=current_language(), scenarios=[_example(types)])
    if extension == "xlsx":
        return as_xlsx(file, types, _guide(types))
    return FORMATS[extension].write(file, types)


def _example(types: TypeNames) -> FileScenario:
    required = ("material",) if "material" in types.in_use else tuple(types.in_use[:1])
    return FileScenario(
        id="",
        title=_("Cykelhjälmen"),
        text=_(
            "Vid cykelstället tar en elev din klasskompis hjälm och slänger upp den på ett tak. "
            "Flera står runt och skrattar. Bussen som du ska med kommer snart."
        ),
        required=required,
        explanation=_("Att ta någons hjälm och slänga iväg den är materiellt våld."),
        direct=_("Säg att hjälmen ska ner igen."),
        distract=_("Ropa att bussen kommer."),
        cooperate=_("Be en kompis följa med och hämta vaktmästaren."),
        afterwards=_("Skriv på kvällen och fråga hur det gick."),
        direct_then=_("Eleven svarar: ”Det var ju bara på skoj.” Vad säger ni då?"),
        place=types.places.find("schoolyard"),
        question=_("Vad händer med den som tar hjälmen när andra skrattar?"),
        topics=(_("skolvägen"),),
    )


def _guide(types: TypeNames) -> list[str]:
    names = ", ".join(types.name(key, current_language()).lower() for key in types.in_use)
    return [
        _("Skriv ett scenario per rad på det första bladet. Skriv över exemplet på rad 2."),
        _("Bara scenario och våldstyper måste fyllas i. Resten kan du lämna tomt."),
        _("Skriv två till fyra korta meningar där ”du” ser något hända, högst %(most)s tecken.")
        % {"most": MAX_TEXT},
        _("Skilj våldstyperna åt med komma. De som finns är: %(types)s.") % {"types": names},
        _("Under ”godtas också” skriver du våldstyper som laget får välja, men inte måste."),
        _("Ämnet ”känsligt” gör att scenariot bara kommer med när spelledaren vill det."),
        _("Under ”och sedan” skriver du vad som händer när det första försöket inte räcker."),
        _("Platsen ger scenariot en bild. Skriv ett namn från ”Spelets delar”, som Matsalen."),
        _("En översättning får egna kolumner, med språkets kod i rubriken: scenario [en]."),
        _("Du kan ändra i filen och importera den igen. Det blir inga dubbletter."),
    ]
