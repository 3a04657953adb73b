"""What would make a scenario or a set better. Unlike a fault, advice never stops a save."""

from app.library.advice.for_scenario import scenario_advice, set_scenarios_advice
from app.library.advice.for_set import set_advice
from app.library.advice.kinds import Advice, Kind
from app.library.advice.readability import lix, lix_limit

__all__ = [
    "Advice",
    "Kind",
    "lix",
    "lix_limit",
    "scenario_advice",
    "set_advice",
    "set_scenarios_advice",
]
