"""Classes, their lessons, the lessons' tables, which matches those played, and what they met."""

from datetime import datetime
from enum import StrEnum

from sqlalchemy import JSON, UniqueConstraint
from sqlmodel import Field

from app.db.tables.base import NEVER_REUSE_IDS, Base, Numbered


class LessonPhase(StrEnum):
    PLAYING = "playing"
    PAUSED = "paused"
    ENDING = "ending"  # a scenario in progress may be finished
    CLOSED = "closed"


class SchoolClass(Numbered, table=True):
    __tablename__ = "school_class"
    __table_args__ = NEVER_REUSE_IDS

    handle: str = Field(unique=True)  # the public id in its URLs; gives no access
    key: str = Field(unique=True)  # the secret that controls it and its lessons
    name: str
    settings: str = "{}"  # JSON
    used_at: datetime


class Lesson(Numbered, table=True):
    __tablename__ = "lesson"
    __table_args__ = NEVER_REUSE_IDS

    handle: str = Field(unique=True)  # the public id in its URLs; lets a table join
    key: str = Field(unique=True)  # gives control
    code: str | None = Field(unique=True)
    code_expires_at: datetime
    setup: str  # what the teacher asked for, as JSON
    plan_revision_id: int | None = Field(default=None, index=True)  # none for the standard steps
    created_at: datetime = Field(index=True)
    play_began_at: datetime | None = None  # on the latest occasion that it was played
    phase: str = LessonPhase.PLAYING
    warned: bool = False
    locked: bool = False  # to new tables
    version: int = 0  # rises with every change to it or its tables, for the overview's poll
    class_id: int | None = Field(default=None, index=True)
    name: str = ""
    projector_only: bool = False
    debrief_open: bool = False  # to anyone with the projector's address
    network_address: str = ""  # for the QR code, where the server has several
    trial: bool = False  # its class and the statistics learn nothing from it
    trial_of: int | None = Field(default=None, index=True)  # the lesson that it is a copy of
    slide: str = ""  # the one that the projector should show
    slide_turns: int = 0  # how often that has been set, for the projector's poll
    slides_began_at: datetime | None = None  # on the latest occasion that they were turned
    substitute_code: str | None = Field(default=None, index=True)  # replaced with the key

    # Written by 1.0.0 and 1.1.0, and read once by classroom/upgrading.py.
    plan: str = ""
    projected: list[int] = Field(default_factory=list, sa_type=JSON)

    @property
    def ended(self) -> bool:
        return self.phase in (LessonPhase.ENDING, LessonPhase.CLOSED)

    def show_slide(self, slide: str) -> None:
        self.slide = slide
        self.slide_turns += 1


class LessonTable(Numbered, table=True):
    __tablename__ = "lesson_table"
    __table_args__ = (UniqueConstraint("lesson_id", "number"), NEVER_REUSE_IDS)

    lesson_id: int = Field(foreign_key="lesson.id", ondelete="CASCADE")
    number: int
    game_id: int | None = Field(default=None, unique=True)  # its latest match
    calling: bool = False
    removed: bool = False
    move_code: str | None = Field(default=None, unique=True)
    move_code_expires_at: datetime | None = None
    moved_at: datetime | None = None
    ticks: str = ""  # not yet sent as an answer, kept for a move to another tablet


class LessonMatch(Base, table=True):
    __tablename__ = "lesson_match"
    __table_args__ = (UniqueConstraint("lesson_id", "arrival"),)

    game_id: int = Field(foreign_key="game.id", ondelete="CASCADE", primary_key=True)
    lesson_id: int = Field(foreign_key="lesson.id", ondelete="CASCADE")
    table_id: int = Field(foreign_key="lesson_table.id", ondelete="CASCADE", index=True)
    # A token from the form that started the match, so that a resent form starts no other.
    arrival: str


PROJECTOR = 0  # in place of a game's and a table's id


class Encounter(Base, table=True):
    """A scenario that was dealt in one of a lesson's matches, or on its projector."""

    __tablename__ = "encounter"

    lesson_id: int = Field(foreign_key="lesson.id", ondelete="CASCADE", primary_key=True)
    game_id: int = Field(primary_key=True)
    revision_id: int = Field(primary_key=True)
    table_id: int = PROJECTOR
    met: bool = False  # not if it was only skipped, or its draw was undone
    skipped: bool = False
    tries: list[str] = Field(default_factory=list, sa_type=JSON)  # the strategy of each try, or ""
    earlier: bool = False  # carried over from a lesson that 1.0.0 or 1.1.0 linked this one to
    at: datetime
