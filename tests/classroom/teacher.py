"""A class as its teacher reaches it."""

from sqlmodel import select

from app.db.tables.library import Scenario
from app.db.tables.plans import StoredPlan
from app.library.chosen import chosen_by_name
from app.library.plans.plan import Plan, Slide, Step
from app.library.plans.revisions import save_plan
from app.library.plans.site_plans import offered_plans
from app.library.revisions import read_revision
from tests.helpers.lesson import Class, play_scenario
from tests.helpers.server import FakeClock


def link_on(visitor):
    return visitor.page.select_one("[data-private-link]")["href"]


def dealt(table, count):
    return [play_scenario(table, "Misslyckades") for _ in range(count)]


def on_slides(visitor):
    return [each.get_text() for each in visitor.page.select("[data-scenario]")]


def ticked(visitor):
    return {box["value"] for box in visitor.page.select("[name=left_out][checked]")}


def unfolded_text(visitor):
    """What a mirrored screen shows before anyone opens a fold."""
    shown = visitor.page.__copy__()
    for hidden in shown.select("details:not([open]) > :not(summary)"):
        hidden.extract()
    return shown.get_text(" ")


def scenario_ids(database, set_id):
    query = select(Scenario.id).filter_by(set_id=set_id).order_by(Scenario.position)
    with database.read() as session:
        return session.exec(query).all()


def site_plans(database):
    with database.read() as session:
        return list(offered_plans(session).values())


def scenarios_in(plan, database):
    candidates = chosen_by_name(database, plan.scenarios).candidates
    return [read_revision(database, candidate.revision_id) for candidate in candidates]


def add_plan(database, numbers, **fields):
    """The site's first plan, on these scenarios of "Provet". It is about "pengar"."""
    steps = (
        Step(minutes=5, title="Början", slides=(Slide(heading="Om lånade slantar"),)),
        Step(
            kind="practice",
            minutes=5,
            title="Viskleken",
            topics=("skvaller",),
            slides=(Slide(heading="Viskleken"),),
        ),
        Step(kind="play", minutes=30, title="Spelet"),
    )
    names = tuple(f"provet/s{number - 1}" for number in numbers)
    plan = Plan(title="Lånade slantar", topics=("pengar",), steps=steps, scenarios=names, **fields)
    stored = StoredPlan(slug="slantar", position=-1, published=True)
    with database.write() as session:
        save_plan(session, stored, plan, "test", FakeClock()())
    return stored


class Teacher:
    def __init__(self, new_visitor, name="5A", *ticks):
        self.new_visitor = new_visitor
        self.device = new_visitor("/klass").fill("Klassens namn", name).tick(*ticks)
        self.device.press("Skapa klass")
        self.address, self.link = self.device.response.url, link_on(self.device)
        self.handle = self.address.path.rpartition("/")[2]

    def page(self):
        return self.device.open(self.address)

    def form(self):
        return self.page().press("Gör en egen lektion")

    def lesson(self, *ticks):
        return Class(self.form().tick(*ticks), self.new_visitor)

    def on_the_projector(self):
        """The address of a new lesson's slides."""
        self.form().tick("Inga bord, bara projektor").press("Starta en lektion")
        return self.device.follow("Starta bildspelet").response.url

    def leave_out(self, *topics):
        return self.page().tick(*topics).press("Spara")

    def take_back(self, topic):
        return self.page().untick(topic).press("Spara")

    def summary(self):
        return self.page().follow("Terminens sammanfattning")
