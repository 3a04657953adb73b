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


def test_check_names_rows_with_broken_letters(sets, file):
    assert "trasiga" not in sets("check", file).output
    file.write_text("scenario;types\nIngen h\ufffdr.;physical", "utf-8")
    assert "ser trasiga ut på rad 2. " in sets("check", file).output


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
    assert len(playable_set(database, slug="pa-isen").cards) == 3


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
