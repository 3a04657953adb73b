from io import BytesIO

import pytest
from PIL import Image
from sqlmodel import delete

from app.db.tables.library import Topic
from app.library.builtin import load_built_ins
from tests.editor.pages import open_entry, open_scenario, picture, retire, save_with_file
from tests.helpers.library import add_set, scenario


def dealt_place(visitor):
    visitor.open("/").press("Starta match", "Dra scenario")
    return visitor.page.select_one("[data-place]")


def in_play(visitor):
    return visitor.open("/").page.select_one("#deck-count").text.split()[0]


def open_topic(admin, name):
    links = admin.open("/admin/delar").page.select("#amnen a")
    return admin.open(next(a["href"] for a in links if a.contents[0].strip() == name))


def test_an_admin_adds_a_place_with_a_picture_and_a_scenario_is_led_by_it(admin, visitor, database):
    add_set(database, [scenario()])
    admin.open("/admin/delar").follow("Ny plats").fill("Namn", "Ishallen")
    save_with_file(admin, picture(size=(900, 900)))
    open_scenario(admin).fill("Plats", "Ishallen").press("Spara")
    shown = dealt_place(visitor)
    assert shown["alt"] == "Ishallen"
    width, height = Image.open(BytesIO(visitor.http.get(shown["src"]).content)).size
    assert width / height == 1.5


def test_a_missing_unknown_or_retired_place_gets_the_neutral_picture(admin, visitor, database):
    for number, place in enumerate(("", "månen", "bus")):
        add_set(database, [scenario(place=place)], name=f"Set{number}", position=-1 - number)
        if place == "bus":
            assert "bus" in dealt_place(visitor)["src"]
            retire(admin, "Bussen")
        assert "anywhere" in dealt_place(visitor)["src"]


@pytest.mark.parametrize(
    "topic", ["känsligt ämne", "Sexuella övergrepp", "självmord", "Hedersvåld", "suicide", "Hemma"]
)
def test_a_topic_that_sounds_sensitive_keeps_its_scenario_out_of_play(visitor, database, topic):
    add_set(database, [scenario(1, topics=(topic,)), scenario(2, topics=("känslor", "sexan"))])
    assert in_play(visitor) == "1"


def test_the_editor_says_how_a_new_topic_was_taken_and_an_admin_has_the_last_word(
    admin, visitor, provet
):
    open_scenario(admin).fill("Ämnen", "knivslöjd, rast").press("Spara")
    assert "Det nya ämnet ”knivslöjd” räknas som känsligt." in admin.text
    assert "Det nya ämnet ”rast” räknas inte som känsligt." in admin.text
    assert in_play(visitor) == "2"
    admin.open("/admin/set").follow("2 nya ämnen väntar på att du ser över dem.")
    admin.follow("Ändra knivslöjd").untick("Känsligt ämne").press("Spara")
    assert in_play(visitor) == "3"
    assert "Det nya ämnet" not in admin.press("Det stämmer").text
    assert "nya ämnen" not in admin.open("/admin/set").text


def test_an_upgrade_judges_the_stored_topics_and_tells_the_admins(admin, visitor, database, clock):
    add_set(database, [scenario(1, topics=("självmord",)), scenario(2, topics=("rast", "hot"))])
    with database.write() as session:
        session.exec(delete(Topic))  # as the migration leaves it
    load_built_ins(database, clock())
    admin.open("/admin/set").follow("2 nya ämnen väntar på att du ser över dem.")
    assert "Det nya ämnet ”självmord” räknas som känsligt." in admin.text
    assert in_play(visitor) == "1"


def test_a_renamed_topic_is_still_left_out_by_either_name(admin, visitor, database):
    add_set(database, [scenario(1, topics=("Rast",)), scenario(2), scenario(3)])
    open_topic(admin, "rast").fill("Namn", "raster").press("Spara")
    open_topic(admin, "raster").fill("Namn", "på rasten").press("Spara")
    open_scenario(admin, "Knuffen 2").fill("Ämnen", "På rasten").press("Spara")
    for name in ("rast", "raster", "på rasten"):
        assert "1 kort" in visitor.open(f"/scenarier/provet/utskrift?left_out={name}").text
    assert visitor.field("på rasten").has_attr("checked")


def test_a_topic_cannot_take_a_name_that_another_has_or_has_had(admin):
    for name in ("Hot", "threats", "våld i hemmet"):
        open_topic(admin, "rykten").fill("Namn", name).press("Spara")
        assert "Namnet finns redan" in admin.text


@pytest.mark.parametrize(
    ("name", "fault"),
    [("hundar, katter", "kommatecken"), ("a; b", "kommatecken"), ("\u200b", "Skriv ett namn")],
)
def test_a_topic_has_a_name_that_can_be_seen_and_typed_in_a_scenario(admin, name, fault):
    assert fault in open_topic(admin, "rykten").fill("Namn", name).press("Spara").text


def test_a_topic_that_cannot_be_seen_is_dropped_from_a_scenario(admin, provet):
    open_scenario(admin).fill("Ämnen", "hot, \u3164, \u2060\u2800; \u200b").press("Spara")
    assert open_scenario(admin).field("Ämnen")["value"] == "hot"


@pytest.mark.parametrize(
    ("words", "found"),
    [
        ("mobbning", [1]),
        ("sexuella trakasserier", [2]),
        ("samtycke", [2]),
        ("materiellt våld", [3]),
        ('"stallet"', [3]),
        ("”skåp” 4", [4]),
    ],
)
def test_search_knows_a_teachers_words_the_types_and_the_places(visitor, database, words, found):
    texts = [
        scenario(1, topics=("utanförskap",)),
        scenario(2, topics=("kroppens gränser",)),
        scenario(3, required=("material",), place="stable"),
        scenario(4),
    ]
    add_set(database, texts)
    visitor.open("/scenarier").fill("Sök i alla set", f"{words} knuffen").press("Sök")
    titles = [heading.text.split() for heading in visitor.page.select("article h2")]
    assert [int(title[2]) for title in titles if title[1] == "Knuffen"] == found


def test_a_contact_is_shown_after_a_match_only_to_the_ages_that_it_is_for(admin, visitor, database):
    add_set(database, [scenario()], min_age=10, max_age=12)
    add_set(database, [scenario()], name="Vuxna", min_age=18, max_age=19)
    young, old = (visitor.open(f"/scenarier/{slug}/utskrift").text for slug in ("provet", "vuxna"))
    assert ("Bris" in young, "ungarelationer" in young, "UMO" in young) == (True, False, False)
    assert ("Bris" in old, "ungarelationer" in old, "112" in old) == (False, True, True)
    open_entry(admin, "UMO").fill("Från ålder", "tolv").press("Spara")
    assert "Skriv åldern med siffror" in admin.text
    admin.fill("Från ålder", "12").tick("Visas efter varje match").press("Spara")
    assert "UMO" in visitor.open("/scenarier/provet/utskrift").text
