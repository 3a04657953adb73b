import pytest
from click.testing import CliRunner
from sqlmodel import func, select

from app.cli import main
from app.db.tables.library import Revision, ViolenceType
from app.library.playable_sets import playable_set
from tests.spreadsheets.files import SKATES, SLOPE, TABLE, swedish_excel, xlsx


@pytest.fixture
def sets(settings):
    def run(*arguments, settings=settings):
        environment = {
            "BEASTANDER_DATA_DIR": str(settings.data_dir),
            "BEASTANDER_DATABASE_URL": settings.database_url,
        }
        arguments = ["sets", *map(str, arguments)]
        return CliRunner().invoke(main, arguments, env=environment, catch_exceptions=False)

    return run


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "vintern.csv"
    path.write_bytes(swedish_excel(TABLE))
    return path


def revisions(database):
    with database.read() as session:
        return session.exec(select(func.count(Revision.id))).one()


def test_lost_letters_stop_the_command_which_says_how_to_save(sets, file):
    file.write_text("scenario;types\nIngen h?r.;physical", "utf-8")
    result = sets("import", file)
    assert result.exit_code == 1
    assert "Rad 2, kolumn A (scenario): Bokstäver har blivit frågetecken" in result.output
    assert "spara den som .xlsx eller ”CSV UTF-8”" in result.output


def test_check_prints_the_scenarios_and_makes_no_data_folder(sets, settings, file, tmp_path):
    unused = settings.model_copy(update={"data_dir": tmp_path / "new", "database_url": ""})
    result = sets("check", file, settings=unused)
    assert result.exit_code == 0
    assert f"Scenario: {SKATES}\nVåldstyper: verbalt, materiellt\n" in result.stdout
    assert result.stdout.endswith("3 scenarier, inga fel.\n")
    assert not unused.data_dir.exists()


def test_check_knows_the_names_that_admins_have_given_the_types(sets, database, file):
    with database.write() as session:
        session.get(ViolenceType, "physical").name = {"sv": "Kroppsligt"}
    before = revisions(database)
    file.write_bytes(xlsx([["scenario", "våldstyper", "Av"], [SLOPE, "kroppsligt våld", "5B"]]))
    result = sets("check", file)
    assert "Våldstyper: kroppsligt" in result.stdout
    assert result.stderr == "Kolumner som inte läses: C (Av).\n"
    assert revisions(database) == before


@pytest.mark.parametrize("command", ["check", "import"])
def test_a_file_with_faults_lists_them_all_and_stores_nothing(sets, database, file, command):
    before = revisions(database)
    file.write_bytes(swedish_excel([*TABLE, ["", "", "", "verbalt"], ["", "", "Ord.", "verbbalt"]]))
    result = sets(command, file)
    assert result.exit_code == 1
    assert "Rad 5, kolumn C (scenario): Scenariot saknar text." in result.output
    assert "Rad 6, kolumn D (våldstyper): ”verbbalt” är ingen våldstyp. Menar du" in result.output
    assert revisions(database) == before
    assert "vintern" not in sets("list").output


def test_an_imported_set_is_a_draft_until_it_is_published(sets, database, file):
    assert "Nya: 3. Ändrade: 0. Orörda: 0." in sets("import", file, "--name", "På isen").output
    assert "pa-isen\tPå isen\t3 scenarier\tutkast" in sets("list").output
    assert "Nya: 0." in sets("import", file, "--name", "PÅ ISEN", "--publish").output
    assert len(playable_set(database, "pa-isen").candidates) == 3


@pytest.mark.database("sqlite", "postgresql")
@pytest.mark.parametrize("extension", ["csv", "XLSX", "toml"])
def test_export_then_import_changes_nothing(sets, database, tmp_path, extension):
    before = revisions(database), sets("list").output
    exported = tmp_path / f"kopia.{extension}"
    assert sets("export", "Skolan", exported).exit_code == 0
    assert "Skolan (skolan). Nya: 0. Ändrade: 0." in sets("import", exported).output
    assert (revisions(database), sets("list").output) == before


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["check", "{}/saknas.csv"], "saknas.csv går inte att läsa"),
        (["import", "{}"], "går inte att läsa"),
        (["export", "skolan", "{}/ut.csv", "--language=rövarspråket"], "känner inte igen språket"),
        (["export", "skolan", "{}/ut.toml", "--language=so"], "ska sluta på .csv eller .xlsx"),
        (["export", "inget", "{}/ut.csv"], "Inget set heter ”inget”"),
        (["export", "skolan", "{}/ut.pdf"], "ska sluta på .csv, .xlsx eller .toml"),
        (["export", "skolan", "{}/saknas/ut.csv"], "ut.csv går inte att skriva"),
    ],
)
def test_a_command_that_fails_says_why(sets, tmp_path, arguments, cause):
    result = sets(*(argument.format(tmp_path) for argument in arguments))
    assert result.exit_code == 1
    assert cause in result.stderr


def test_an_import_says_which_scenario_it_updates(sets, file):
    sets("import", file)
    file.write_bytes(swedish_excel([TABLE[0], ["", "Pulkan", SLOPE, "fysiskt", "", ""]]))
    assert "Rad 2 uppdaterar ”I pulkabacken" in sets("import", file).output


def test_an_import_does_not_say_that_a_translation_updates_its_original(sets, file):
    sets("import", file)
    file.write_bytes(swedish_excel([["scenario", "scenario [so]"], [SLOPE, "Qof."]]))
    output = sets("import", file).output
    assert "Rad 2 översätter ”I pulkabacken" in output
    assert "uppdaterar" not in output


def test_a_drastic_change_needs_yes_and_an_older_text_needs_older(sets, file):
    def imported(text, *flags):
        file.write_bytes(swedish_excel([["id", "scenario", "våld"], ["a", text, "fysiskt"]]))
        return sets("import", file, *flags)

    imported(SLOPE)
    refused = imported(SKATES)
    assert (refused.exit_code, "--yes" in refused.output) == (1, True)
    assert "Ändrade: 1." in imported(SKATES, "--yes").output
    kept = imported(SLOPE, "--yes").output
    assert "det nyare behålls: Rad 2 (Scenario)." in kept
    assert "Ändrade: 0." in kept
    assert "Ändrade: 1." in imported(SLOPE, "--older").output


@pytest.mark.parametrize("command", ["check", "import"])
def test_the_command_says_how_each_new_topic_is_taken(sets, file, command):
    file.write_bytes(
        swedish_excel([["scenario", "våld", "ämnen"], [SLOPE, "fysiskt", "självmord"]])
    )
    assert "Nya ämnen som räknas som känsliga: självmord." in sets(command, file).output


def test_a_translators_file_finds_its_way_back_to_its_set(sets, tmp_path):
    file = tmp_path / "till översättaren.csv"
    sets("export", "skolan", file, "--language", "ukrainska")
    file.write_text(file.read_text("utf-8").replace(";Фізичне;", ";Тілесне;"), "utf-8")
    output = sets("import", file).output
    assert "ord som gäller alla set: 1.\nSkolan (skolan). Nya: 0. Ändrade: 0." in output
