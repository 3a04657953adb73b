"""Types of violence as people write them: "Fysiskt våld", "fysisk och verbalt", an x."""

import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from difflib import get_close_matches

from app.i18n import SWEDISH
from app.spreadsheets.place_names import PlaceNames
from app.text import clean, fold

_JOINT = re.compile(r"[,;/\n&+|•]|\b(?:och|samt|and)\b", re.IGNORECASE)
_DESCRIPTION = re.compile(r"(?<=\w) ?\([^()]*\)")
_FILLER = {"vald", "valdet", "violence"}
_NOTHING = {"", "ingen", "inga", "inget", "none"}
_MAX_PARTS_IN_NAME = 4
_MAX_JOINTS = 40

_TICKED = {"x", "×", "ja", "j", "yes", "y", "1", "sant", "true", *"✓✔✅☑☒✗✘√"}
_UNTICKED = {"", "nej", "n", "no", "0", "falskt", "false", "-", "–", "☐"}
_ALSO = {"(x)", "godtas", "godtas också", "accepted", "also accepted"}


def _stem(name: str) -> str:
    """Fysiskt, fysiska and fysisk våld are all "fysisk"."""
    words = [word for word in fold(name).split() if word not in _FILLER]
    return " ".join(word[:-1] if len(word) > 3 and word[-1] in "ta" else word for word in words)


def spelling(word: str) -> str:
    """What "Fysikst" and "fysikst våld" have in common, so that an admin is asked once."""
    return " ".join(part for part in fold(word).split() if part not in _FILLER) or fold(word)


class TypeNames:
    """The site's types of violence: each key with its name per language, in the site's order.

    A retired type is still read, since stored scenarios and their exports may have it.
    The places go with the types, since a file names both.
    """

    def __init__(
        self,
        names: Mapping[str, Mapping[str, str]],
        retired: Collection[str] = (),
        places: PlaceNames | None = None,
    ) -> None:
        self.names = names
        self.places = places or PlaceNames({})
        self.in_use = [key for key in names if key not in retired]
        # The last wins: a name goes before a key, as an admin may give one type another's name.
        spellings = [(key, key) for key in names]
        for swedish in (False, True):
            spellings += [
                (name, key)
                for key, by_language in names.items()
                for language, name in by_language.items()
                if name and (language == SWEDISH) is swedish
            ]
        self._exact = {clean(name).casefold(): key for name, key in spellings}
        self._stems = {stem: key for name, key in spellings if (stem := _stem(name))}

    def name(self, key: str, language: str = SWEDISH) -> str:
        by_language = self.names.get(key, {})
        return by_language.get(language) or by_language.get(SWEDISH) or key

    def unmistakable_name(self, key: str, language: str = SWEDISH) -> str:
        """The name to write in a file, or the key if another type has that name too."""
        name = self.name(key, language).lower()
        return name if self.find(name) == key else key

    def in_order(self, keys: Collection[str]) -> tuple[str, ...]:
        return tuple(key for key in self.names if key in keys)

    def find(self, name: str) -> str | None:
        exact = self._exact.get(name.strip().casefold())
        return exact or self._stems.get(_stem(name))

    def suggest(self, name: str) -> str | None:
        close = get_close_matches(_stem(name), self._stems, n=1, cutoff=0.7)
        return self._stems[close[0]] if close else None

    def split(self, cell: str) -> tuple[set[str], list[str]]:
        """The keys that a cell names, and the words in it that name no type."""
        cell = _DESCRIPTION.sub(self._unless_about_a_type, cell)
        joints = list(_JOINT.finditer(cell))
        if len(joints) > _MAX_JOINTS:
            return set(), [cell]
        starts = [0, *(joint.end() for joint in joints)]
        ends = [*(joint.start() for joint in joints), len(cell)]
        keys, unknown, part = set(), [], 0
        while part < len(starts):
            # The longest run goes first, for a type with a name such as "Hot och tvång".
            for last in reversed(range(part, min(part + _MAX_PARTS_IN_NAME, len(starts)))):
                if key := self.find(cell[starts[part] : ends[last]]):
                    keys.add(key)
                    part = last
                    break
            else:
                written = cell[starts[part] : ends[part]].strip()
                each = [self._stems.get(word) for word in _stem(written).split()]
                if each and all(each):
                    keys.update(filter(None, each))
                elif fold(written) not in _NOTHING:
                    unknown.append(written)
            part += 1
        return keys, unknown

    def only_types(self, cell: str) -> bool:
        keys, unknown = self.split(cell)
        return bool(keys) and not unknown

    def _unless_about_a_type(self, description: re.Match[str]) -> str:
        """Drops a bracket such as "(slag, knuffar)", but not one that names a type."""
        text = description[0]
        names_a_type = any(word in self._stems for word in _stem(text).split())
        in_a_name = any(text.casefold() in name for name in self._exact)
        return text if names_a_type or in_a_name else ""

    def mark(self, cell: str, key: str) -> str | None:
        """What a cell in a type's own column says: "yes", "no", "also", or None if unclear."""
        sign = cell.casefold().rstrip("\ufe0f")
        with suppress(ValueError):
            sign = f"{float(sign.replace(',', '.')):g}"
        if sign in _UNTICKED:
            return "no"
        if sign in _TICKED or self.find(cell) == key:
            return "yes"
        return "also" if sign in _ALSO else None
