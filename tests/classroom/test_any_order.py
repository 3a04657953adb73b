"""Teachers, substitutes, phones, shared tablets and an admin act over HTTP, in a seeded order.

A plain model of the library and the classes says what each group may see after every step.
"""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import cycle
from random import Random

import pytest

from tests.classroom.teacher import Teacher, add_plan, link_on, on_slides, scenario_ids, ticked
from tests.editor.pages import open_scenario, open_set
from tests.helpers.library import add_set, scenario
from tests.helpers.visitor import words

TOPICS = ("pengar", "skvaller", "utseende")
SETS = {"Provet": range(1, 9), "Annat": range(9, 13)}
KINDS = ("set", "list", "plan", "copy", "colleague's copy")  # of lesson
OWN = (13, 14)  # one for each class
PLANNED = {1, 2, 3, 5}
STEPS = 40  # that could be taken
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
        return next((name for name, numbers in SETS.items() if self.number in numbers), None)


@dataclass
class Group:
    teacher: Teacher
    slides: object  # the address of a lesson on "Provet" that is only ever looked at
    own: Story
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
    from_plan: bool
    skipped: set = field(default_factory=set)

    @property
    def projector(self):
        return self.overview.replace("/lektion/", "/projektor/")


class School:
    def __init__(self, seed, database, new_visitor, admin):
        self.random, self.admin = Random(seed), admin
        self.stories = {n: Story(n, TOPICS[n % 3], n % 4 == 0) for n in range(1, 15)}
        self.ids, self.unpublished = {}, set()
        for position, (name, numbers) in enumerate(SETS.items()):
            texts = [self._stored(self.stories[number]) for number in numbers]
            set_id = add_set(database, texts, name, position=position - 2)
            self.ids |= dict(zip(numbers, scenario_ids(database, set_id), strict=True))
        add_plan(database, sorted(PLANNED), fill_from=("annat",))
        teachers = [Teacher(new_visitor, name) for name in ("5A", "6B")]
        self.groups = [
            Group(teacher, teacher.on_the_projector(), self.stories[number])
            for teacher, number in zip(teachers, OWN, strict=True)
        ]
        for group in self.groups:
            form = group.teacher.page().press("Skriv ett eget scenario").tick("Fysiskt")
            form.fill("Titel", "Vårt eget").fill("Scenario", group.own.text)
            form.fill("Ämnen", group.own.topic).press("Spara scenariot")
        self.lessons, self.seated = [], {}
        self.tablets = [new_visitor() for _ in range(3)]
        self.pupil, self.substitute = new_visitor(None), new_visitor(None)
        self.kinds = cycle(self.random.sample(KINDS, len(KINDS)))
        self.done = Counter()

    @staticmethod
    def _stored(story):
        required = ("physical", "sexual") if story.sensitive else ("physical",)
        return scenario(story.number, text=story.text, topics=(story.topic,), required=required)

    def offered(self, number, chosen_sensitive=()):
        story = self.stories[number]
        withdrawn = story.removed or story.set_name in self.unpublished
        return not withdrawn and (not story.sensitive or number in chosen_sensitive)

    def allowed(self, group, numbers, chosen_sensitive=()):
        stories = (self.stories[n] for n in numbers if self.offered(n, chosen_sensitive))
        return {story.text for story in stories if story.topic not in group.left_out}

    def allowed_in(self, lesson):
        return self.allowed(lesson.group, lesson.numbers, lesson.chosen_sensitive)

    def allowed_unskipped(self, lesson):
        numbers = lesson.numbers - lesson.skipped - lesson.group.skipped
        return self.allowed(lesson.group, numbers, lesson.chosen_sensitive)

    def _note_skip(self, lesson, text):
        (lesson if lesson.trial else lesson.group).skipped.add(int(TEXT.match(text)[1]))

    def _copy_plan(self, group, from_colleague):
        """The slug of the class's new plan, and its stories: all that the site still offers."""
        author = next(e for e in self.groups if e is not group) if from_colleague else group
        page = author.teacher.device.open(f"/lektionsplaner/slantar?klass={author.teacher.handle}")
        page.press("Gör en egen kopia", "Spara")
        if from_colleague:
            link = link_on(page.follow("Ge en kollega en kopia").press("Skapa en länk"))
            page = group.teacher.device.open(link).press("Gör en egen kopia", "Spara")
        numbers = {number for number in PLANNED if self.offered(number)}
        return page.response.url.path.rpartition("/")[2], numbers

    # Each step returns a true value if it could be taken.

    def change_topic(self):
        group, topic = self.random.choice(self.groups), self.random.choice(TOPICS)
        (group.teacher.take_back if topic in group.left_out else group.teacher.leave_out)(topic)
        group.left_out ^= {topic}
        return True

    def start_lesson(self):
        group, kind = self.random.choice(self.groups), next(self.kinds)
        device, address = group.teacher.device, f"/lektion?klass={group.teacher.handle}"
        numbers, chosen, ticks = set(SETS["Provet"]), set(), []
        if kind == "list":
            numbers = set(self.random.sample(sorted(self.ids), 4))
            chosen = {number for number in numbers if self.stories[number].sensitive}
            address += "".join(f"&scenario={self.ids[number]}" for number in sorted(numbers))
        elif kind == "plan":
            numbers, address = {*PLANNED, *SETS["Annat"]}, f"{address}&plan=slantar"
        elif kind != "set":
            slug, numbers = self._copy_plan(group, from_colleague=kind != "copy")
            address += f"&plan={slug}"
        elif "Provet" in self.unpublished:
            return False
        elif self.random.random() < 0.3:
            chosen, ticks = numbers, ["Ta med känsliga ämnen"]
        if self.random.random() < 0.4:
            numbers, ticks = numbers | {group.own.number}, [*ticks, "Vårt eget"]
        projector_only, trial = len(self.lessons) % 3 == 1, self.random.random() < 0.15
        ticks += ["Inga bord, bara projektor"] if projector_only else ["Olika vid varje bord"]
        device.open(address).tick(*ticks).press("Prova" if trial else "Starta en lektion")
        if device.status != 200:
            return False
        overview = device.response.url.path
        if trial:  # it replaces the class's last one
            self.lessons = [e for e in self.lessons if not (e.trial and e.group is group)]
            self.seated = {n: at for n, at in self.seated.items() if at[0] in self.lessons}
        link = link_on(device.open(f"{overview}/vikarie"))
        from_plan = kind not in ("set", "list")
        held = Held(group, overview, link, numbers, chosen, projector_only, trial, from_plan)
        self.lessons.append(held)
        self.done[kind] += 1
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
        if "Byt scenario" in tablet.buttons and self.random.random() < 0.4:
            self._note_skip(lesson, tablet.scenario)
            tablet.press("Byt scenario")
        elif "Misslyckades" in tablet.buttons:
            tablet.press("Misslyckades").tick("Materiellt").press("Svara", "Nästa lags tur")
        if "Dra scenario" in tablet.buttons:
            tablet.press("Dra scenario")
        if not tablet.page.select("[data-scenario]"):
            return False
        assert tablet.scenario in self.allowed_in(lesson)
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

    def use_phone(self):
        """The substitute turns on to the next scenario, or swaps the one that is up."""
        if not (lessons := [each for each in self.lessons if each.projector_only]):
            return False
        lesson = self.random.choice(lessons)
        phone = self.substitute.open(lesson.substitutes_link)
        for _press in range(6):
            remote = words(phone.page.select_one("#remote"))
            shown = {found[0] for found in TEXT.finditer(remote)}
            assert shown <= self.allowed_unskipped(lesson)
            if shown and self.random.random() < 0.5:
                self._note_skip(lesson, shown.pop())
                return phone.press("Byt scenario")
            if not phone.page.select("#turn-on[name=to]:not([disabled])"):
                break
            phone.press("Nästa bild")
        return True

    def edit(self):
        story = self.random.choice(
            [e for e in self.stories.values() if e.set_name and not e.removed]
        )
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
        teacher = lesson.group.teacher
        sheet = teacher.device.open(f"{lesson.overview}/vikarie").text
        assert lesson.group.own.text not in sheet
        if lesson.from_plan and "pengar" not in lesson.group.left_out:
            assert re.search("(Viskleken|Säg det högt) 5 min.*Spelet 30 min", sheet)
        for text in (*projected, sheet):
            assert {found[0] for found in TEXT.finditer(text)} <= allowed
            assert "pengar" not in lesson.group.left_out or "slantar" not in text
            assert "skvaller" not in lesson.group.left_out or "Viskleken" not in text
        figures = self.substitute.open(f"{lesson.overview}/underlag").text
        played = {self.stories[int(found[1])].topic for found in TEXT.finditer(figures)}
        assert played.isdisjoint(lesson.group.left_out)
        for text in (*projected, sheet, figures):
            assert not TELLTALE.search(text)
        summary = teacher.device.open(f"{teacher.address}/sammanfattning").text
        assert not any(topic in summary for topic in lesson.group.left_out)
        assert self.substitute.open(lesson.group.teacher.address).status == 403


WEIGHTS = {
    School.change_topic: 3,
    School.start_lesson: 5,
    School.join: 5,
    School.play: 12,
    School.remove_table: 1,
    School.project: 2,
    School.use_phone: 4,
    School.edit: 1.5,
    School.publish: 0.5,
}


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_no_order_of_events_shows_a_group_what_it_may_not_see(seed, database, new_visitor, admin):
    school = School(seed, database, new_visitor, admin)
    for _step in range(STEPS):
        while True:
            (step,) = school.random.choices(list(WEIGHTS), list(WEIGHTS.values()))
            print(step.__name__)  # pytest shows the path that led to a failure
            if step(school):
                break
        school.done[step.__name__] += 1
        school.check()
    assert [ticked(group.teacher.page()) for group in school.groups] == [
        group.left_out for group in school.groups
    ]
    print(school.done)
    assert school.done["play"] >= 5, school.done
    assert school.done["use_phone"], school.done
