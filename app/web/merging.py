"""Merging a form with what somebody else saved while it was open."""

from collections.abc import Hashable, Mapping
from hashlib import blake2s
from typing import Generic, NamedTuple, TypeVar

Name = TypeVar("Name", bound=Hashable)
Value = TypeVar("Value")


class Merge(NamedTuple, Generic[Name, Value]):
    values: dict[Name, Value]  # the form's changes, and the stored values of the other fields
    clashes: list[Name]  # the fields that both changed, to different values


def checksums(values: Mapping[Name, Value]) -> str:
    """For a form's hidden `based_on`: enough to tell later which fields have changed."""
    return ".".join(_checksum(name, value) for name, value in values.items())


def merge(
    based_on: str, mine: Mapping[Name, Value], stored: Mapping[Name, Value]
) -> Merge[Name, Value]:
    """A three-way merge of a form with what is stored. `stored` has a value for every field."""
    as_opened = set(based_on.split("."))
    values, clashes = dict(mine), []
    for name, value in mine.items():
        if _checksum(name, value) in as_opened:
            values[name] = stored[name]
        elif value != stored[name] and _checksum(name, stored[name]) not in as_opened:
            clashes.append(name)
    return Merge(values, clashes)


def _checksum(name: object, value: object) -> str:
    return blake2s(repr((name, value)).encode(), digest_size=6).hexdigest()
