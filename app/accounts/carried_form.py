"""A form that was sent after its login had ended. It travels in the login page, not on disk."""

from typing import Self
from urllib.parse import quote_plus

from pydantic import BaseModel
from starlette.datastructures import FormData

from app.web.middleware.body_limit import MAX_BODY

_ROOM = MAX_BODY - 8 * 1024  # what the login form's own fields leave


class CarriedForm(BaseModel):
    fields: list[tuple[str, str]]
    uploads: list[str]  # the fields' names: a page cannot hold a file, so it is asked for again

    @classmethod
    def of(cls, form: FormData) -> Self | None:
        """None for a form with a password, which must never be written into a page."""
        if any("password" in name for name in form):
            return None
        items = form.multi_items()
        return cls(
            fields=[(name, value) for name, value in items if isinstance(value, str)],
            uploads=[name for name, value in items if not isinstance(value, str)],
        )

    @property
    def fits_in_a_login(self) -> bool:
        packed = self.model_dump_json()
        return len(packed) < _ROOM and len(quote_plus(packed)) < _ROOM  # the cheap test first

    @property
    def sentences(self) -> list[str]:
        """Enough for the admin to recognise it by, without the ids and tick marks."""
        return [value for _name, value in self.fields if " " in value or "@" in value][:3]
