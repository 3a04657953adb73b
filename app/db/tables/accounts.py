"""Admins, and what lets them in. Of every token only the hash is kept."""

from datetime import datetime

from sqlmodel import Field

from app.db.tables.base import NEVER_REUSE_IDS, Base, Numbered


class Account(Numbered, table=True):
    __tablename__ = "admin_account"
    __table_args__ = NEVER_REUSE_IDS

    email: str = Field(unique=True)  # in lower case
    password_hash: str


class Token(Base):
    token_hash: str = Field(primary_key=True)
    expires_at: datetime


class Login(Token, table=True):
    __tablename__ = "admin_login"

    account_id: int = Field(foreign_key="admin_account.id", ondelete="CASCADE")


class KnownDevice(Token, table=True):
    """A browser that has logged in before, and so has its own limit on wrong passwords."""

    __tablename__ = "admin_device"

    account_id: int = Field(foreign_key="admin_account.id", ondelete="CASCADE")


class OneTimeLink(Token, table=True):
    """Lets its holder choose a password. The link for the first admin has no e-mail or issuer."""

    __tablename__ = "admin_link"

    email: str | None
    issuer_id: int | None = Field(foreign_key="admin_account.id", ondelete="CASCADE")
