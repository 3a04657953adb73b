import subprocess
import sys

LOAD = "import sys, app.cli.sets, app.cli.backup; print(*sys.modules)"


def test_working_with_sets_and_backups_does_not_wait_for_the_web_server():
    loaded = subprocess.check_output([sys.executable, "-c", LOAD], text=True).split()
    assert "app.imports.importing" in loaded
    assert not {"fastapi", "jinja2", "openpyxl", "uvicorn"}.intersection(loaded)
