"""A request that waits for a second connection while it holds one can drain the pool."""

import threading
from contextlib import contextmanager

import pytest


@pytest.fixture
def nested(database, monkeypatch):
    """Gets an entry for each transaction that a thread opens inside another."""
    found, busy = [], set()

    def watched(begin):
        @contextmanager
        def transaction():
            thread = threading.get_ident()
            if thread in busy:
                found.append(begin.__name__)
            busy.add(thread)
            try:
                with begin() as session:
                    yield session
            finally:
                busy.discard(thread)

        return transaction

    monkeypatch.setattr(database, "read", watched(database.read))
    monkeypatch.setattr(database, "write", watched(database.write))
    return found


@pytest.mark.database("sqlite")
def test_the_admin_menu_counts_the_inbox_outside_the_pages_own_transaction(admin, nested):
    for page in ("importera", "inkorg/radera-klara"):
        assert admin.open(f"/admin/{page}").status == 200
    for form in ("set/nytt", "set/1/uppgifter", "delar/valdstyper", "delar/valdstyper/verbal"):
        assert admin.http.post(f"/admin/{form}", data={"name": ""}).status_code == 422
    assert nested == []
