"""What the editor's buttons do to a plan. Each gives a new plan, and the place to come back to."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from app.i18n import _
from app.library.plans.plan import Plan, Slide, Step

Item = TypeVar("Item")

FREE_KINDS = ("talk", "practice")  # the kinds of step that can be removed or moved


class Changed(NamedTuple):
    plan: Plan
    step: int | None = None  # to open
    anchor: str = ""


def apply_action(plan: Plan, action: str) -> Changed:
    """An action on something that the plan no longer has changes nothing."""
    verb, _space, target = action.partition(" ")
    if verb == "add-step":
        return _add_step(plan)
    if verb.endswith("-scenario"):
        return Changed(_change_scenarios(plan, verb, target), anchor="scenarios")
    for place, step in enumerate(plan.steps):
        number, _dot, slide = target.partition(".")
        if number == str(place):
            return _change_step(plan, verb, place, _change_slides(step, verb, slide))
    return Changed(plan)


def with_scenario(plan: Plan, name: str, in_place_of: str = "") -> Plan:
    names = list(plan.scenarios)
    if name not in names:
        names.insert(names.index(in_place_of) if in_place_of in names else len(names), name)
    kept = tuple(each for each in names if each == name or each != in_place_of)
    return plan.model_copy(update={"scenarios": kept, "scenario_set": ""})


def with_own_scenario(plan: Plan, number: int, in_place_of: str = "") -> Plan:
    own = tuple(dict.fromkeys((*plan.own, number)))
    kept = tuple(name for name in plan.scenarios if name != in_place_of)
    return plan.model_copy(update={"own": own, "scenarios": kept})


def _add_step(plan: Plan) -> Changed:
    place = len(plan.before_play)
    added = Step(minutes=5, title=_("Nytt steg"))
    steps = (*plan.steps[:place], added, *plan.steps[place:])
    return Changed(plan.model_copy(update={"steps": steps}), place, f"step-{place}")


def _change_step(plan: Plan, verb: str, place: int, step: Step) -> Changed:
    steps = [*plan.steps[:place], step, *plan.steps[place + 1 :]]
    if step.kind in FREE_KINDS and verb == "remove-step":
        del steps[place]
        return Changed(plan.model_copy(update={"steps": tuple(steps)}), anchor="steps")
    if step.kind in FREE_KINDS and verb in ("up-step", "down-step"):
        last = len(steps) - (2 if steps[-1].kind == "closing" else 1)
        to = min(max(place + (-1 if verb == "up-step" else 1), 0), last)
        steps, place = _moved(steps, place, to), to
    anchor = f"slide-{place}-{len(step.slides) - 1}" if verb == "add-slide" else f"step-{place}"
    return Changed(plan.model_copy(update={"steps": tuple(steps)}), place, anchor)


def _change_slides(step: Step, verb: str, number: str) -> Step:
    slides = list(step.slides)
    if verb == "add-slide":
        slides.append(Slide(heading=step.title))
    elif verb == "remove-slide":
        slides = [slide for place, slide in enumerate(slides) if str(place) != number]
    return step.model_copy(update={"slides": tuple(slides)})


def _change_scenarios(plan: Plan, verb: str, target: str) -> Plan:
    names = list(plan.scenarios)
    if verb == "remove-own-scenario":
        return plan.model_copy(update={"own": tuple(n for n in plan.own if str(n) != target)})
    if target in names and verb == "remove-scenario":
        names.remove(target)
    elif verb == "up-scenario":
        places = {str(place): place for place in range(len(names))}
        moved, _dot, to = target.partition(".")
        if moved in places and to in places:
            names = _moved(names, places[moved], places[to])
    return plan.model_copy(update={"scenarios": tuple(names)})


def _moved(items: Sequence[Item], place: int, to: int) -> list[Item]:
    moved = list(items)
    moved.insert(to, moved.pop(place))
    return moved
