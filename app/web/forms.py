"""Field types for form models, and a quick way to read one."""

import re
import unicodedata
from collections.abc import Awaitable, Callable
from typing import Annotated, Literal, TypeVar, get_origin

from fastapi import HTTPException, Request
from pydantic import AfterValidator, BaseModel, Field, ValidationError

# Neither PostgreSQL nor a spreadsheet can hold these.
_UNSTORABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff\ufffe\uffff]")
_PIECE = re.compile(r".{1,200}\W{0,30}", re.DOTALL)  # a letter keeps its accents


def normalized(form: Literal["NFC", "NFKD"], text: str) -> str:
    """In pieces, since the time to sort a pile of accents grows with the square of its height."""
    return "".join([unicodedata.normalize(form, piece) for piece in _PIECE.findall(text)])


def tidy_paragraphs(text: str) -> str:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return normalized("NFC", _UNSTORABLE.sub("", text)).strip()


def tidy_line(text: str) -> str:
    return " ".join(tidy_paragraphs(text).split())


Paragraphs = Annotated[str, AfterValidator(tidy_paragraphs)]
Line = Annotated[str, AfterValidator(tidy_line)]
Number = Annotated[int, Field(ge=0, lt=2**31)]  # fits an INTEGER column, so ids are safe to query

Model = TypeVar("Model", bound=BaseModel)


def form_reader(model: type[Model]) -> Callable[[Request], Awaitable[Model]]:
    """For a tap. FastAPI's Form() inspects the model anew each time, which takes a fifth of one."""
    fields = model.model_fields.items()
    lists = {name for name, field in fields if get_origin(field.annotation) is list}

    async def read(request: Request) -> Model:
        async with request.form() as form:
            sent = {name: form.getlist(name) if name in lists else form[name] for name in form}
        try:
            return model.model_validate(sent)
        except ValidationError:
            raise HTTPException(400) from None

    return read
