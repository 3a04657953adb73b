"""The file that an admin starts from: the headers, one example and, in a workbook, a guide."""

from app.i18n import _, current_language
from app.library.scenario import MAX_TEXT
from app.library.set_file import FileScenario, SetFile
from app.spreadsheets.type_names import TypeNames
from app.spreadsheets.writing import FORMATS, as_xlsx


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
        _("Du kan ändra i filen och importera den igen. Det blir inga dubbletter."),
    ]
