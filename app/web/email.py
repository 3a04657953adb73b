"""E-mail addresses. The site sends no mail, so it only catches what cannot be an address."""

import re
from typing import Annotated

from pydantic import AfterValidator

from app.web.language import _
from app.web.text import tidy_line

_MAX_LENGTH = 254
_SHAPE = re.compile(r"[^@\s,;<>]+@[^@\s,;<>]+")


def tidy_email(text: str) -> str:
    return tidy_line(text).lower()


def email_fault(email: str) -> str | None:
    if len(email) > _MAX_LENGTH or not _SHAPE.fullmatch(email):
        return _("Skriv en e-postadress, till exempel namn@skolan.se.")
    return None


Email = Annotated[str, AfterValidator(tidy_email)]
