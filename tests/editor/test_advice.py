from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.db.tables.library import ViolenceType
from app.editor.advice import (
    Kind,
    best_fixed_answer,
    lix,
    scenario_advice,
    set_advice,
    set_scenarios_advice,
)
from app.editor.violence_types import ViolenceTypes
from app.library.topics import Topics
from app.rules import AnswerKey
from tests.helpers.library import scenario

PLAIN = "En elev tar en boll från en kille i ettan. Han blir ledsen. Du står bredvid."
HARD = "Klasskamraterna trakasserar återkommande en nyinflyttad elev i gymnastiksalen."
BALANCED = ["a", "b", "c", "s", "a", "b", "ab", "bc", "ac", "as", "c", "abc"]


def complete(**changes):
    parts = {"distract": "Sjung.", "cooperate": "Ropa.", "afterwards": "Trösta."}
    return scenario(**parts | {"text": PLAIN, "topics": ("rast",)} | changes)


def deck(answers, **changes):
    """One scenario per answer, whose letters are the types that it requires."""
    return [complete(required=tuple(answer), accepted=(), **changes) for answer in answers]


def types(retired=""):
    listed = [
        ViolenceType(key=k, name={"sv": f"Typ {k}"}, sensitive=k == "s", retired=k in retired)
        for k in "abcs"
    ]
    return ViolenceTypes(listed, Topics([]))


def kinds(advice):
    return [piece.kind for piece in advice]


def test_a_short_plain_and_complete_scenario_gets_no_advice():
    assert scenario_advice(complete(), [scenario()]) == []


@pytest.mark.parametrize(
    ("changes", "kind", "field", "words"),
    [
        ({"text": "Du ser. " * 30 + "Nu."}, Kind.TOO_LONG, "text", "61 ord"),
        ({"text": HARD}, Kind.HARD_TO_READ, "text", "svårläst"),
        ({"direct": "", "topics": ()}, Kind.MISSING_PARTS, "direct", "direkt aktion, ämnen"),
        ({"accepted": ("a", "b", "c")}, Kind.MANY_ACCEPTED, "accepted", "3 våldstyper"),
    ],
)
def test_advice_names_what_to_change(changes, kind, field, words):
    (advice,) = scenario_advice(complete(**changes))
    assert (advice.kind, advice.field) == (kind, field)
    assert words in advice.message


def test_sixty_words_and_two_accepted_types_are_fine():
    assert scenario_advice(complete(text="Du ser. " * 30, accepted=("a", "b"))) == []


def test_a_copy_with_a_word_changed_is_pointed_to_its_twin():
    copy = complete(title="Kopian", text=PLAIN.replace("kille", "tjej"))
    other = complete(title="Bussen", text="På bussen ropar två stora barn fula ord åt din vän.")
    (advice,) = scenario_advice(copy, [other, complete(title="Bollen")])
    assert advice.kind is Kind.NEAR_DUPLICATE
    assert "Bollen" in advice.message

    each = set_scenarios_advice({7: copy, 8: other, 9: complete()})
    assert {key for key, found in each.items() if found} == {7, 9}


def test_lix_is_words_per_sentence_plus_the_percentage_of_long_words():
    assert lix(["Hon ropar: ”Sluta!” Läraren kommer", "Du ser allting nu då."]) == 10 / 3 + 20
    assert lix(["", "…"]) == 0


def test_a_balanced_set_gets_no_advice():
    assert set_advice(deck(BALANCED), types()) == []


@pytest.mark.parametrize("size", [0, 1, 9])
def test_a_set_too_small_to_balance_is_left_alone(size):
    assert set_advice(deck("a" * size), types()) == []


@pytest.mark.parametrize(
    ("answers", "kind"),
    [
        ("a b s a b s ab bs as abs", Kind.TYPE_NEVER_REQUIRED),
        ("a a a ab ab ac ac abc as b", Kind.TYPE_NEARLY_ALWAYS_REQUIRED),
        ("a b ab ab bc bc ac ac as bs", Kind.FEW_WITH_ONE_TYPE),
        ("a a b b c c s ab bc ac", Kind.FEW_WITH_SEVERAL_TYPES),
    ],
)
def test_a_lopsided_set_is_told_how(answers, kind):
    assert kinds(set_advice(deck(answers.split()), types())) == [kind]


def test_an_answer_that_is_often_right_is_no_cause_for_advice():
    assert set_advice(deck(["a", "a", "a", "a", "b", "s", "ab", "bc", "ac", "bc"]), types()) == []


def test_a_set_that_is_lopsided_only_without_the_sensitive_scenarios_is_told_so():
    usual = deck(["a", "a", "a", "b", "b", "c", "c", "bc", "ac", "ab"])
    (advice,) = set_advice(usual + deck(["cs", "abs", "as", "bs"]), types())
    assert advice.kind is Kind.FEW_WITH_SEVERAL_TYPES
    assert "känsliga" in advice.message
    assert "3 av 10" in advice.message


def test_a_retired_type_is_not_asked_for():
    answers = ["a", "b", "c", "as", "b", "c", "ab", "bc", "ac", "abc", "s"]
    assert set_advice(deck(answers), types(retired="s")) == []


@pytest.mark.parametrize(("age", "too_hard"), [(None, True), (10, True), (13, False)])
def test_older_readers_may_get_harder_texts(age, too_hard):
    text = "Läraren ser inte vad som händer bakom skåpen i korridoren nu då."
    text += " Du står och tittar på medan klassen skrattar åt en nyinflyttad elev."
    assert 30 < lix([text]) <= 35
    found = set_advice(deck("a", text=text), types(), age)
    assert kinds(found) == [Kind.SET_HARD_TO_READ] * too_hard


KEYS = st.lists(st.sampled_from("abcde"), min_size=1, max_size=3, unique=True).map(tuple)


@given(st.lists(st.builds(AnswerKey, KEYS, KEYS), min_size=1, max_size=15))
def test_no_fixed_answer_scores_more_in_a_match_than_the_one_found(keys):
    scenarios = [scenario(required=key.required, accepted=key.accepted) for key in keys]
    answers = [answer for size in range(6) for answer in combinations("abcde", size)]
    scores = {answer: sum(key.is_right(answer) for key in keys) for answer in answers}
    found = best_fixed_answer(scenarios, "abcde")
    assert scores[found.types] == max(scores.values()) == round(found.share * len(keys))


def test_the_fixed_answer_is_found_among_twenty_types():
    keys = [f"type {number}" for number in range(20)]
    scenarios = [scenario(required=(key,), accepted=tuple(keys[:19])) for key in keys]
    assert best_fixed_answer(scenarios, keys) == (tuple(keys[:19]), 0.95)
