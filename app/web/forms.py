"""Field types for form models."""

import re
import unicodedata
from typing import Annotated

from pydantic import AfterValidator, Field

# Neither PostgreSQL nor a spreadsheet can hold these.
_UNSTORABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff\ufffe\uffff]")


def tidy_paragraphs(text: str) -> str:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", _UNSTORABLE.sub("", text)).strip()


def tidy_line(text: str) -> str:
    return " ".join(tidy_paragraphs(text).split())


Paragraphs = Annotated[str, AfterValidator(tidy_paragraphs)]
Line = Annotated[str, AfterValidator(tidy_line)]
Number = Annotated[int, Field(ge=0, lt=2**31)]  # fits an INTEGER column, so ids are safe to query
