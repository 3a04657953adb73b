from random import Random

import pytest

from app.accounts.logins import LOGIN_LASTS
from app.library.playable_sets import offered_sets
from app.library.revisions import current_revisions, save_revision
from tests.helpers.admin import EMAIL, PASSWORD
from tests.helpers.library import add_set, scenario
from tests.imports.pages import stored, tally, upload
from tests.spreadsheets.files import CHOIR, SCENARIOS, SKATES, SLOPE, TABLE, xlsx

HEADERS = ["scenario", "våldstyper"]
CHECK = "Kontrollera igen"


def test_nothing_is_stored_until_the_admin_has_seen_the_preview(admin, database):
    upload(admin, [[*TABLE[0], "Skriven av"], *TABLE[1:]])
    assert tally(admin) == [3, 0, 0, 0]
    assert SKATES in admin.text
    assert "Kolumner som inte läses: G (Skriven av)." in admin.text
    assert stored(database) is None

    admin.fill("Namn på det nya setet", "På isen").tick("Publicera direkt").press("Importera")
    assert admin.heading == "På isen"
    assert stored(database, "På isen") == [content for _id, content in SCENARIOS]
    assert "På isen" in [each.details.name for each in offered_sets(database)]


@pytest.mark.parametrize(
    "content",
    [
        f"scenario;våldstyper\n{SLOPE} Ingen hör.;fysiskt\n".encode()
        + "Någon får ett öknamn på väg hem från träningen.;verbalt\n".encode("cp850"),
        xlsx([HEADERS, ["Ingen h\ufffdr.", "fysiskt"], [SKATES, "verbalt"]]),
    ],
    ids=["two encodings", "lost before the file was saved"],
)
def test_rows_with_letters_that_cannot_be_put_right_stop_the_import(admin, content):
    upload(admin, content, "fil.csv")
    assert "Bokstäver gick förlorade när filen sparades: Rad 2" in admin.text
    assert "Importera" not in admin.buttons


def test_a_second_press_of_import_stores_nothing_more(admin, database):
    upload(admin, TABLE).fill("Namn på det nya setet", "Isen")
    presses = [admin.request_for("Importera") for _press in range(2)]
    assert len({admin.http.send(press).url for press in presses}) == 1
    assert (len(stored(database, "Isen")), stored(database, "Isen (2)")) == (3, None)


def test_a_faulty_row_is_mended_in_the_preview(admin, database):
    upload(admin, [HEADERS, [SKATES, "verbalt"], ["#NAMN?", ""]])
    assert tally(admin) == [1, 0, 0, 1]
    assert "Importera" not in admin.buttons
    admin.fill("Scenario", SLOPE).press(CHECK)
    assert "Kolumn B (våldstyper): Ange minst en våldstyp" in admin.text
    admin.tick("Fysiskt").press(CHECK, "Importera")
    assert stored(database)[1] == SCENARIOS[2][1]


def test_a_file_with_a_fault_cannot_be_stored_by_any_request(admin, database):
    upload(admin, [HEADERS, [SKATES, "verbalt"], [SLOPE, ""]])
    fingerprint = admin.page.select_one("[name=fingerprint]")["value"]
    form = {"action": "import", "fingerprint": fingerprint, "based_on": 0}
    assert "halted" in str(admin.http.post(admin.response.url, data=form).url)
    assert stored(database) is None


def test_a_faulty_row_is_left_out_and_may_be_taken_back(admin):
    upload(admin, [HEADERS, [SKATES, "verbalt"], [SLOPE, ""]])
    assert tally(admin.tick("Hoppa över raden").press(CHECK)) == [1, 0, 0, 0]
    assert tally(admin.press(CHECK)) == [1, 0, 0, 0]
    assert tally(admin.untick("Hoppa över raden").press(CHECK)) == [1, 0, 0, 1]


def test_a_cell_that_could_not_be_read_stays_a_fault_until_the_admin_has_a_say(admin):
    upload(admin, [["scenario", "fysiskt", "verbalt"], [SLOPE, "x", "kanske"]])
    assert tally(admin.press(CHECK)) == [0, 0, 0, 1]
    assert tally(admin.tick("Raden stämmer som den står här").press(CHECK)) == [1, 0, 0, 0]


