"""What the site's types of violence mean for a scenario, and the names that they have had."""

import re
from collections.abc import Iterator
from typing import NamedTuple, Self

from sqlmodel import Session

from app.db.tables.library import Listed, ViolenceType
from app.i18n import localized
from app.library.lists import all_entries
from app.library.scenario import ScenarioText
from app.library.topics import Sensitivity, Topics, read_topics


class OldName(NamedTuple):
    key: str  # of the type
    language: str
    name: str
    pattern: re.Pattern[str]


class ViolenceTypes:
    """The site's types of violence, which decide if a scenario is sensitive or out of play."""

    def __init__(self, types: list[ViolenceType], topics: Topics) -> None:
        self.all = types
        self.tickable = {kind.key for kind in types if not kind.retired}
        self.sensitivity = Sensitivity(frozenset(k.key for k in types if k.sensitive), topics)
        self.old_names = list(_old_names(types))

    @classmethod
    def read(cls, session: Session) -> Self:
        return cls(all_entries(session, ViolenceType), read_topics(session))

    @property
    def names(self) -> dict[str, str]:
        return {kind.key: localized(kind.name) for kind in self.all}

    def is_sensitive(self, scenario: ScenarioText) -> bool:
        return self.sensitivity.of(scenario)

    def is_out_of_play(self, scenario: ScenarioText) -> bool:
        """Whether all of the scenario's required types are retired."""
        return bool(scenario.required) and self.tickable.isdisjoint(scenario.required)

    def old_names_in(self, scenario: ScenarioText, language: str) -> list[OldName]:
        """The renamed and retired types that its explanation or its question still names."""
        return [
            old
            for old in self.old_names
            if old.language == language
            and (old.pattern.search(scenario.explanation) or old.pattern.search(scenario.question))
        ]


def _old_names(types: list[ViolenceType]) -> Iterator[OldName]:
    in_use = [name for kind in types if not kind.retired for name in names_of(kind)]
    for kind in types:
        for language, name in (*kind.former_names, *(names_of(kind) if kind.retired else ())):
            # Between "Verbalt" and "Verbalt våld", either wording is still right.
            today = (used for code, used in in_use if code == language)
            if not any(_word(name).search(used) or _word(used).match(name) for used in today):
                yield OldName(kind.key, language, name, _word(name))


def _word(name: str) -> re.Pattern[str]:
    """A pattern for a name in any inflection: "Verbalt" also matches "verbal" and "verbala"."""
    return re.compile(rf"\b{re.escape(name.removesuffix('t'))}(t|a|ly)?\b", re.IGNORECASE)


def names_of(kind: Listed) -> list[list[str]]:
    """[language, name] pairs, with the translations that wait to be confirmed."""
    hidden = {
        field.removeprefix("name_"): name
        for field, name in kind.outdated.items()
        if field.startswith("name_")
    }
    return [[language, name] for language, name in (kind.name | hidden).items()]
