"""The overview as the facilitator's remote, over HTTP."""

import pytest

from app.classroom.slides.running_order import running_order
from app.classroom.ways import way_chosen
from app.db.tables.library import HelpContact
from app.library.plans.plan import Step
from app.library.plans.standard import standard_plan
from app.rules import Draw, Strategy
from tests.classroom.teacher import on_slides
from tests.helpers.lesson import Class, play_scenario
from tests.helpers.library import add_set, scenario
from tests.helpers.visitor import words


def part(visitor, name):
    return words(visitor.page.find(id=name))


def position(visitor):
    return visitor.page.select_one("[data-position]")["data-position"]


def turn(phone, times=1):
    return phone.press(*["Nästa bild"] * times)


def choose(table, way):
    table.press("Dra scenario").tick(way).press("Lyckades").tick("Fysiskt")
    return table.press("Svara", "Nästa lags tur")


@pytest.fixture
def whole_class(teacher):
    """The phone, on the first scenario of a lesson with only a projector, and its slides."""
    slides = teacher.on_the_projector()
    return turn(teacher.device.follow("Tillbaka till lektionen"), 3), slides


def test_the_phone_shows_the_slide_its_script_the_next_one_and_the_time(lesson, clock):
    phone = lesson.look()
    assert part(phone, "current-slide") == "Så har vi det här"
    assert "Om någon far illa" in part(phone, "next-slide")
    for script in ("Säg: I dag övar vi", "Gör: Läs reglerna högt", "minut 0–7"):
        assert script in part(phone, "remote").replace(" :", ":")
    turn(phone, 3)
    clock.advance(minutes=12)
    lesson.join().press("Kalla på spelledaren")
    for shown in (
        "Borden spelar",
        "12 av 45 min",
        "minut 7–34",
        "Läs högt och välj",
        "Bord 1 kallar",
    ):
        assert shown in part(lesson.look(), "remote")


def test_a_projector_is_told_of_a_turn_and_resumes_there(lesson, new_visitor):
    projector = new_visitor(lesson.projector)
    poll = projector.page.select_one("[data-position]")["hx-get"]
    assert projector.http.get(poll).status_code == 204
    turn(lesson.look(), 2).press("Förra bilden")
    assert position(projector.open(poll)) == "opening-1-2"
    assert position(new_visitor(lesson.projector)) == "opening-1-2"


def test_only_a_device_with_a_key_turns_slides(lesson, new_visitor):
    pupil = new_visitor(lesson.projector)
    for address in (
        f"{lesson.projector}/bild",
        f"{lesson.overview}/bild",
        f"{lesson.overview}/byt",
    ):
        assert pupil.http.post(address, data={"to": "tables", "turns": 0}).status_code == 403
    assert position(pupil.reload()) == "opening-1-1"


def test_a_press_that_comes_late_or_names_no_slide_turns_nothing(lesson):
    late = lesson.look().request_for("Nästa bild")
    http = lesson.facilitator.http
    for to in ("opening-1-3/9/x/y", "no-such-slide", "start"):
        assert http.post(f"{lesson.projector}/bild", data={"to": to}).text == "1"
    http.send(late)
    assert part(lesson.look(), "current-slide") == "Fyra sätt att ingripa"


def test_slides_that_were_only_looked_through_start_again_another_day(lesson, clock):
    turn(lesson.look(), 5)
    clock.advance(hours=18)
    assert "bild 1 av" in part(lesson.look(), "remote")
    lesson.join()
    assert "bild 1 av" in part(lesson.look(), "remote")
    turn(lesson.look())
    clock.advance(days=7)
    assert "bild 2 av" in part(lesson.look(), "remote")


@pytest.mark.parametrize("turned", [0, 1])
def test_a_table_that_joins_early_or_a_pause_turns_no_slide(lesson, new_visitor, turned):
    turn(lesson.look(), turned)
    before = position(new_visitor(lesson.projector))
    lesson.join()
    assert position(new_visitor(lesson.projector)) == before
    lesson.order("Pausa alla bord")
    assert position(new_visitor(lesson.projector)) == before


def test_ending_play_leads_an_unturned_projector_to_the_tables(lesson, new_visitor):
    projector = new_visitor(lesson.projector)
    poll = projector.page.select_one("[data-position]")["hx-get"]
    lesson.join()
    lesson.order("Avsluta lektionen")
    assert projector.http.get(poll).status_code == 200
    assert position(projector.open(poll)) == "tables"


@pytest.mark.database("sqlite", "postgresql")
def test_the_phone_leads_from_the_tables_through_the_debrief_and_back(lesson, new_visitor):
    play_scenario(lesson.join())
    phone = turn(turn(lesson.look(), 3).press("Avsluta spelet"), 2)
    assert position(new_visitor(f"{lesson.projector}/samtal")) == "scenario-1"
    phone.press("Öppna lektionen igen")
    assert position(new_visitor(lesson.projector)) == "tables"


