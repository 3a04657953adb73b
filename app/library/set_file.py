"""A scenario set as a .toml file: the format of scenarios/."""

import tomllib
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from app.db.tables.wording import Wording
from app.library.scenario import ScenarioText


class FileTranslation(Wording, extra="forbid"):
    pass


class FileScenario(ScenarioText, extra="forbid", frozen=True):
    id: str
    # By language, from format 2. Not dumped with the rest, since format 1 has no such key.
    translations: dict[str, FileTranslation] = Field(default={}, exclude=True)
    model_translated: tuple[str, ...] = Field(default=(), exclude=True)  # languages

    @property
    def content(self) -> ScenarioText:
        return ScenarioText(**self.model_dump(exclude={"id", "translations"}))


class SetFile(BaseModel):
    model_config = ConfigDict(extra="forbid")

    format: Literal[1, 2] = 1
    slug: str
    name: str
    description: str = ""
    language: str = Field(default="sv", pattern=r"^[a-z]{2,3}$")
    min_age: int | None = Field(default=None, ge=0, le=120)
    max_age: int | None = Field(default=None, ge=0, le=120)
    order: int = 0
    model_written: bool = False
    reviewed_by: str = ""
    scenarios: list[FileScenario]


def read_set_file(path: Path) -> SetFile:
    return SetFile.model_validate(tomllib.loads(path.read_text(encoding="utf-8")))
