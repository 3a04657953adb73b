import re

import pytest
from click.testing import CliRunner

from app.cli import main
from tests.helpers.admin import EMAIL, PASSWORD, is_logged_in, log_in
from tests.helpers.server import ServerProcess, environment
from tests.helpers.visitor import Visitor


@pytest.fixture
def command(settings):
    def run(*arguments, stdin):
        return CliRunner().invoke(main, ["admin", *arguments], stdin, environment(settings))

    return run


@pytest.mark.database("sqlite", "postgresql")
def test_an_admin_is_created_from_a_shell(command, visitor):
    assert command("create", EMAIL.upper(), stdin=f"{PASSWORD}\r\n").exit_code == 0
    assert is_logged_in(log_in(visitor.open("/admin")))


def test_a_password_set_from_a_shell_ends_the_logins(command, admin):
    assert command("password", EMAIL, stdin="tre blå älgar simmar").exit_code == 0
    assert not is_logged_in(admin)
    assert is_logged_in(log_in(admin, password="tre blå älgar simmar"))


@pytest.mark.parametrize(
    ("arguments", "stdin", "cause"),
    [
        (("create", EMAIL), PASSWORD, "är redan administratör"),
        (("create", "ny"), PASSWORD, "Skriv en e-postadress"),
        (("password", "ny@example.org"), PASSWORD, "är inte administratör"),
        (("password", EMAIL), "", "minst 8 tecken"),
        (("password", EMAIL), "blå älgar".encode("cp1252"), "UTF-8"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(command, admin, arguments, stdin, cause):
    result = command(*arguments, stdin=stdin)
    assert result.exit_code == 1
    assert cause in result.stderr
    assert is_logged_in(admin)


@pytest.mark.process
@pytest.mark.database("postgresql")
def test_serve_prints_one_link_until_there_is_an_admin(settings):
    public = settings.model_copy(update={"base_url": "http://spel.example/beastander"})
    server = ServerProcess(public, "--workers=2")
    teacher = Visitor(server.address)
    with server, teacher.http:
        (path,) = re.findall(r"http://spel.example(\S+/lank/\S+)", server.log.read_text())
        teacher.open(path).fill("E-postadress", EMAIL).fill("Lösenord", PASSWORD)
        assert "Logga ut" in teacher.press("Spara och logga in").buttons
    with server:
        assert server.log.read_text().count("/lank/") == 1
