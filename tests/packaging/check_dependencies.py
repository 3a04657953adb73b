"""What pyproject.toml and constraints.txt promise. It downloads, so `make test` leaves it out."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from app.paths import CHECKOUT
from tests.helpers.server import ServerProcess
from tests.helpers.visitor import Visitor
from tests.helpers.whole_match import play_a_match

UV = Path(sys.executable).with_name("uv")
OLDEST_PYTHON, NEWEST_PYTHON = "3.11", "3.15"
PLATFORMS = (
    "x86_64-pc-windows-msvc",
    "aarch64-apple-darwin",
    "x86_64-apple-darwin",
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
)


def uv(*arguments):
    subprocess.run([UV, "--quiet", *arguments], cwd=CHECKOUT, check=True)


@pytest.fixture
def install_and_play(new_site, backend, tmp_path):
    def run(python, *options):
        folder = tmp_path / "environment"
        uv("venv", f"--python={python}", folder)
        uv("pip", "install", f"--python={folder}", "--reinstall", *options, ".[postgresql]")
        command = [folder / "bin" / "beastander"]
        with ServerProcess(new_site(backend), command=command, cwd=tmp_path) as server:
            play_a_match(Visitor(server.address))

    return run


def test_lowest_versions_play_a_match(install_and_play):
    install_and_play(OLDEST_PYTHON, "--resolution=lowest-direct")


def test_newest_python_plays_a_match(install_and_play):
    install_and_play(os.environ.get("NEWEST", NEWEST_PYTHON), "--constraint=constraints.txt")


@pytest.mark.parametrize("python", [OLDEST_PYTHON, NEWEST_PYTHON])
@pytest.mark.parametrize("platform", PLATFORMS)
def test_wheels_exist_for_every_pin(platform, python):
    """So that no teacher needs a compiler."""
    target = (f"--python-platform={platform}", f"--python-version={python}", "--only-binary=:all:")
    uv("pip", "compile", *target, "--constraint=constraints.txt", "pyproject.toml")
