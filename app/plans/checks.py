"""The limits of a plan, and what keeps one from being saved."""

from collections.abc import Iterator, Sequence

from app.i18n import _
from app.library.chosen import MAX_CHOSEN
from app.library.plans.plan import Plan, Step
from app.library.plans.revisions import as_json
from app.library.topics import Topics

MAX_TITLE = 100
MAX_TEXT = 2000
MAX_STEPS = 15
MAX_SLIDES = 6  # in a step
MAX_LINES = 12
MAX_MINUTES = 120  # of a step
MAX_SIZE = 25_000  # characters in the whole plan, as it is stored
AGES = range(3, 100)

_Errors = Iterator[tuple[str, str]]


def check_plan(plan: Plan, topics: Topics) -> dict[str, str]:
    """Messages by the id of their field."""
    errors = dict(_check_details(plan, topics))
    if len(plan.steps) > MAX_STEPS:
        errors["steps"] = _("En plan kan ha högst %(limit)s steg.") % {"limit": MAX_STEPS}
    for place, step in enumerate(plan.steps[:MAX_STEPS]):
        where = _("Steg %(number)s") % {"number": place + 1}
        errors |= {id_: f"{where}: {text}" for id_, text in _check_step(step, place, topics)}
        if step.kind == "play" and not step.minutes:  # what a short "Minuter i allt" leads to
            message = _("De andra stegen tar %(minutes)s minuter, så spelet får ingen tid.")
            errors[f"step-{place}-minutes"] = message % {"minutes": plan.minutes}
    if len(plan.scenarios) + len(plan.own) > MAX_CHOSEN:
        message = _("En plan kan ha högst %(limit)s scenarier.")
        errors["scenarios"] = message % {"limit": MAX_CHOSEN}
    if not errors and (over := len(as_json(plan)) - MAX_SIZE) > 0:
        errors["steps"] = _("Planen är för lång. Korta den med %(count)s tecken.") % {"count": over}
    return errors


def _check_details(plan: Plan, topics: Topics) -> _Errors:
    yield from _title("title", plan.title)
    for name in ("goal", "sensitive", "curriculum"):
        yield from _text(name, getattr(plan, name))
    for name in ("prepare", "at_home", "questions"):
        yield from _lines(name, getattr(plan, name))
    yield from _topics("topics", plan.topics, topics)
    yield from _topics("set_topics", plan.set_topics, topics)
    ages = [age for age in (plan.min_age, plan.max_age) if age is not None]
    if ages != sorted(ages) or any(age not in AGES for age in ages):
        yield "min_age", _("Skriv åldrarna i hela år, med den lägsta först.")


def _check_step(step: Step, place: int, topics: Topics) -> _Errors:
    prefix = f"step-{place}"
    yield from _title(f"{prefix}-title", step.title)
    if not 1 <= step.minutes <= MAX_MINUTES:
        message = _("Ge steget mellan 1 och %(limit)s minuter.")
        yield f"{prefix}-minutes", message % {"limit": MAX_MINUTES}
    yield from _text(f"{prefix}-say", step.say)
    yield from _text(f"{prefix}-do", step.do)
    yield from _topics(f"{prefix}-topics", step.topics, topics)
    if len(step.slides) > MAX_SLIDES:
        yield prefix, _("Ett steg kan ha högst %(limit)s bilder.") % {"limit": MAX_SLIDES}
    for number, slide in enumerate(step.slides[:MAX_SLIDES]):
        yield from _title(f"slide-{place}-{number}-heading", slide.heading)
        yield from _lines(f"slide-{place}-{number}-points", slide.points)


def _title(field: str, text: str) -> _Errors:
    if not text:
        yield field, _("Skriv en rubrik.")
    yield from _text(field, text, MAX_TITLE)


def _text(field: str, text: str, limit: int = MAX_TEXT) -> _Errors:
    if len(text) > limit:
        message = _("Texten har %(length)s tecken. Den får ha högst %(limit)s.")
        yield field, message % {"length": len(text), "limit": limit}


def _lines(field: str, lines: Sequence[str]) -> _Errors:
    if len(lines) > MAX_LINES:
        yield field, _("Skriv högst %(limit)s rader.") % {"limit": MAX_LINES}
    yield from _text(field, "\n".join(lines))


def _topics(field: str, names: Sequence[str], topics: Topics) -> _Errors:
    """A misspelt topic would let through what a class has left out."""
    if unknown := next((name for name in names if not topics.known([name])), None):
        yield field, _("Det finns inget ämne som heter ”%(name)s”.") % {"name": unknown[:MAX_TITLE]}
