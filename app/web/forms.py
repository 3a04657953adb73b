"""Field types for form models, and a quick way to read one."""

from collections.abc import Awaitable, Callable
from typing import Annotated, TypeVar, get_origin

from fastapi import HTTPException, Request
from pydantic import AfterValidator, BaseModel, Field, ValidationError

from app.web.text import tidy_line, tidy_paragraphs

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
