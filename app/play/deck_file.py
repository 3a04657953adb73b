"""Opening a deck file, for either game."""

import tomllib
from pathlib import Path
from typing import Any

from app.i18n import _


class DeckError(Exception):
    """`faults` holds a sentence for each, which names the file, the card and the field."""

    def __init__(self, *faults: str) -> None:
        super().__init__("\n".join(faults))
        self.faults = faults


def read_tables(path: Path, max_bytes: int) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            content = file.read(max_bytes + 1)
        if len(content) <= max_bytes:
            return tomllib.loads(content.decode("utf-8-sig"))
        sentence, detail = _("%(file)s är större än %(detail)s byte."), str(max_bytes)
    except OSError as error:
        sentence, detail = _("%(file)s går inte att läsa (%(detail)s)."), str(error.strerror)
    except UnicodeDecodeError:
        sentence, detail = _("%(file)s ska sparas som %(detail)s."), "UTF-8"
    except (ValueError, RecursionError) as error:
        sentence, detail = _("%(file)s är inte giltig TOML: %(detail)s."), str(error)
    raise DeckError(sentence % {"file": path, "detail": detail})
