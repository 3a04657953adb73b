"""Which passwords may be chosen, and hashing them.

Hashing is slow on purpose, so never do it inside a transaction.
"""

import re
from functools import cache
from threading import Lock

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError
from zxcvbn.frequency_lists import FREQUENCY_LISTS  # type: ignore[import-untyped]

from app.i18n import _

# One hash at a time on one thread, so a flood of logins costs a worker at most one core and 46 MiB.
_argon2 = PasswordHasher(memory_cost=46 * 1024, time_cost=2, parallelism=1)
_one_at_a_time = Lock()


def hash_password(password: str) -> str:
    with _one_at_a_time:
        return _argon2.hash(password)


def password_matches(password: str, stored: str | None) -> bool:
    if stored is None:
        hash_password(password)  # so that the time taken does not tell who is an admin
        return False
    try:
        with _one_at_a_time:
            return _argon2.verify(stored, password)
    except VerificationError:
        return False


MIN_LENGTH = 8
MAX_LENGTH = 256

# Words that a Swedish pupil would guess, and that English password lists lack.
_LOCAL_WORDS = """
    admin beastander hejsan hejhej hemlig hemligt höst klassrum larare losenord lärare lösen
    lösenord skola skolan sommar sverige valkommen vinter välkommen
"""
_RUNS = ("1234567890" * 3, "abcdefghijklmnopqrstuvwxyzåäö", "qwertyuiopåasdfghjklöäzxcvbnm")
_DECORATED_WORD = re.compile(r"[\W\d_]{0,6}([^\W\d_]{4,})[\W\d_]{0,6}")
_REPETITION = re.compile(r"(.{1,4})\1+")


def password_error(password: str, email: str) -> str | None:
    if len(password) < MIN_LENGTH:
        return _("Lösenordet behöver minst %(count)s tecken.") % {"count": MIN_LENGTH}
    if len(password) > MAX_LENGTH:
        return _("Lösenordet får ha högst %(count)s tecken.") % {"count": MAX_LENGTH}
    if _is_easy_to_guess(password.lower(), email):
        return _("Lösenordet är för lätt att gissa. Prova tre eller fyra ord som inte hör ihop.")
    return None


def _is_easy_to_guess(password: str, email: str) -> bool:
    decorated = _DECORATED_WORD.fullmatch(password)  # such as "Sommar2026!"
    guesses = {password, decorated[1]} if decorated else {password}
    return bool(
        guesses & _common_passwords()
        or guesses & {email, email.partition("@")[0], *re.split(r"\W", email)}
        or _REPETITION.fullmatch(password)
        or any(password in run or password in run[::-1] for run in _RUNS)
    )


@cache
def _common_passwords() -> frozenset[str]:
    # Only zxcvbn's list: its scoring can take seconds on a password full of symbols.
    return frozenset([*FREQUENCY_LISTS["passwords"], *_LOCAL_WORDS.split()])
