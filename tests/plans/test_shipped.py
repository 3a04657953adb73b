"""What every plan in plans/ must do for a class. Whether it is well written takes a reader."""

import re

import pytest

from app.library.plans.revisions import as_json
from app.library.plans.shipped import read_plan_files
from app.library.topics import read_topics
from app.plans.scenarios import published_by_name, still_playable

PLANS = read_plan_files()
SENSITIVE = [slug for slug, plan in PLANS.items() if plan.sensitive]


@pytest.fixture(params=PLANS)
def plan(request):
    return PLANS[request.param]


def steps_of(plan, kind):
    return [step for step in plan.steps if step.kind == kind]


def slides_for_every_class(steps):
    """A step with a topic is dropped for a class that leaves the topic out."""
    return [slide for step in steps if not step.topics for slide in step.slides]


def test_a_plan_fills_a_period_and_has_its_steps_in_order(plan):
    assert plan.minutes == (60 if plan.min_age >= 16 else 45)
    kinds = " ".join(step.kind for step in plan.steps)
    assert re.fullmatch(r"talk( talk| practice)* play( talk| practice)* questions closing", kinds)
    assert all(step.say and step.do for step in plan.steps)
    assert all(step.slides for step in steps_of(plan, "talk") + steps_of(plan, "practice"))


def test_the_minutes_allow_for_sitting_down_and_joining(plan):
    assert plan.steps[0].minutes >= 4
    assert "att ansluta" in steps_of(plan, "play")[0].do


def test_pairs_practise_with_a_second_try_for_over_a_fifth_of_the_lesson(plan):
    practice = steps_of(plan, "practice")
    assert sum(step.minutes for step in practice) > plan.minutes / 5
    for step in practice:
        assert re.search(r"\bpar(et)?\b", step.say), step.title
        assert re.search(r"\bigen\b|en gång till|andra försök", step.say), step.title


def test_a_lesson_opens_with_the_right_to_pass_and_the_limit_of_secrecy(plan):
    shown = " ".join(p for slide in slides_for_every_class(plan.steps[:1]) for p in slide.points)
    assert "Alla får passa" in shown
    assert "far illa kan jag inte hålla det hemligt" in shown


def test_the_first_plan_for_an_age_teaches_what_the_game_scores_and_the_rest_name_it(plan):
    first = next(each for each in PLANS.values() if each.min_age == plan.min_age)
    if plan is first:
        slides = slides_for_every_class(plan.before_play)
        assert {"strategies", "types"} <= {slide.shows for slide in slides}
        assert "Så spelar ni" in [slide.heading for slide in slides]
        assert not plan.topics
        assert not plan.sensitive
    else:
        assert first.title in plan.prepare[0]


def test_a_plan_names_its_part_of_the_curriculum_with_a_source(plan):
    assert plan.curriculum.startswith("Gymnasiets läroplan" if plan.min_age >= 16 else "Lgr22")
    assert "Källa: " in plan.curriculum


def test_only_a_plan_that_is_not_sensitive_has_lines_for_home(plan):
    assert bool(plan.at_home) != bool(plan.sensitive)


def test_a_plan_that_comes_close_to_the_class_itself_is_not_for_a_substitute(plan):
    close = {"utanförskap", "rasism", "hbtq", "bråk"}.intersection(plan.topics)
    if close or plan.sensitive or "överenskommelse" in plan.goal + plan.title:
        assert not plan.substitute


def test_nobody_is_offered_in_place_of_the_principal(plan):
    assert not re.search(r"rektorn?,? eller|eller (till )?rektor", as_json(plan), re.IGNORECASE)


def test_a_sensitive_plan_is_prepared_with_elevhalsan_and_names_both_duties():
    for slug in SENSITIVE:
        for word in ("elevhälsan", "rektor", "socialtjänsten"):
            assert word in PLANS[slug].sensitive, slug


def test_no_two_plans_share_an_exercise():
    practice = [step for plan in PLANS.values() for step in steps_of(plan, "practice")]
    for texts in ([s.title for s in practice], [s.points for t in practice for s in t.slides]):
        assert len(set(texts)) == len(texts)


def test_every_scenario_can_be_dealt_and_only_a_sensitive_plan_has_sensitive_topics(database):
    published = published_by_name(database, (n for plan in PLANS.values() for n in plan.scenarios))
    with database.read() as session:
        topics = read_topics(session)
    for slug, plan in PLANS.items():
        assert still_playable(plan, published) == list(plan.scenarios), slug
        assert all(published[n].details.min_age <= plan.min_age for n in plan.scenarios), slug
        about = [*plan.topics, *(topic for step in plan.steps for topic in step.topics)]
        assert topics.any_sensitive(about) == bool(plan.sensitive), slug
