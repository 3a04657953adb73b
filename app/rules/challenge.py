"""Whether a creature may challenge the card beside it."""

from dataclasses import dataclass

from app.rules.board.moves import Sum
from app.rules.moves import Strategy


@dataclass(frozen=True, slots=True)
class Bonus:
    amount: int
    strategy: Strategy | None = None  # without a symbol it counts against any side

    def against(self, symbol: Strategy | None) -> int:
        return self.amount if self.strategy in (None, symbol) else 0


def sum_of_bonuses(
    symbol: Strategy | None,
    creature: Bonus | None,
    character: Bonus | None,
    effect: Bonus | None,
    *,
    easier: bool,
) -> int:
    """What is added to a creature's number against a side with that symbol."""
    bonuses = (character, effect) if easier else (creature, character, effect)
    return sum(bonus.against(symbol) for bonus in bonuses if bonus)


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
        return bonus.against(self.symbol) if bonus else 0

    @property
    def total(self) -> int:
        bonuses = (self.creature_bonus, self.character_bonus, self.effect_bonus)
        return self.own + sum_of_bonuses(self.symbol, *bonuses, easier=self.easier)

    @property
    def is_allowed(self) -> bool:
        return Sum(self.own, self.total - self.own, self.against).wins
