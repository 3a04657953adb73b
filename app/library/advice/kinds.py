"""A piece of advice, and the kinds that there are."""

from enum import StrEnum, auto
from typing import NamedTuple


class Kind(StrEnum):
    TOO_LONG = auto()
    HARD_TO_READ = auto()
    MISSING_PARTS = auto()
    MANY_ACCEPTED = auto()
    NEAR_DUPLICATE = auto()

    TYPE_NEVER_REQUIRED = auto()
    TYPE_NEARLY_ALWAYS_REQUIRED = auto()
    FEW_WITH_ONE_TYPE = auto()
    FEW_WITH_SEVERAL_TYPES = auto()
    FIXED_ANSWER = auto()
    SET_HARD_TO_READ = auto()


class Advice(NamedTuple):
    kind: Kind
    message: str
    field: str = ""  # of ScenarioText, when the advice concerns one
