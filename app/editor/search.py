"""Searching, filtering and paging a set. In Python, since SQLite does not case-fold å, ä and ö."""

from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel, Field

from app.editor.scenarios import ScenarioRow
from app.editor.violence_types import ViolenceTypes
from app.library.scenario import TRANSLATED_FIELDS, ScenarioText
from app.web.forms import Line, Number
from app.web.paging import find_page

PAGE_SIZE = 40


@dataclass(frozen=True)
class Hits:
    items: list[ScenarioRow]  # those on this page
    count: int
    page: int
    pages: int


class Search(BaseModel):
    words: Line = Field(default="", max_length=1000)
    kind: Line = ""  # a type of violence
    topic: Line = ""
    show: Literal["", "sensitive", "out_of_play", "old_names", "unreviewed", "removed"] = ""
    page: Number = 1

    @property
    def query(self) -> dict[str, object]:
        """What an address needs to come back to these hits."""
        return self.model_dump(include=set(Search.model_fields), exclude_defaults=True)

    def matching(
        self, items: list[ScenarioRow], types: ViolenceTypes, language: str
    ) -> list[ScenarioRow]:
        found = [item for item in items if self._lets_through(item, types, language)]
        if words := set(self.words.casefold().split()):
            texts = ((item, _searchable(item.content)) for item in found)
            found = [item for item, text in texts if all(word in text for word in words)]
        return found

    def page_of(self, found: list[ScenarioRow]) -> Hits:
        page = find_page(self.page, len(found), PAGE_SIZE)
        return Hits(found[page.rows], len(found), page.number, page.last)

    def _lets_through(self, item: ScenarioRow, types: ViolenceTypes, language: str) -> bool:
        scenario = item.content
        return (
            item.removed == (self.show == "removed")
            and (self.show != "sensitive" or types.is_sensitive(scenario))
            and (self.show != "out_of_play" or types.is_out_of_play(scenario))
            and (self.show != "old_names" or bool(types.old_names_in(scenario, language)))
            and (self.show != "unreviewed" or not item.reviewed)
            and (not self.kind or self.kind in scenario.required)
            and (not self.topic or self.topic.casefold() in map(str.casefold, scenario.topics))
        )


def _searchable(scenario: ScenarioText) -> str:
    texts = (getattr(scenario, field) for field in TRANSLATED_FIELDS)
    return "\n".join((*texts, *scenario.topics)).casefold()
