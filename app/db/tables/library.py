"""Scenario sets, and the game's other editable data. A dict holds a text per language."""

from datetime import datetime

from sqlalchemy import JSON, Index, UniqueConstraint
from sqlmodel import Field

from app.db.tables.base import NEVER_REUSE_IDS, Base, Numbered
from app.db.tables.wording import Wording


class ScenarioSet(Numbered, table=True):
    __tablename__ = "scenario_set"

    slug: str = Field(unique=True)
    name: str
    description: str = ""
    language: str = "sv"
    min_age: int | None = None
    max_age: int | None = None
    reviewed_by: str = ""
    reviewed_at: datetime | None = None  # unknown for a review stated in a file or in 1.0.0
    model_written: bool = False
    built_in: bool = False
    published: bool = False
    archived: bool = False
    position: int = 0


class Scenario(Numbered, table=True):
    __tablename__ = "scenario"
    __table_args__ = (
        UniqueConstraint("set_id", "key"),
        # Counting a set's scenarios, and checking a cached copy of it, read this index alone.
        Index(
            "ix_scenario_counts",
            "set_id",
            "removed",
            "revision_id",
            "reviewed_revision_id",
            "position",
        ),
    )

    set_id: int = Field(foreign_key="scenario_set.id")
    key: str  # its id in files
    position: int = 0
    removed: bool = False
    revision_id: int = 0  # the current one; no foreign key, since revisions point back here
    reviewed_revision_id: int = 0  # the latest that a reviewer has approved
    shipped_hash: str | None = None  # of the built-in text, to tell an admin's edit from ours


class Revision(Numbered, Wording, table=True):
    """Never changed once stored, so a match can hold on to it."""

    __tablename__ = "revision"
    __table_args__ = NEVER_REUSE_IDS

    scenario_id: int | None = Field(foreign_key="scenario.id", index=True)  # none outside a set
    author: str  # empty for a built-in text
    saved_at: datetime
    place: str = ""
    required: list[str] = Field(sa_type=JSON)
    accepted: list[str] = Field(sa_type=JSON)
    topics: list[str] = Field(sa_type=JSON)


class Listed(Base):
    """An entry in a short list that admins keep."""

    key: str = Field(primary_key=True)
    name: dict[str, str] = Field(sa_type=JSON)
    position: int = 0
    retired: bool = False
    # Translations of a Swedish text that has since changed, by form field, such as "name_en".
    # They are kept here, out of sight, until an admin confirms or rewrites them.
    outdated: dict[str, str] = Field(default_factory=dict, sa_type=JSON)


class ViolenceType(Listed, table=True):
    __tablename__ = "violence_type"

    description: dict[str, str] = Field(sa_type=JSON)
    example: dict[str, str] = Field(sa_type=JSON)
    art: str = "other"
    picture: str = ""  # the key of an uploaded one, which is shown instead of `art`
    sensitive: bool = False
    # [language, name] pairs, for finding the explanations that still use one.
    former_names: list[list[str]] = Field(default_factory=list, sa_type=JSON)


class Character(Listed, table=True):
    __tablename__ = "game_character"

    strategy: str
    bonus: int
    picture: str = ""  # the key of an uploaded one


class Place(Listed, table=True):
    __tablename__ = "place"

    scene: str = "anywhere"  # one of our drawings
    picture: str = ""  # the key of an uploaded one, which is shown instead


class Topic(Listed, table=True):
    """Scenarios hold a topic's name as it was typed, so every name that it has had is kept."""

    __tablename__ = "topic"

    heading: str = "other"
    words: str = ""  # other words that a search finds it by
    sensitive: bool = False
    former_names: list[list[str]] = Field(default_factory=list, sa_type=JSON)  # [language, name]
    unconfirmed: bool = False  # it came with a scenario, and no admin has looked it over


class HelpContact(Listed, table=True):
    __tablename__ = "help_contact"

    description: dict[str, str] = Field(sa_type=JSON)
    phone: str = ""
    url: str = ""
    min_age: int | None = None
    max_age: int | None = None
    after_match: bool = True  # the others are shown on the help page alone


class Picture(Base, table=True):
    """An uploaded picture. It never changes, so a match can refer to it by key."""

    __tablename__ = "picture"

    key: str = Field(primary_key=True)  # a hash of the content, and a file extension
    content: bytes


class SiteBranding(Base, table=True):
    """The site's own name and logo. One row at most; an empty field means the default."""

    __tablename__ = "branding"

    key: str = Field(default="site", primary_key=True)
    name: str = ""
    foot_line: dict[str, str] = Field(default_factory=dict, sa_type=JSON)
    logo: str = ""  # a picture's key
    icon: str = ""  # the logo on a square, for tabs and home screens