def test_turning_the_page_keeps_what_was_typed_and_the_rest_may_be_left_out(admin, database):
    upload(admin, [HEADERS, *([f"Knuff nummer {n}.", ""] for n in range(45))])
    admin.tick("Verbalt").press("Nästa")
    assert tally(admin) == [1, 0, 0, 44]
    assert "Sida 2 av 3" in admin.text
    admin.tick("Fysiskt").press("Hoppa över alla rader som har fel", "Importera")
    assert [each.required for each in stored(database)] == [("verbal",), ("physical",)]


def test_the_admin_maps_headers_and_a_type_that_we_did_not_recognise(admin, database):
    upload(admin, [["Händelse", "Sort"], [SLOPE, "Knuffar"], [CHOIR, "psykiskt, i skolan"]])
    assert "Ingen kolumn har rubriken ”scenario”." in admin.text
    admin.fill("Kolumn A (Händelse)", "Scenario").fill("Kolumn B (Sort)", "Våldstyper").press(CHECK)
    admin.fill("”Knuffar” betyder", "Fysiskt").fill("”i skolan” betyder", "Ingenting, stryk ordet")
    admin.press(CHECK, "Importera")
    assert [each.required for each in stored(database)] == [("physical",), ("psychological",)]


def test_the_admin_says_that_a_sheet_has_no_headers(admin):
    upload(admin, [["En knuff", "fysiskt"], ["Ett öknamn", "verbbalt"]])
    admin.fill("Kolumn A (En knuff)", "Scenario").fill("Kolumn B (fysiskt)", "Våldstyper")
    assert tally(admin.fill("Rubrikerna står på rad", "0").press(CHECK)) == [1, 0, 0, 1]


def test_the_admin_picks_sheets_and_gets_a_set_of_each(admin, database):
    sheets = {"Åk 4": TABLE[:2], "Åk 5": [TABLE[0], TABLE[2]], "Åk 6": [TABLE[0], TABLE[3]]}
    upload(admin, xlsx(sheets), "vintern.xlsx")
    admin.untick("Åk 5").fill("Lägg scenarierna i", "Ett set per blad").press(CHECK, "Importera")
    assert admin.follow("Åk 6").heading == "Åk 6"
    assert [bool(stored(database, name)) for name in sheets] == [True, False, True]


def test_a_corrected_text_is_offered_as_an_update_and_may_be_added_instead(admin, database):
    add_set(database, [SCENARIOS[2][1]], "Vintern")
    corrected = SLOPE.replace("knät", "armen")
    upload(admin, [HEADERS, [corrected, "fysiskt"]])
    assert tally(admin) == [0, 1, 0, 0]
    assert f"Scenario i setet {SLOPE} Scenario i filen {corrected}" in admin.text
    admin.fill("Rad 2", "Lägg till som nytt").press(CHECK, "Importera")
    assert [each.text for each in stored(database)] == [SLOPE, corrected]


def test_another_admins_edit_is_shown_before_an_import_replaces_it(admin, database, clock):
    set_id = add_set(database, [scenario()], "Vintern")
    upload(admin, [[*HEADERS, "titel"], [scenario().text, "fysiskt", "Ur filen"]])
    with database.write() as session:
        [(row, _revision)] = current_revisions(session, set_id)
        save_revision(session, row, scenario(title="Kollegans"), "kollega", clock())
    assert "Något har ändrats sedan du såg sidan." in admin.press("Importera").text
    assert stored(database)[0].title == "Kollegans"
    admin.press("Importera")
    assert stored(database)[0].title == "Ur filen"


def test_what_was_typed_in_the_preview_survives_an_expired_login(admin, clock):
    upload(admin, [HEADERS, ["", "fysiskt"]]).fill("Scenario", SLOPE)
    clock.now += LOGIN_LASTS * 2
    admin.press(CHECK).fill("E-postadress", EMAIL).fill("Lösenord", PASSWORD)
    admin.press("Logga in", "Skicka igen")
    assert tally(admin) == [1, 0, 0, 0]
    assert SLOPE in admin.text


