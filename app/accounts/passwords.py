"""Hashing passwords. It is slow on purpose, so never do it inside a transaction."""

from threading import Lock

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

# One lane and one hash at a time: a flood costs a worker one core and 46 MiB, and no more.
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
