import errno
import logging
import re

from sqlalchemy import create_engine, text

from app.server.logs import OneLine


def line_for(fail):
    try:
        fail()
    except Exception as error:
        details = {"msg": "failed\nbadly", "levelname": "ERROR", "exc_info": (None, error, None)}
        return OneLine().format(logging.makeLogRecord(details))
    raise AssertionError("nothing failed")


def test_a_traceback_and_its_cause_are_folded_into_one_line_without_their_values():
    def read_number():
        try:
            int("hemlig")
        except ValueError as error:
            raise LookupError("hemlig") from error

    place = r"server/test_logs.py:\d+"
    assert re.fullmatch(
        rf"\d{{4}}-\d\d-\d\dT\d\d:\d\d:\d\dZ ERROR failed badly"
        rf" error=LookupError\(\) at {place} read_number < {place} line_for;"
        rf" after ValueError\(\) at {place} read_number",
        line_for(read_number),
    )


def test_what_ails_the_disk_is_logged_without_the_files_name():
    def write():
        raise OSError(errno.ENOSPC, "No space left on device", "hemlig.xlsx")

    assert "OSError(No space left on device)" in line_for(write)
    assert "hemlig" not in line_for(write)


def test_what_ails_the_database_is_logged_without_the_query():
    with create_engine("sqlite://").connect() as connection:
        query = text("SELECT * FROM game WHERE token = :token")
        line = line_for(lambda: connection.execute(query, {"token": "hemlig"}))
    assert "OperationalError(no such table: game)" in line
    assert "hemlig" not in line
