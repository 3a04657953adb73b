import pytest

from app.ishav.log import GAMES


@pytest.fixture
def dealt(database, clock):
    """Stores a game with the given deal, and returns its address."""

    def store(setup):
        with database.write_concurrently() as connection:
            return f"/ishavsspelet/spel/{GAMES.start(connection, setup, clock()).token}"

    return store
