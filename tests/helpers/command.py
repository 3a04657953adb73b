"""The command in the test's own process, which saves starting Python."""

from click.testing import CliRunner

from app.cli import main


def _invoke(settings, arguments):
    environment = {
        "BEASTANDER_DATA_DIR": str(settings.data_dir),
        "BEASTANDER_DATABASE_URL": settings.database_url,
    }
    arguments = list(map(str, arguments))
    return CliRunner().invoke(main, arguments, env=environment, catch_exceptions=False)


def command(settings, *arguments):
    """What it prints, having succeeded."""
    result = _invoke(settings, arguments)
    assert result.exit_code == 0, result.output
    return result.output


def refusal(settings, *arguments):
    """The one line that it fails with."""
    result = _invoke(settings, arguments)
    assert result.exit_code == 1, result.output
    [line] = result.output.splitlines()
    return line
