"""How old a class probably is. It only decides what is proposed first."""

import re

from app.db import Database
from app.i18n import current_language
from app.library.playable_sets import offered_sets

_YEAR = re.compile(r"(?:klass|åk|årskurs|class|year|grade)?\W*([1-9])(?!\d)", re.IGNORECASE)
_PROGRAMME = re.compile(r"[A-ZÅÄÖ]{2,5} ?\d")  # as gymnasiet names its classes: SA23b, TE1


def age_in_name(name: str) -> int | None:
    """The age at the start of the school year: 14 for "8B"."""
    if year := _YEAR.match(name):
        return int(year[1]) + 6
    return 17 if _PROGRAMME.match(name) else None


def years_outside(age: int, youngest: int | None, oldest: int | None) -> int:
    return max((youngest or age) - age, age - (oldest or age), 0)


def set_for_class(database: Database, name: str) -> int | None:
    """The id of the first set in the visitor's language for the age in the class's name."""
    if (age := age_in_name(name)) is None:
        return None
    for details, _topics in offered_sets(database):
        fits = not years_outside(age, details.min_age, details.max_age)
        if fits and details.language == current_language():
            return details.id
    return None
