"""The log: one line an event, on standard error, with nothing that a visitor sent."""

import logging
from datetime import UTC, datetime
from pathlib import Path
from traceback import walk_tb

from sqlalchemy.exc import OperationalError

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"()": f"{__name__}.OneLine"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "app": {"level": "INFO"},
        "python_multipart": {"level": "CRITICAL"},  # it quotes the forms that it cannot read
    },
}


class OneLine(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, UTC)
        line = f"{time:%Y-%m-%dT%H:%M:%SZ} {record.levelname} {record.getMessage()}"
        if record.exc_info and (error := record.exc_info[1]):
            line += " error=" + "; after ".join(map(_in_one_line, _chain(error)))
        return " ".join(line.split())


def _chain(error: BaseException | None) -> list[BaseException]:
    chain = []
    while error is not None and error not in chain:
        chain.append(error)
        error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    return chain


def _in_one_line(error: BaseException) -> str:
    """An exception's type and traceback on one line, with the innermost call first."""
    places = [
        f"{'/'.join(Path(frame.f_code.co_filename).parts[-2:])}:{line} {frame.f_code.co_name}"
        for frame, line in walk_tb(error.__traceback__)
    ]
    return f"{type(error).__name__}({_safe_message(error)}) at {' < '.join(reversed(places))}"


def _safe_message(error: BaseException) -> str:
    """An exception's message, only for kinds that never quote a visitor's data."""
    match error:
        case OperationalError():
            return str(error.orig).partition("\n")[0]
        case OSError():
            return error.strerror or ""
        case _:
            return ""
