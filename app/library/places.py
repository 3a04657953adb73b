"""Where a scenario takes place. The place's picture is shown with the scenario."""

from app.db import Database
from app.db.cache import Cache
from app.db.tables.library import Place
from app.library.lists import in_use

ANYWHERE = Place(key="", name={})  # the neutral picture

# Cached so that a tap needs no query. An edit on another worker takes this long to show here.
_recent = Cache[None, dict[str, Place]](10, seconds=5)


def place_of(database: Database, key: str) -> Place:
    """The place with this key, or the neutral one if it is missing, unknown or retired."""
    if (places := _recent.get(database, None)) is None:
        with database.read() as session:
            places = {place.key: place for place in in_use(session, Place)}
        _recent.put(database, None, places)
    return places.get(key, ANYWHERE)


def forget_places() -> None:
    """Empties the cache of places. Call it once an edit is committed."""
    _recent.clear()
