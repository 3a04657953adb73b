"""What every command starts from, or the one sentence that says why it cannot."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

import click
from pydantic import ValidationError
from sqlalchemy.exc import SQLAlchemyError

from app.db import Database
from app.server import open_database
from app.settings import Settings
from app.web.language import _


def read_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        fault = error.errors()[0]
        name = f"BEASTANDER_{fault['loc'][0]}".upper()
        cause = fault["msg"].removeprefix("Value error, ")
        raise click.ClickException(f"{name} is not valid: {cause}.") from None


@contextmanager
def prepared_database(settings: Settings) -> Iterator[Database]:
    try:
        with closing(open_database(settings)) as database:
            yield database
    except (OSError, SQLAlchemyError) as error:
        cause = str(getattr(error, "orig", error)).splitlines()[0]
        message = _("Databasen går inte att använda: %(cause)s")
        raise click.ClickException(message % {"cause": cause}) from None
