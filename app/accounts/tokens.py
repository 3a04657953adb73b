"""Secrets that we hand out. The database gets only their hashes, so a backup opens nothing."""

import hashlib
import secrets
from datetime import datetime, timedelta
from typing import TypeVar

from sqlmodel import Session, col, delete

from app.db.tables.accounts import KnownDevice, Login, OneTimeLink, Token

T = TypeVar("T", bound=Token)


def hash_token(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def issue(
    session: Session,
    kind: type[Token],
    now: datetime,
    lifetime: timedelta,
    token: str = "",
    **details: object,
) -> str:
    forget_expired_tokens(session, now)
    token = token or secrets.token_urlsafe(24)  # not `visit.random`, which can be seeded
    session.add(kind(token_hash=hash_token(token), expires_at=now + lifetime, **details))
    return token


def look_up(session: Session, kind: type[T], token: str, now: datetime) -> T | None:
    found = session.get(kind, hash_token(token))
    return found if found and found.expires_at > now else None


def revoke(session: Session, kind: type[Token], token: str) -> None:
    session.exec(delete(kind).where(col(kind.token_hash) == hash_token(token)))


def forget_expired_tokens(session: Session, now: datetime) -> None:
    for kind in (Login, KnownDevice, OneTimeLink):
        session.exec(delete(kind).where(col(kind.expires_at) <= now))
