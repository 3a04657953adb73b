"""Field types for form models, and a quick way to read one."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Annotated, TypeVar, get_origin
from urllib.parse import parse_qs

from fastapi import HTTPException, Request
from pydantic import AfterValidator, BaseModel, Field

from app.web.text import tidy_line, tidy_paragraphs

Paragraphs = Annotated[str, AfterValidator(tidy_paragraphs)]
Line = Annotated[str, AfterValidator(tidy_line)]
Number = Annotated[int, Field(ge=0, lt=2**31)]  # fits an INTEGER column, so ids are safe to query

_MOST_FIELDS = 1000  # as in Starlette

Model = TypeVar("Model", bound=BaseModel)


def form_reader(model: type[Model]) -> Callable[[Request], Awaitable[Model]]:
    """For a tap. FastAPI's Form() inspects the model anew each time, which takes a fifth of one."""
    fields = model.model_fields.items()
    lists = {name for name, field in fields if get_origin(field.annotation) is list}

    async def read(request: Request) -> Model:
        try:
            sent = await _fields(request)
            values = {name: sent[name] if name in lists else sent[name][-1] for name in sent}
            return model.model_validate(values)
        except ValueError:  # a ValidationError, or too many fields
            raise HTTPException(400) from None

    return read


async def _fields(request: Request) -> Mapping[str, Sequence[object]]:
    if request.headers.get("content-type", "").startswith("application/x-www-form-urlencoded"):
        return parse_qs((await request.body()).decode("latin-1"), max_num_fields=_MOST_FIELDS)
    async with request.form() as form:
        return {name: form.getlist(name) for name in form}
