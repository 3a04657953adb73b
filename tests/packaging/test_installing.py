"""The package as pip installs it, away from the checkout. Its dependencies are borrowed from the
tests' own environment, so nothing is downloaded.
"""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from app.paths import CHECKOUT
from tests.helpers.server import ServerProcess
from tests.helpers.visitor import Visitor
from tests.helpers.whole_match import play_a_match

pytestmark = pytest.mark.process


def pip(python, *arguments):
    offline = ("--quiet", "--no-deps", "--no-index", "--no-build-isolation")
    subprocess.run([python, "-m", "pip", *arguments, *offline], check=True)


def install(source, folder):
    """Returns the command, in an environment that cannot import the checkout."""
    venv.create(folder, symlinks=os.name == "posix")
    paths = sysconfig.get_paths("venv", vars={"base": folder, "platbase": folder})
    # A folder that is named in a .pth file does not have its own .pth files read.
    Path(paths["purelib"], "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    pip(Path(paths["scripts"], "python"), "install", "--ignore-installed", source)
    return [Path(paths["scripts"], "beastander")]


@pytest.fixture(scope="module")
def from_a_wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    pip(sys.executable, "wheel", f"--wheel-dir={folder}", CHECKOUT)
    return install(next(folder.glob("*.whl")), folder / "environment")


@pytest.fixture(scope="module")
def from_git(tmp_path_factory):
    if not (shutil.which("git") and (CHECKOUT / ".git").exists()):
        pytest.skip("installing from git: this is no git checkout")
    return install(f"git+{CHECKOUT.as_uri()}", tmp_path_factory.mktemp("git"))


@pytest.mark.parametrize("installed", ["from_a_wheel", "from_git"])
def test_the_installed_command_plays_a_match_from_any_folder(
    request, installed, new_site, tmp_path
):
    command = request.getfixturevalue(installed)
    with ServerProcess(new_site("sqlite"), command=command, cwd=tmp_path) as server:
        play_a_match(Visitor(server.address))


def test_the_installed_command_keeps_its_data_with_the_user_wherever_it_runs(
    from_a_wheel, tmp_path
):
    home, elsewhere = tmp_path / "home", tmp_path / "elsewhere"
    elsewhere.mkdir()
    command = [*from_a_wheel, "sets", "list"]
    listed = subprocess.check_output(command, env={"HOME": str(home)}, cwd=elsewhere)
    assert listed.startswith(b"skolan\t")
    assert [path.parent.name for path in home.rglob("beastander.sqlite3")] == ["beastander"]
    assert list(elsewhere.iterdir()) == []
