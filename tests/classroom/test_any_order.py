"""Teachers, substitutes, shared tablets and an admin act over HTTP, in a seeded random order.

A plain model of the library and the classes says what each group may see after every step.
"""

import re
from collections import Counter
from dataclasses import dataclass, field
from random import Random

import pytest

from tests.classroom.teacher import Teacher, add_plan, link_on, on_slides, scenario_ids, ticked
from tests.editor.pages import open_scenario, open_set
from tests.helpers.library import add_set, scenario

TOPICS = ("pengar", "skvaller", "utseende")
SETS = {"Provet": range(1, 9), "Annat": range(9, 13)}
STEPS = 70
TEXT = re.compile(r"Berättelse (\d+), version (\d+)\.")
TELLTALE = re.compile("|".join([*TOPICS, "bortval", "valt bort", "bytt", "föll bort"]), re.I)


@dataclass
class Story:
    number: int
    topic: str
    sensitive: bool
    version: int = 1
    removed: bool = False

    @property
    def text(self):
        return f"Berättelse {self.number}, version {self.version}."

    @property
    def set_name(self):
        return next(name for name, numbers in SETS.items() if self.number in numbers)


@dataclass
class Group:
    teacher: Teacher
    slides: object  # the address of a lesson on "Provet" that is only ever looked at
    left_out: set = field(default_factory=set)
    skipped: set = field(default_factory=set)


@dataclass
class Held:
    group: Group
    overview: str
    substitutes_link: str
    numbers: set  # of the stories that it could deal
    chosen_sensitive: set
    projector_only: bool
    trial: bool
    skipped: set = field(default_factory=set)

    @property
    def projector(self):
        return self.overview.replace("/lektion/", "/projektor/")


