"""When the types of violence that a team names are right."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class AnswerKey:
    required: tuple[str, ...]
    accepted: tuple[str, ...] = ()

    def missed(self, answer: Iterable[str]) -> set[str]:
        return set(self.required).difference(answer)

    def mistaken(self, answer: Iterable[str]) -> set[str]:
        return set(answer).difference(self.required, self.accepted)

    def is_right(self, answer: tuple[str, ...]) -> bool:
        return not self.missed(answer) and not self.mistaken(answer)
