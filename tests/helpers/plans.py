"""A small plan over a small set, so that no test depends on the shipped plans' wording."""

from datetime import UTC, datetime

from app.db.tables.plans import StoredPlan
from app.library.plans.plan import Plan, Slide, Step
from app.library.plans.revisions import save_plan
from tests.helpers.library import add_set, scenario
from tests.helpers.visitor import words

STEPS = (
    Step(minutes=5, title="Regler", say="Hej.", slides=(Slide(heading="Så har vi det"),)),
    Step(kind="practice", minutes=10, title="Övning", topics=("rykten",)),
    Step(kind="play", minutes=20, title="Spel"),
    Step(kind="questions", minutes=7, title="Samtal"),
    Step(kind="closing", minutes=3, title="Slut"),
)


def add_plan(database, slug="provplan", **changes):
    """Published, and first in the list. Returns its id."""
    fields = {
        "title": "Provplanen",
        "goal": "Att öva.",
        "min_age": 13,
        "max_age": 15,
        "questions": ("Vad var svårt?",),
        "steps": STEPS,
        "scenarios": ("provet/s0", "provet/s1", "provet/s2"),
    }
    with database.write() as session:
        stored = StoredPlan(slug=slug, published=True, position=-1)
        save_plan(session, stored, Plan(**fields | changes), "", datetime(2026, 1, 1, tzinfo=UTC))
    return stored.id


def add_plan_set(database):
    """The set "provet": Knuffen 0 to 5. Number 1 is about rumours, and 5 is sensitive."""
    topics = {1: ("rykten",), 5: ("våld hemma",)}
    return add_set(database, [scenario(n, topics=topics.get(n, ())) for n in range(6)])


def type_into(visitor, **values):
    """By the fields' ids, since each step has the same labels."""
    for name, value in values.items():
        field = visitor.page.find(id=name.replace("_", "-"))
        if field.name == "textarea":
            field.string = value
        else:
            field["value"] = value
    return visitor


def values_of(visitor, name):
    fields = visitor.page.select(f"[name={name}]")
    return [each.get_text() if each.name == "textarea" else each["value"] for each in fields]


def listed(visitor):
    """The scenarios that the editor shows, outside any fold."""
    return [words(title) for title in visitor.page.select("#scenarios > ol h3")]


def write_own(visitor, text, kind="Verbalt", title=""):
    """From a page that offers it. Where no class is chosen, it makes one."""
    visitor.press("Skriv ett eget scenario").fill("Scenario", text).fill("Titel", title).tick(kind)
    if visitor.page.find(id="class_name"):
        visitor.fill("Klassens namn", "8B")
    return visitor.press("Spara scenariot")