class School:
    def __init__(self, seed, database, new_visitor, admin):
        self.random, self.admin = Random(seed), admin
        self.stories = {n: Story(n, TOPICS[n % 3], n % 4 == 0) for n in range(1, 13)}
        self.ids, self.unpublished = {}, set()
        for position, (name, numbers) in enumerate(SETS.items()):
            texts = [self._stored(self.stories[number]) for number in numbers]
            set_id = add_set(database, texts, name, position=position - 2)
            self.ids |= dict(zip(numbers, scenario_ids(database, set_id), strict=True))
        add_plan(database, [1, 2, 3, 5], fill_from=("annat",))
        teachers = [Teacher(new_visitor, name) for name in ("5A", "6B")]
        self.groups = [Group(teacher, teacher.on_the_projector()) for teacher in teachers]
        self.lessons, self.seated = [], {}
        self.tablets = [new_visitor() for _ in range(3)]
        self.pupil, self.substitute = new_visitor(None), new_visitor(None)
        self.done = Counter()

    @staticmethod
    def _stored(story):
        required = ("physical", "sexual") if story.sensitive else ("physical",)
        return scenario(story.number, text=story.text, topics=(story.topic,), required=required)

    def allowed(self, group, numbers, chosen_sensitive=()):
        return {
            story.text
            for story in (self.stories[number] for number in numbers)
            if not (story.removed or story.set_name in self.unpublished)
            and story.topic not in group.left_out
            and (not story.sensitive or story.number in chosen_sensitive)
        }

    def allowed_in(self, lesson):
        return self.allowed(lesson.group, lesson.numbers, lesson.chosen_sensitive)

    def allowed_unskipped(self, lesson):
        numbers = lesson.numbers - lesson.skipped - lesson.group.skipped
        return self.allowed(lesson.group, numbers, lesson.chosen_sensitive)

    def _note_skip(self, lesson, text):
        (lesson if lesson.trial else lesson.group).skipped.add(int(TEXT.match(text)[1]))

    # Each step returns a true value if it could be taken.

    def change_topic(self):
        group, topic = self.random.choice(self.groups), self.random.choice(TOPICS)
        (group.teacher.take_back if topic in group.left_out else group.teacher.leave_out)(topic)
        group.left_out ^= {topic}
        return True

    def start_lesson(self):
        group, kind = self.random.choice(self.groups), self.random.choice(["set", "list", "plan"])
        device, address = group.teacher.device, f"/lektion?klass={group.teacher.handle}"
        numbers, chosen, ticks = set(SETS["Provet"]), set(), []
        if kind == "list":
            numbers = set(self.random.sample(sorted(self.ids), 4))
            chosen = {number for number in numbers if self.stories[number].sensitive}
            address += "".join(f"&scenario={self.ids[number]}" for number in sorted(numbers))
        elif kind == "plan":
            numbers, address = {1, 2, 3, 5, *SETS["Annat"]}, f"{address}&plan=slantar"
        elif "Provet" in self.unpublished:
            return False
        elif self.random.random() < 0.3:
            chosen, ticks = numbers, ["Ta med känsliga ämnen"]
        projector_only, trial = self.random.random() < 0.3, self.random.random() < 0.15
        ticks += ["Inga bord, bara projektor"] if projector_only else ["Olika vid varje bord"]
        device.open(address).tick(*ticks).press("Prova" if trial else "Starta en lektion")
        if device.status != 200:
            return False
        overview = device.response.url.path
        if trial:  # it replaces the class's last one
            self.lessons = [e for e in self.lessons if not (e.trial and e.group is group)]
            self.seated = {n: at for n, at in self.seated.items() if at[0] in self.lessons}
        link = link_on(device.open(f"{overview}/vikarie"))
        self.lessons.append(Held(group, overview, link, numbers, chosen, projector_only, trial))
        return True

    def join(self):
        if not (lessons := [each for each in self.lessons if not each.projector_only]):
            return False
        lesson, number = self.random.choice(lessons), self.random.randrange(len(self.tablets))
        code = self.substitute.open(lesson.substitutes_link).page.select_one("[data-lesson-code]")
        tablet = self.tablets[number].open("/").fill("Lektionskod", code["data-lesson-code"])
        if "Starta match" in tablet.press("Gå med").buttons:
            tablet.press("Starta match")
            # A skipped scenario is dealt last, unless it was only there to fill up a plan.
            assert tablet.status == 200 or not self.allowed_unskipped(lesson)
        self.seated.pop(number, None)
        if tablet.status == 200:
            self.seated[number] = lesson, tablet.response.url
        return tablet.status == 200

    def play(self):
        if not self.seated:
            return False
        number = self.random.choice(sorted(self.seated))
        lesson, match = self.seated[number]
        tablet = self.tablets[number].open(match)
        if "Dra scenario" in tablet.buttons:
            tablet.press("Dra scenario")
        elif "Byt scenario" in tablet.buttons and self.random.random() < 0.4:
            self._note_skip(lesson, tablet.scenario)
            tablet.press("Byt scenario")
        elif "Misslyckades" in tablet.buttons:
            tablet.press("Misslyckades").tick("Materiellt").press("Svara", "Nästa lags tur")
        if tablet.page.select("[data-scenario]"):
            assert tablet.scenario in self.allowed_in(lesson)
            self.done["dealt"] += 1
        return True

    def remove_table(self):
        if not self.seated:
            return False
        lesson, _match = self.seated[self.random.choice(sorted(self.seated))]
        self.substitute.open(lesson.substitutes_link).open(f"{lesson.overview}/bord/1")
        return "Ta bort bordet" in self.substitute.buttons and self.substitute.press(
            "Ta bort bordet"
        )

    def project(self):
        if not (lessons := [each for each in self.lessons if each.projector_only]):
            return False
        lesson = self.random.choice(lessons)
        slides = self.substitute.open(lesson.substitutes_link).open(lesson.projector)
        if not on_slides(slides):
            return False
        if self.random.random() < 0.5:
            return slides.press("Visa svaret")
        self._note_skip(lesson, on_slides(slides)[0])
        return slides.press("Byt scenario")

    def edit(self):
        story = self.random.choice([each for each in self.stories.values() if not each.removed])
        page = open_scenario(self.admin, f"Knuffen {story.number}", story.set_name)
        if self.random.random() < 0.25:
            story.removed = True
            return page.press("Ta bort")
        if self.random.random() < 0.3:
            story.sensitive = True
            page.tick("Sexuellt")
        story.version += 1
        return page.fill("Scenario", story.text).press("Spara")

    def publish(self):
        name = next(iter(self.unpublished), self.random.choice(list(SETS)))
        open_set(self.admin, name).press("Publicera" if self.unpublished else "Avpublicera")
        self.unpublished ^= {name}
        return True

    def check(self):
        for group in self.groups:  # exactly this, so nothing of the other class has come over
            kept = set(SETS["Provet"]) - group.skipped
            shown = on_slides(group.teacher.device.open(group.slides))
            assert set(shown) == self.allowed(group, kept)
        for lesson in self.random.sample(self.lessons, min(1, len(self.lessons))):
            self._check_pages(lesson)

    def _check_pages(self, lesson):
        allowed = self.allowed_unskipped(lesson)
        projected = [
            self.substitute.open(address).text
            for address in (lesson.substitutes_link, lesson.projector, f"{lesson.projector}/samtal")
        ] + [self.pupil.open(lesson.projector).text]
        for text in projected:
            assert {found[0] for found in TEXT.finditer(text)} <= allowed
            assert "pengar" not in lesson.group.left_out or "slantar" not in text
            assert "skvaller" not in lesson.group.left_out or "Viskleken" not in text
        for text in (*projected, self.substitute.open(f"{lesson.overview}/underlag").text):
            assert not TELLTALE.search(text)
        assert self.substitute.open(lesson.group.teacher.address).status == 403


WEIGHTS = {
    School.change_topic: 4,
    School.start_lesson: 3,
    School.join: 4,
    School.play: 14,
    School.remove_table: 1,
    School.project: 2,
    School.edit: 2,
    School.publish: 1,
}


@pytest.mark.database("sqlite")
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_no_order_of_events_shows_a_group_what_it_may_not_see(seed, database, new_visitor, admin):
    school = School(seed, database, new_visitor, admin)
    for step in school.random.choices(list(WEIGHTS), list(WEIGHTS.values()), k=STEPS):
        print(step.__name__)  # pytest shows the path that led to a failure
        school.done[step.__name__] += bool(step(school))
        school.check()
    assert [ticked(group.teacher.page()) for group in school.groups] == [
        group.left_out for group in school.groups
    ]
    assert school.done["dealt"] >= 5, school.done
