"""Translations. Each keeps the wording that it was made from, and is shown only beside that."""

from datetime import datetime

from sqlalchemy import JSON
from sqlmodel import Field

from app.db.tables.base import Base


class TranslationVersion(Base):
    scenario_id: int = Field(foreign_key="scenario.id", ondelete="CASCADE", primary_key=True)
    language: str = Field(primary_key=True)
    version: int  # counts from 1
    texts: dict[str, str] = Field(sa_type=JSON)  # by field; empty once an admin has removed it
    original: dict[str, str] = Field(sa_type=JSON)
    model_written: bool
    author: str  # empty for one that we ship
    saved_at: datetime | None  # unknown, like the author, for one from release 1.1.0


class ScenarioTranslation(TranslationVersion, table=True):
    __tablename__ = "scenario_translation"

    shipped: bool  # true until an admin changes it; upgrades replace only shipped ones


class EarlierTranslation(TranslationVersion, table=True):
    """A version that has been replaced. Never changed once stored."""

    __tablename__ = "earlier_translation"

    version: int = Field(primary_key=True)


class TermTranslation(Base, table=True):
    """An admin's translation of a term, such as the name of a type of violence."""

    __tablename__ = "term_translation"

    language: str = Field(primary_key=True)
    original: str = Field(primary_key=True)  # in Swedish
    text: str
    earlier: list[str] = Field(default_factory=list, sa_type=JSON)  # the texts that it replaced
