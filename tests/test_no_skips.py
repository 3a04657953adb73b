import os
import subprocess
import sys

import pytest

SKIPS = {
    "test_in_a_fixture.py": "@pytest.fixture\ndef f(): pytest.skip('no tool')\ndef test(f): 0",
    "test_by_a_mark.py": "@pytest.mark.skip('no tool')\ndef test(): 0",
    "test_on_import.py": "pytest.skip('no tool', allow_module_level=True)",
}


@pytest.mark.parametrize(
    ("ci", "status", "summary"), [("", 0, "3 skipped"), ("true", 1, "3 errors")]
)
def test_a_skip_is_a_failure_only_under_ci(tmp_path, pytestconfig, ci, status, summary):
    for name, source in SKIPS.items():
        (tmp_path / name).write_text(f"import pytest\n{source}\n")

    result = subprocess.run(
        [
            sys.executable,
            "-m",
            "pytest",
            "-ptests.helpers.no_skips",
            "--continue-on-collection-errors",
        ],
        cwd=tmp_path,
        env=os.environ
        | {
            "CI": ci,
            "PYTHONPATH": str(pytestconfig.rootpath),
            "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
        },
        capture_output=True,
        text=True,
    )

    assert result.returncode == status
    assert summary in result.stdout
