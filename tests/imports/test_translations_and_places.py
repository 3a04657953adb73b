import pytest
from sqlmodel import select

from app.db.tables.library import ScenarioSet
from app.imports.importing import SetChangedError
from app.library.revisions import current_revisions, save_revision
from app.library.scenario import FOLLOW_UPS
from app.library.translations import Translation, save_translations, translations_in_set
from tests.helpers.library import add_set, scenario, translate
from tests.imports.pages import CORRECTED, OTHER, compared, exported, stored
from tests.spreadsheets.files import SKATES, SLOPE, xlsx

TRANSLATED = [
    ["id", "titel", "scenario", "våldstyper", "scenario [en]", "Titel (en)", "scenario [ar]"],
    ["a", "Pulkan", SLOPE, "fysiskt", "On the slope.", "The sledge", "على المنحدر."],
    ["b", "", SKATES, "verbalt", "", "", ""],
]
SLOPE_IN = {"ar": {"text": "على المنحدر."}, "en": {"title": "The sledge", "text": "On the slope."}}


def winter(database):
    with database.read() as session:
        return session.exec(select(ScenarioSet.id).where(ScenarioSet.name == "Vintern")).one()


def shown_translations(database, name="Vintern"):
    """Those of the set's first scenario that children would see."""
    with database.read() as session:
        set_id = session.exec(select(ScenarioSet.id).where(ScenarioSet.name == name)).one()
        first = current_revisions(session, set_id)[0][0].id
        found = translations_in_set(session, set_id)[first]
    return {code: t.texts for code, t in found.items() if t.fits(stored(database, name)[0])}


@pytest.mark.parametrize("extension", ["csv", "xlsx", "toml"])
def test_translations_survive_export_and_import(bring_in, database, extension):
    bring_in(xlsx(TRANSLATED))
    content, file_name = exported(database, winter(database), extension), f"vintern.{extension}"
    assert bring_in(content, file_name) == {"Vintern": ["unchanged"] * 2}
    bring_in(content, file_name, name="Annan")
    assert shown_translations(database, "Annan") == SLOPE_IN


def test_a_toml_file_has_format_2_only_if_it_has_translations(bring_in, database):
    bring_in(xlsx([row[:4] for row in TRANSLATED]))
    assert exported(database, winter(database), "toml").startswith(b"format = 1\n")
    assert bring_in(xlsx(TRANSLATED)) == {"Vintern": ["changed", "unchanged"]}
    content = exported(database, winter(database), "toml").decode()
    assert content.startswith("format = 2\n")
    assert '[scenarios.translations.en]\ntitle = "The sledge"\n' in content


def test_a_file_without_translations_removes_none(bring_in, database):
    bring_in(xlsx(TRANSLATED))
    bring_in([row[:4] for row in TRANSLATED])
    bring_in([TRANSLATED[0], [*TRANSLATED[1][:3], "verbalt", "", "", ""]])
    assert shown_translations(database) == SLOPE_IN


def test_a_corrected_original_outdates_the_translations_that_were_not_corrected(bring_in, database):
    bring_in(xlsx(TRANSLATED))
    row = ["a", "Pulkan", CORRECTED, "fysiskt", "On the hill.", *TRANSLATED[1][5:]]
    opened, diffs = compared(database, xlsx([TRANSLATED[0], row]))
    assert "har bekräftat dem: Rad 2 (arabiska)." in "".join(opened.notes(diffs))
    bring_in(xlsx([TRANSLATED[0], row]))
    assert shown_translations(database) == {"en": {"title": "The sledge", "text": "On the hill."}}
    assert "[ar]" not in exported(database, winter(database), "csv").decode()