def test_text_from_a_file_stays_text_in_the_page(admin):
    markup = '</textarea><b x="%(a)s">'
    table = [
        [*HEADERS, "titel", markup],
        [markup, markup, markup, markup],
        ["Ord.", "verbalt", markup],
    ]
    upload(admin, xlsx({"<b>": table, "Annat": [["x"]]}), "<b>.xlsx")
    assert admin.field("Scenario").text == markup
    assert admin.page.select("b") == []


def test_a_sheet_passed_by_for_its_headers_is_pointed_out(admin):
    odd = [["Ur dagboken", "Typ av våld"], [SLOPE, "fysiskt"]]
    notes = [["Rubrik", "Så fyller du i"], ["Scenario", "Skriv kort."]]
    upload(admin, xlsx({"Läs mig": notes, "Åk 5": odd, "Åk 6": TABLE}), "vintern.xlsx")
    [warning] = admin.page.select(".notice.warning")
    assert "Bladet ”Åk 5” läses inte, för vi känner inte igen rubrikerna." in warning.text


def test_a_column_that_asks_what_happens_holds_the_scenarios(admin):
    upload(admin, [["Vad händer?", "Typ av våld"], [SLOPE, "fysiskt"]])
    assert tally(admin) == [1, 0, 0, 0]


DIARY = [
    ["Scenario", "Våldstyper", "Kategori", "Dessutom", "Namn", "Kommentar"],
    [SKATES, "verbbalt", "känsligt", "materiellt", "Skridskon", "#NAMN?"],
    [SLOPE, "", "vinter", "fysiskt", "Pulkan", "Att fälla någon."],
    ["#REFERENS!", "psykiskt", "musik", "", "Kören", "Att frysa ut."],
]


def _fill(name, text):
    def action(admin):
        field = admin.page.select_one(f"[name='{name}']")
        return field and admin.fill(admin.page.select_one(f"[for='{field['id']}']").text, text)

    return action


def _type(name, text):
    def action(admin):
        if field := admin.page.select_one(f"textarea[name='{name}']"):
            field.string = text
        return field

    return action


def _tick(field_id):
    def action(admin):
        if box := admin.page.select_one(f"#{field_id}"):
            box["checked"] = ""
        return box

    return action


@pytest.mark.parametrize("seed", range(8))
def test_mending_and_mapping_in_any_order_loses_no_cell(admin, database, seed):
    random = Random(seed)
    actions = [
        _fill("column-0-3", "Ämnen"),
        _fill("column-0-4", "Våldstyper"),
        _fill("column-0-5", "Titel"),
        _fill("column-0-6", "Förklaring"),
        random.choice([_tick("required-0-2-verbal"), _fill("type-verbbalt", "Verbalt")]),
        _type("text-0-4", CHOIR),
        _type("explanation-0-2", "Att gömma."),  # offered only once its column is mapped
    ]
    random.shuffle(actions)
    upload(admin, DIARY)
    ticked_slope = random.random() < 0.5 and _tick("required-0-3-sexual")(admin)
    while actions:
        action = actions.pop(0)
        done = action(admin)
        if not done:
            actions.append(action)
        if not done or not actions or random.random() < 0.5:
            # Some presses are sent twice, as from a second tab: without the form's `once`.
            for once in admin.page.select("[name=once]"):
                once.decompose()
            for press in [admin.request_for(CHECK) for _press in range(random.choice([1, 2]))]:
                admin.show(admin.http.send(press))
    admin.press("Importera")
    slope = ("physical", "sexual") if ticked_slope else ("physical",)
    assert [(s.title, s.text, s.required, s.explanation, s.topics) for s in stored(database)] == [
        ("Skridskon", SKATES, ("verbal", "material"), "Att gömma.", ("känsligt",)),
        ("Pulkan", SLOPE, slope, "Att fälla någon.", ("vinter",)),
        ("Kören", CHOIR, ("psychological",), "Att frysa ut.", ("musik",)),
    ]


