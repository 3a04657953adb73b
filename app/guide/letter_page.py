"""The letter home, in each language that it is written in."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from fastapi import APIRouter, Response

from app.db.tables.library import HelpContact
from app.i18n import SWEDISH, language_of
from app.library.lists import in_use
from app.library.translations import read_terms
from app.web.forms import Line
from app.web.visit import Visit

router = APIRouter()


@cache
def _letters() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("letter.toml").read_text(encoding="utf-8"))


@router.get("/brev-hem")
def letter_home(visit: Visit, sprak: Line = SWEDISH) -> Response:
    code = sprak if sprak in _letters() else SWEDISH
    with visit.database.read() as session:
        contacts, terms = in_use(session, HelpContact), read_terms(session).get(code, {})

    def worded(texts: dict[str, str]) -> str:
        return texts.get(code) or terms.get(texts[SWEDISH]) or texts[SWEDISH]

    return visit.render(
        "guide/letter.html",
        letter=_letters()[code],
        written_in=language_of(code),
        languages=[language_of(each) for each in _letters()],
        contacts=contacts,
        worded=worded,
    )