@pytest.mark.parametrize(
    ("header", "cell", "fault"),
    [
        ("scenario [sv]", "Hej.", "Setet är skrivet på"),
        ("scenario [so]", "a" * 1001, "1001 tecken"),
    ],
    ids=["the set's own language", "too long"],
)
def test_a_translation_may_have_a_fault(database, header, cell, fault):
    opened, diffs = compared(database, [["scenario", "våld", header], [SLOPE, "fysiskt", cell]])
    [found] = opened.faults(diffs)
    assert found.startswith(f"Rad 2, kolumn C ({header}): ")
    assert fault in found


@pytest.mark.parametrize("edited", ["text", "translation", "removed", "details"])
def test_what_is_edited_after_the_comparison_stops_the_import(bring_in, database, clock, edited):
    bring_in(xlsx([row[:4] for row in TRANSLATED]))
    opened, diffs = compared(database, xlsx([*TRANSLATED, ["c", "", OTHER, "materiellt"]]))
    set_id = winter(database)
    with database.write() as session:
        first = current_revisions(session, set_id)[0][0]
        if edited == "text":
            save_revision(session, first, scenario(), "kollega", clock())
        elif edited == "translation":
            theirs = Translation.of(scenario(), {"text": "Theirs."})
            save_translations(session, {(first.id, "en"): theirs}, "kollega", clock())
        elif edited == "removed":
            first.removed = True
        else:
            session.get(ScenarioSet, set_id).description = "Kollegans."
    with pytest.raises(SetChangedError), database.write() as session:
        opened.save(session, diffs, "larare@example.org", clock())
    assert len(stored(database)) == 2


def test_a_translators_file_needs_no_types_and_never_replaces_the_original(bring_in, database):
    bring_in(xlsx([row[:4] for row in TRANSLATED]))
    before = stored(database)
    only_title = [["scenario", "titel [en]"], [SLOPE, "The sledge"]]
    opened, diffs = compared(database, only_title)
    assert opened.faults(diffs) == [
        "Rad 2: Översättningen saknar scenariots text, ”scenario [en]”."
    ]
    bring_in([["scenario", "scenario [en]"], [SLOPE, "On the slope."]])
    bring_in(only_title)
    assert (stored(database), shown_translations(database)) == (before, {"en": SLOPE_IN["en"]})


@pytest.mark.parametrize("extension", ["csv", "xlsx", "toml"])
def test_the_place_and_translated_follow_ups_survive_export_and_import(
    bring_in, database, extension
):
    follow_ups = {field: f"Vad gör ni nu, {field}?" for field in FOLLOW_UPS.values()}
    set_id = add_set(database, [scenario(place="changing-room", **follow_ups)], "Vintern")
    translate(database, set_id, en={"text": "A push.", "afterwards_then": "And then?"})
    bring_in(exported(database, set_id, extension), f"fil.{extension}", name="Annan")
    assert stored(database, "Annan") == stored(database)
    assert shown_translations(database, "Annan")["en"]["afterwards_then"] == "And then?"


@pytest.mark.parametrize("stated", ["", "format = 1", "format = 2"])
def test_the_new_fields_are_read_whatever_format_a_file_states(bring_in, database, stated):
    text = f'{stated}\n[[scenarios]]\ntext = "{SLOPE}"\nrequired = ["physical"]\n'
    bring_in(f'{text}place = "park"\ndirect_then = "Och sedan?"'.encode(), "vintern.toml")
    assert [(s.place, s.direct_then) for s in stored(database)] == [("park", "Och sedan?")]


def test_a_place_is_known_by_key_or_name_and_an_unknown_one_is_said(bring_in, database):
    places = ["after-school", "MATSALEN", "korridor", "The bus", "gata", "Månen", ""]
    table = [["scenario", "våld", "plats"], *([f"Knuff {p}.", "fysiskt", p] for p in places)]
    opened, _diffs = compared(database, table)
    assert list(opened.parsed.notes()) == [
        "Platser som inte finns under ”Spelets delar” får den neutrala bilden: Månen."
    ]
    bring_in(table)
    keys = ["after-school", "canteen", "corridor", "bus", "street", "", ""]
    assert [each.place for each in stored(database)] == keys
