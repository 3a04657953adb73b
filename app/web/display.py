"""How the device wants pages to look. It is kept in a cookie, so the first paint is right."""

from typing import Literal, Self

from fastapi import Request
from pydantic import BaseModel, ValidationError

DISPLAY_COOKIE = "display"


class Display(BaseModel):
    text: Literal["system", "125", "150", "200"] = "system"
    theme: Literal["system", "light", "dark"] = "system"
    contrast: Literal["system", "normal", "high"] = "system"

    @classmethod
    def of(cls, request: Request) -> Self:
        values = request.cookies.get(DISPLAY_COOKIE, "").split(".")
        try:
            return cls.model_validate(dict(zip(cls.model_fields, values, strict=False)))
        except ValidationError:
            return cls()

    @property
    def cookie(self) -> str:
        return f"{self.text}.{self.theme}.{self.contrast}"
