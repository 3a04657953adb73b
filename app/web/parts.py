"""Parts of a page that are rendered once and then reused. Rendering is most of what a tap costs.

A part is a template that is given nothing but its own values, so the same values in the same
language always give the same text. What differs on every use, such as a match's address, is left
blank and filled in afterwards.
"""

import secrets
from collections.abc import Hashable, Mapping
from functools import lru_cache
from typing import NamedTuple

from jinja2 import Environment
from markupsafe import Markup

from app.web.language import current_language

CAPACITY = 2000  # some 5 MB


class Part(NamedTuple):
    html: str
    heading: Markup  # what the template has set as `heading`, if anything

    def __html__(self) -> str:
        return self.html

    def __str__(self) -> str:
        return self.html


class Parts:
    def __init__(self, templates: Environment) -> None:
        self._templates = templates
        self._mark = secrets.token_hex(8)  # which no text of a user's can hold
        self._remembered = lru_cache(CAPACITY)(self._render)

    def part(self, name: str, blanks: Mapping[str, object], /, **values: Hashable) -> Part:
        """A blank is filled in unescaped, so it must be a number, a token or another part."""
        encoded, heading = self._remembered(name, current_language(), tuple(blanks), **values)
        html = encoded.decode()
        for blank, value in blanks.items():
            html = html.replace(self._mark + blank, str(value))
        return Part(html, heading)

    def _render(
        self, name: str, _language: str, blanks: tuple[str, ...], /, **values: object
    ) -> tuple[bytes, Markup]:
        """As bytes, since one ” in a string doubles the room that all of it takes."""
        marks = {blank: self._mark + blank for blank in blanks}
        rendered = self._templates.get_template(name).make_module(values | marks)
        return str(rendered).encode(), getattr(rendered, "heading", Markup())
