"""How old a class probably is. It only decides what is proposed first."""

import re

_YEAR = re.compile(r"(?:klass|åk|årskurs|class|year|grade)?\W*([1-9])(?!\d)", re.IGNORECASE)
_PROGRAMME = re.compile(r"[A-ZÅÄÖ]{2,5} ?\d")  # as gymnasiet names its classes: SA23b, TE1


def age_in_name(name: str) -> int | None:
    """The age at the start of the school year: 14 for "8B"."""
    if year := _YEAR.match(name):
        return int(year[1]) + 6
    return 17 if _PROGRAMME.match(name) else None


def years_outside(age: int, youngest: int | None, oldest: int | None) -> int:
    return max((youngest or age) - age, age - (oldest or age), 0)
