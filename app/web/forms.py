"""Field types for form models."""

import re
from typing import Annotated

from pydantic import AfterValidator, Field

from app.i18n import _
from app.text import tidy_line, tidy_paragraphs

Paragraphs = Annotated[str, AfterValidator(tidy_paragraphs)]
Line = Annotated[str, AfterValidator(tidy_line)]
Number = Annotated[int, Field(ge=0, lt=2**31)]  # fits an INTEGER column, so ids are safe to query

_LONGEST_EMAIL = 254
_EMAIL = re.compile(r"[^@\s,;<>]+@[^@\s,;<>]+")  # no mail is sent, so a rough check will do


def tidy_email(text: str) -> str:
    return tidy_line(text).lower()


def email_fault(email: str) -> str | None:
    if len(email) > _LONGEST_EMAIL or not _EMAIL.fullmatch(email):
        return _("Skriv en e-postadress, till exempel namn@skolan.se.")
    return None


Email = Annotated[str, AfterValidator(tidy_email)]
