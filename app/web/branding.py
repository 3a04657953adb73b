"""The site's name, logo, foot line and operator, and which uploaded pictures exist.

Each worker keeps a copy and polls for changes. So no tap pays a query for them, and an error
page has them while the database is down.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from threading import Event, Lock, Thread

from sqlalchemy.exc import SQLAlchemyError
from sqlmodel import Session, select

from app.db import Database, UnavailableError
from app.db.tables.library import Picture, SiteBranding
from app.db.tables.site import Operator

DEFAULT_NAME = "Beastander"


@dataclass(frozen=True)
class Branding:
    name: str
    logo: str  # for the `art` macro
    icon: str  # an uploaded picture's key, or empty
    foot_line: Mapping[str, str]  # per language
    operator: str  # who is responsible; empty if nobody has said
    operator_contact: str
    pictures: frozenset[str]  # keys; a match may hold the key of one that has been erased


def stored_branding(session: Session) -> SiteBranding:
    return session.exec(select(SiteBranding)).first() or SiteBranding()


def stored_operator(session: Session) -> Operator:
    return session.exec(select(Operator)).first() or Operator()


class BrandingCache:
    current: Branding
    seconds_between_polls = 2.0

    def __init__(self, database: Database, default_operator: str) -> None:
        self._database = database
        self._default_operator = default_operator
        self._lock = Lock()  # or a slow poll could put back what was just replaced
        self.refresh()

    def refresh(self) -> None:
        with self._lock, self._database.read() as session:
            row, operator = stored_branding(session), stored_operator(session)
            self.current = Branding(
                name=row.name or DEFAULT_NAME,
                logo=row.logo or "logo",
                icon=row.icon,
                foot_line=row.foot_line,
                operator=operator.name or self._default_operator,
                operator_contact=operator.contact,
                pictures=frozenset(session.exec(select(Picture.key))),
            )

    @contextmanager
    def polling(self) -> Iterator[None]:
        stop = Event()
        thread = Thread(target=self._poll, args=(stop,), name="branding", daemon=True)
        thread.start()
        try:
            yield
        finally:
            stop.set()
            thread.join()

    def _poll(self, stop: Event) -> None:
        while not stop.wait(self.seconds_between_polls):
            with suppress(UnavailableError, SQLAlchemyError):  # requests log an outage
                self.refresh()