def test_a_mended_cell_follows_its_column_to_another_field(admin, database):
    upload(admin, [[*HEADERS, "Ur dagboken"], ["#NAMN?", "fysiskt", SLOPE]])
    admin.fill("Scenario", "Pulkan").fill("Kolumn A (scenario)", "Titel")
    admin.fill("Kolumn C (Ur dagboken)", "Scenario").press(CHECK, "Importera")
    assert [(each.title, each.text) for each in stored(database)] == [("Pulkan", SLOPE)]


def test_texts_without_types_get_them_in_the_preview(admin, database):
    upload(admin, f"{SKATES}\n".encode(), "vintern.txt")
    assert "Rättad här" not in admin.press(CHECK).text
    admin.tick("Verbalt").press(CHECK, "Importera")
    assert [(each.text, each.required) for each in stored(database)] == [(SKATES, ("verbal",))]


def test_a_misspelt_type_is_one_question(admin):
    upload(admin, [HEADERS, [SLOPE, "fysikst"], [SKATES, "Fysikst våld"]])
    assert len(admin.page.select("select[name^=type-]")) == 1
    assert len(admin.page.select("details:not([open]) .mend")) == len(admin.page.select(".mend"))
    assert tally(admin.fill("”fysikst” betyder", "Fysiskt").press(CHECK)) == [2, 0, 0, 0]


def test_a_row_is_shown_whole_with_what_the_set_already_has(admin, database):
    add_set(database, [scenario(text=SLOPE, question="Vem ser det?")], "Vintern")
    upload(admin, [[*HEADERS, "ämnen"], [SLOPE, "fysiskt", "känsligt"]])
    shown = [cell.text for cell in admin.page.select(".whole-row dd")]
    assert {SLOPE, "fysiskt", "Vem ser det?", "känsligt"} <= set(shown)


def test_cancelling_asks_first_if_rows_have_been_mended(admin):
    upload(admin, [HEADERS, [SLOPE, ""]]).tick("Fysiskt").press(CHECK, "Avbryt importen")
    assert "Du har rättat 1 rad här." in admin.text
    assert tally(admin.follow("Fortsätt med importen")) == [1, 0, 0, 0]
    assert "Påbörjade importer" not in admin.press("Avbryt importen", "Ja, avbryt importen").text


def test_the_admin_says_whether_rows_that_share_types_are_paragraphs(admin, database):
    upload(admin, xlsx([HEADERS, [SLOPE, "fysiskt"], ["Ingen stannar."]], merged=["B2:B3"]))
    assert "men läses som egna scenarier: 3." in admin.text
    admin.fill("Rader som delar våldstyper i Blad1 är", "Stycken i samma scenario")
    admin.press(CHECK, "Importera")
    assert [each.text for each in stored(database)] == [f"{SLOPE}\nIngen stannar."]


def test_a_row_that_disagrees_with_another_sheet_may_be_left_out_with_the_faulty_ones(admin):
    sheets = {"A": [HEADERS, [SLOPE, "fysiskt"], [CHOIR, ""]], "B": [HEADERS, [SLOPE, "verbalt"]]}
    assert tally(upload(admin, xlsx(sheets))) == [1, 0, 0, 2]
    assert tally(admin.press("Hoppa över alla rader som har fel")) == [1, 0, 0, 0]


def test_texts_without_types_keep_those_that_the_set_has(admin, database):
    add_set(database, [SCENARIOS[2][1]], "Vintern")
    assert tally(upload(admin, f"{SLOPE}\n{SKATES}".encode(), "vintern.txt")) == [0, 0, 1, 1]
    admin.tick("Verbalt").press(CHECK, "Importera")
    assert [each.required for each in stored(database)] == [("physical",), ("verbal",)]


def test_the_preview_says_how_each_new_topic_is_taken(admin):
    upload(admin, [[*HEADERS, "ämnen"], [SLOPE, "fysiskt", "hot, självmord, pulka"]])
    assert "Nya ämnen som räknas som känsliga: självmord." in admin.text
    assert "Nya ämnen som inte räknas som känsliga: pulka." in admin.text
