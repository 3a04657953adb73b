"""Translations. Each keeps the wording that it was made from, and is shown only beside that."""

from sqlalchemy import JSON
from sqlmodel import Field

from app.db.tables.base import Table


class ScenarioTranslation(Table, table=True):
    __tablename__ = "scenario_translation"

    scenario_id: int = Field(foreign_key="scenario.id", ondelete="CASCADE", primary_key=True)
    language: str = Field(primary_key=True)
    texts: dict[str, str] = Field(sa_type=JSON)  # by field; empty once an admin has removed it
    original: dict[str, str] = Field(sa_type=JSON)
    model_written: bool
    shipped: bool  # until an admin changes it; only then is it safe from upgrades


class TermTranslation(Table, table=True):
    """An admin's translation of a type's or a strategy's name or description."""

    __tablename__ = "term_translation"

    language: str = Field(primary_key=True)
    original: str = Field(primary_key=True)  # in Swedish
    text: str
