"""Writing a set, or the template, as a file that imports again unchanged."""

import csv
from collections.abc import Callable, Sequence
from io import StringIO
from typing import NamedTuple

import tomli_w

from app.i18n import SWEDISH, _, current_language
from app.library.scenario import MAX_TEXT, TRANSLATED_FIELDS
from app.library.set_file import FileScenario, SetFile
from app.spreadsheets.delimited import guard
from app.spreadsheets.headers import FIELDS, HEADERS, translated
from app.spreadsheets.rows import as_fields
from app.spreadsheets.type_names import TypeNames
from app.text import clean


def as_csv(file: SetFile, types: TypeNames) -> bytes:
    """Swedish Excel splits on semicolons, and needs the BOM to know UTF-8."""
    text = StringIO()
    rows = ([guard(cell) for cell in row] for row in _table(file, types))
    csv.writer(text, delimiter=";").writerows(rows)
    return text.getvalue().encode("utf-8-sig")


def as_xlsx(file: SetFile, types: TypeNames, guide: Sequence[str] = ()) -> bytes:
    from app.spreadsheets.workbook import scenario_workbook  # openpyxl is slow to import

    title = "Scenarier" if file.language == SWEDISH else "Scenarios"
    return scenario_workbook(title, _table(file, types), guide)


def as_toml(file: SetFile, _types: TypeNames) -> bytes:
    unstated = {"reviewed_by"} - file.model_fields_set
    details = file.model_dump(exclude={"scenarios", *unstated}, exclude_none=True)
    scenarios = [_toml_scenario(scenario) for scenario in file.scenarios]
    if not scenarios:
        details["scenarios"] = []
    return "\n".join([tomli_w.dumps(details), *scenarios]).encode()


def _toml_scenario(scenario: FileScenario) -> str:
    """One table at a time, or tomli_w would write a short scenario inline, on one line."""
    return (
        "[[scenarios]]\n"
        + tomli_w.dumps({"id": scenario.id} | scenario.model_dump())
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
    headers = {field: HEADERS[field][file.language != SWEDISH] for field in FIELDS}
    headers |= {
        translated(field, language): f"{headers[field]} [{language}]"
        for language in sorted({code for each in file.scenarios for code in each.translations})
        for field in TRANSLATED_FIELDS
    }
    rows = [
        as_fields(each.id, each.content, _translations(each), types, file.language)
        for each in file.scenarios
    ]
    return [[*headers.values()], *([clean(row.get(key, "")) for key in headers] for row in rows)]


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
        _("En översättning får egna kolumner, med språkets kod i rubriken: scenario [en]."),
        _("Du kan ändra i filen och importera den igen. Det blir inga dubbletter."),
    ]
