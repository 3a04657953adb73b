"""The names that teams and players give themselves."""

from collections.abc import Sequence

from app.i18n import _
from app.text import visible


def invisible_name_fault(names: Sequence[str]) -> str | None:
    """The message for a name with no visible character.

    An empty name is fine: it gets a default.
    """
    if any(name and not visible(name) for name in names):
        return _("Ett av namnen har bara osynliga tecken. Skriv ett annat, eller töm rutan.")
    return None


def look_alike(names: Sequence[str]) -> bool:
    return len({visible(name).casefold() for name in names}) < len(names)
