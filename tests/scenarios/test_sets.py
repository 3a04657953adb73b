"""The countable part of docs/scenarios.md."""

from collections import Counter

from app.editor.advice import set_advice, set_scenarios_advice
from app.library.faults import faults
from app.library.scenario import FOLLOW_UPS, TRANSLATED_FIELDS
from app.library.translations import translation_faults
from app.paths import STATIC
from app.rules import Strategy
from app.text import fold

AGES = {
    "Skolan": (10, 12),
    "Nätet och spel": (10, 12),
    "Fritid och förening": (10, 12),
    "Högstadiet": (13, 16),
    "Gymnasiet": (16, 19),
    "Lättläst": (10, 16),
}


def repeated(texts):
    return [text for text, count in Counter(map(fold, texts)).items() if count > 1]


def test_the_swedish_sets_hold_at_least_190_scenarios(library):
    swedish = [file for file in library if file.language == "sv"]
    assert {file.name: (file.min_age, file.max_age) for file in swedish} == AGES
    assert sum(len(file.scenarios) for file in swedish) >= 190


def test_a_set_has_at_least_25_scenarios_with_ids_and_titles_of_their_own(built_in):
    assert len(built_in.scenarios) >= 25
    assert repeated(entry.id for entry in built_in.scenarios) == []
    assert repeated(entry.title for entry in built_in.scenarios) == []


def test_a_set_says_that_it_is_model_written_and_claims_no_review(built_in):
    assert built_in.model_written
    assert not built_in.reviewed_by


def test_the_editor_would_store_every_scenario(built_in, types):
    keys = types.tickable
    for entry in built_in.scenarios:
        assert list(faults(entry.content, keys)) == [], entry.id
        assert keys >= {*entry.required, *entry.accepted}, entry.id
        assert repeated(entry.required + entry.accepted) == [], entry.id


def test_the_editor_has_no_advice_on_any_scenario(built_in):
    scenarios = dict(enumerate(entry.content for entry in built_in.scenarios))
    advice = set_scenarios_advice(scenarios, built_in.min_age)
    assert {scenarios[key].title: found for key, found in advice.items() if found} == {}


def test_the_editor_has_no_advice_on_the_set(built_in, types):
    scenarios = [entry.content for entry in built_in.scenarios]
    # Without its sensitive scenarios this set is one short of the aim. We bend no story for it.
    expected = ["few_with_several_types"] if built_in.slug == "fritid-och-forening" else []
    assert [piece.kind for piece in set_advice(scenarios, types, built_in.min_age)] == expected


def test_the_easy_read_set_has_short_texts_and_nothing_sensitive(library, types):
    [easy] = [file for file in library if file.slug == "lattlast"]
    assert [entry.id for entry in easy.scenarios if len(entry.text.split()) > 30] == []
    assert [entry.id for entry in easy.scenarios if types.is_sensitive(entry)] == []


def test_no_scenario_is_a_near_copy_of_one_in_another_set(library):
    scenarios = dict(enumerate(entry.content for file in library for entry in file.scenarios))
    advice = set_scenarios_advice(scenarios)
    pieces = [(scenarios[key].title, piece) for key in advice for piece in advice[key]]
    assert [(title, piece) for title, piece in pieces if piece.kind == "near_duplicate"] == []


def test_no_example_explanation_or_question_is_used_twice(library):
    entries = [entry for file in library for entry in file.scenarios]
    assert repeated(getattr(entry, strategy) for entry in entries for strategy in Strategy) == []
    assert repeated(entry.explanation for entry in entries) == []
    assert repeated(entry.question for entry in entries) == []


def test_a_set_has_25_scenarios_left_without_the_sensitive_ones(built_in, types):
    assert sum(not types.is_sensitive(entry) for entry in built_in.scenarios) >= 25


def test_a_scenario_that_touches_a_sensitive_type_has_a_sensitive_topic(library, types):
    sensitivity = types.sensitivity
    entries = [entry for file in library for entry in file.scenarios]
    touching = [e for e in entries if sensitivity.types & {*e.required, *e.accepted}]
    assert touching
    assert [e.id for e in touching if not sensitivity.topics.any_sensitive(e.topics)] == []


def test_every_topic_is_one_that_we_ship(built_in, types):
    names = [name for entry in built_in.scenarios for name in entry.topics]
    assert [topic.key for topic in types.sensitivity.topics.new(names)] == []


def test_every_scenario_has_four_follow_ups_of_its_own(library):
    entries = [entry for file in library for entry in file.scenarios]
    follow_ups = [getattr(entry, field) for entry in entries for field in FOLLOW_UPS.values()]
    assert [text for text in follow_ups if not 5 <= len(text.split()) <= 25] == []
    assert repeated(follow_ups) == []


def test_every_scenario_has_a_place_that_we_have_drawn(built_in):
    drawn = {path.stem for path in (STATIC / "art/places").glob("*.svg")}
    assert {entry.place for entry in built_in.scenarios} <= drawn - {"anywhere"}


def test_every_swedish_scenario_is_wholly_translated(library):
    promised = {code: set(TRANSLATED_FIELDS) for code in ("en", "ar", "uk")}
    for entry in (e for file in library if file.language == "sv" for e in file.scenarios):
        texts = {
            code: t.model_dump(exclude_defaults=True) for code, t in entry.translations.items()
        }
        assert {code: set(fields) for code, fields in texts.items()} == promised, entry.id
        assert [fault for each in texts.values() for fault in translation_faults(each)] == []
