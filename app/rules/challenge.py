"""Whether a creature may challenge the card beside it."""

from dataclasses import dataclass

from app.rules.board.moves import Sum
from app.rules.moves import Strategy


@dataclass(frozen=True, slots=True)
class Bonus:
    amount: int
    strategy: Strategy | None = None  # without a symbol it counts against any side


@dataclass(frozen=True, slots=True, kw_only=True)
class Challenge:
    """The rule is the same against a scenario card and against another creature."""

    own: int
    against: int
    symbol: Strategy | None = None  # on the challenged side
    creature_bonus: Bonus | None = None
    character_bonus: Bonus | None = None
    effect_bonus: Bonus | None = None
    easier: bool = False

    def added_by(self, bonus: Bonus | None) -> int:
        return bonus.amount if bonus and bonus.strategy in (None, self.symbol) else 0

    @property
    def total(self) -> int:
        creature_bonus = None if self.easier else self.creature_bonus
        bonuses = (creature_bonus, self.character_bonus, self.effect_bonus)
        return self.own + sum(map(self.added_by, bonuses))

    @property
    def is_allowed(self) -> bool:
        return Sum(self.own, self.total - self.own, self.against).wins
