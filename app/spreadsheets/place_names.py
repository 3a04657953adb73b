"""Places as people write them: "Korridoren", "korridor", "the corridor"."""

import re
from collections.abc import Mapping

from app.i18n import SWEDISH
from app.text import fold

_DEFINITE = re.compile(r"^the |e[nt]$")


class PlaceNames:
    """The site's places: each key with its name per language."""

    def __init__(self, names: Mapping[str, Mapping[str, str]]) -> None:
        self._names = names
        spellings = [(fold(name), key) for key, each in names.items() for name in each.values()]
        # The last wins: a name goes before "korridor" for "korridoren", and a key before both.
        self._keys = {_DEFINITE.sub("", name): key for name, key in spellings}
        self._keys |= {name[:-1]: key for name, key in spellings if name.endswith("an")}
        self._keys |= dict(spellings) | {fold(key): key for key in names}

    def find(self, name: str) -> str:
        """Its key, or "" if the site has no such place."""
        return name if name in self._names else self._keys.get(fold(name), "") if name else ""

    def name(self, key: str, language: str) -> str:
        """The name to write in a file, or the key if another place has that name too."""
        by_language = self._names.get(key, {})
        name = by_language.get(language) or by_language.get(SWEDISH, "")
        return name if self.find(name) == key else key