def test_the_phone_has_each_question_that_the_debrief_projects(lesson):
    for way in ("Kooperation", "Kooperation", "Distraktion"):
        choose(lesson.join(), way)
    turn(turn(lesson.look(), 3).press("Avsluta spelet"))
    questions = [words(each) for each in lesson.debrief().page.select(".slide-question")]
    assert len(questions) == 2  # on the ways, and on the scenario
    for question in questions:
        assert question in part(turn(lesson.look()), "remote")


def test_a_scenario_takes_the_beats_of_a_turn_and_the_types_get_one_slide(whole_class):
    phone, slides = whole_class
    headings = [part(turn(phone.press("Kooperation")), "current-slide")]
    headings += [part(turn(phone), "current-slide") for _press in range(3)]
    assert headings == [
        *("Och sedan?", "Vilka typer av våld såg ni?", "Det här såg vi", "Så kan man ingripa")
    ]
    page = phone.open(slides).page
    first, types, answer = page.select(".slide[data-revision]")[:3]
    assert (len(first.select("[data-place]")), len(first.select("[data-follow-up]"))) == (1, 4)
    assert len(answer.select("[data-example]")) == 4
    assert ["Fysiskt" in each.text for each in (first, types, answer)] == [False, True, False]
    assert len({slide["data-way"] for slide in page.select("[data-way]")[:4]}) == 4


def test_a_scenario_swapped_from_the_phone_is_not_projected_again(whole_class, new_visitor):
    phone, slides = whole_class
    before = part(phone, "remote")
    after = part(phone.press("Byt scenario"), "remote")
    left = on_slides(phone.open(slides))
    assert (len(left), left[0] in after, [text for text in left if text in before]) == (5, True, [])
    assert new_visitor(f"{slides}/bild").status == 204  # it would list what is left


def test_the_phone_drops_a_scenario_whose_topic_is_left_out(whole_class, teacher):
    phone, _slides = whole_class
    overview = phone.response.url
    teacher.leave_out("rast", "buss")
    assert "skåp nummer" not in phone.open(overview).text


def test_every_step_has_a_slide_for_its_script():
    plan = standard_plan("Prov")
    steps = (Step(minutes=3, title="Värm upp"), *plan.steps)
    slides = running_order(plan.model_copy(update={"steps": steps}), None)
    assert {slide.step for slide in slides} == set(range(len(steps)))
    assert (slides[0].heading, slides[-1].kind) == ("Värm upp", "help")


def test_the_overview_says_when_every_table_is_done(lesson):
    lesson.join()
    table = lesson.join().press("Dra scenario")
    assert lesson.order("Avsluta lektionen").heading == "Borden gör klart"
    table.press("Lyckades").tick("Fysiskt").press("Svara", "Visa resultatet")
    assert lesson.look().heading == "Alla bord är klara"
    assert lesson.look().page.select_one("[data-news]")["data-news"] == "Alla bord är klara"


def test_the_debrief_picks_across_tables(database, visitor, new_visitor):
    add_set(database, [scenario(number) for number in range(1, 41)])
    lesson = Class(visitor.open("/lektion").tick("Olika vid varje bord"), new_visitor)
    tables = [lesson.join() for _table in range(3)]
    met = [{play_scenario(table) for _turn in range(3)} for table in tables]
    shown = set(on_slides(lesson.debrief()))
    assert [bool(shown & each) for each in met] == [True] * 3


def test_the_ways_lead_once_three_tables_have_chosen(teacher):
    lesson = teacher.lesson()

    def figures():
        pages = ((lesson.look, "ways"), (lesson.debrief, "ways"), (teacher.summary, "strategies"))
        return [[words(li) for li in page().page.select(f"#{at} [data-way]")] for page, at in pages]

    choose(choose(lesson.join(), "Kooperation"), "Distraktion")
    choose(lesson.join(), "Kooperation")
    play_scenario(lesson.join())
    assert figures() == [[], [], []]
    assert "valdes mest 2" in part(lesson.look().follow("Alla scenarier och siffror"), "ways")
    choose(lesson.join(), "Efter situation")
    expected = ["Direkt aktion valdes aldrig 0", "Distraktion 1", "Kooperation valdes mest 2"]
    assert figures() == [[*expected, "Efter situation 1"]] * 3
    assert "valde vi minst: direkt aktion" in words(lesson.debrief().page.select(".slide")[1])


def test_a_way_that_the_harder_variant_demands_is_no_choice():
    assert way_chosen(Draw(1, tried=Strategy.DIRECT)) == "direct"
    assert not way_chosen(Draw(1, strategy=Strategy.DIRECT, tried=Strategy.DIRECT))


@pytest.mark.parametrize(("ages", "offered"), [((10, 12), False), ((16, 19), True)])
def test_the_closing_slide_has_the_contacts_for_the_sets_ages(database, visitor, ages, offered):
    add_set(database, [scenario(1)], min_age=ages[0], max_age=ages[1])
    contact = HelpContact(key="aldre", name={"sv": "Äldrelinjen"}, min_age=15, after_match=True)
    contact.description, contact.position = {"sv": "För äldre."}, 99
    with database.write() as session:
        session.add(contact)
    slides = visitor.open("/lektion").press("Starta en lektion").follow("Visa på projektorn")
    assert ("Äldrelinjen" in part(slides, "someone-to-talk-to")) == offered
