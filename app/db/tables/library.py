"""Scenario sets, and the game's other editable data. A dict holds a text per language."""

from datetime import datetime

from sqlalchemy import JSON, UniqueConstraint
from sqlmodel import Field

from app.db.tables.base import NEVER_REUSE_IDS, Numbered, Table


class ScenarioSet(Numbered, table=True):
    __tablename__ = "scenario_set"

    slug: str = Field(unique=True)
    name: str
    description: str = ""
    language: str = "sv"
    min_age: int | None = None
    max_age: int | None = None
    reviewed_by: str = ""
    model_written: bool = False
    built_in: bool = False
    published: bool = False
    archived: bool = False
    position: int = 0


class Scenario(Numbered, table=True):
    __tablename__ = "scenario"
    __table_args__ = (UniqueConstraint("set_id", "key"),)

    set_id: int = Field(foreign_key="scenario_set.id")
    key: str  # its id in files
    position: int = 0
    removed: bool = False
    revision_id: int = 0  # the current one; no foreign key, since revisions point back here
    shipped_hash: str | None = None  # of the built-in text, to tell an admin's edit from ours


class Revision(Numbered, table=True):
    """Never changed once stored, so a match can hold on to it."""

    __tablename__ = "revision"
    __table_args__ = NEVER_REUSE_IDS

    scenario_id: int | None = Field(foreign_key="scenario.id", index=True)  # none outside a set
    author: str  # empty for a built-in text
    saved_at: datetime
    title: str
    text: str
    required: list[str] = Field(sa_type=JSON)
    accepted: list[str] = Field(sa_type=JSON)
    explanation: str
    direct: str
    distract: str
    cooperate: str
    afterwards: str
    question: str
    topics: list[str] = Field(sa_type=JSON)


class Listed(Table):
    """An entry in a short list that admins keep."""

    key: str = Field(primary_key=True)
    name: dict[str, str] = Field(sa_type=JSON)
    position: int = 0
    retired: bool = False


class ViolenceType(Listed, table=True):
    __tablename__ = "violence_type"

    description: dict[str, str] = Field(sa_type=JSON)
    example: dict[str, str] = Field(sa_type=JSON)
    art: str = "other"
    sensitive: bool = False


class Character(Listed, table=True):
    __tablename__ = "game_character"

    strategy: str
    bonus: int


class HelpContact(Listed, table=True):
    __tablename__ = "help_contact"

    description: dict[str, str] = Field(sa_type=JSON)
    phone: str = ""
    url: str = ""
