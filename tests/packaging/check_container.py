"""`make check-container`: builds the Dockerfile with buildah, and plays a match in the result.

It needs root, port 8000 and some minutes, so `make test` leaves it out. It needs no engine and no
image registry: the base is made by debootstrap, unless BASE_IMAGE names one.
"""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from app.paths import CHECKOUT
from tests.helpers.server import wait_until
from tests.helpers.visitor import Visitor
from tests.helpers.whole_match import play_a_match

CERTIFICATES = "/etc/ssl/certs/ca-certificates.crt"


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    """The command for a buildah whose images are gone after the run."""
    folder = tmp_path_factory.mktemp("buildah")
    places = (f"--root={folder}/root", f"--runroot={folder}/run")
    yield ("buildah", "--storage-driver=vfs", *places)
    shutil.rmtree(folder)


@pytest.fixture(scope="module")
def buildah(store):
    return lambda *arguments: subprocess.check_output([*store, *arguments], text=True).strip()


@pytest.fixture(scope="module")
def base(buildah, tmp_path_factory):
    if given := os.environ.get("BASE_IMAGE"):
        return given
    root = tmp_path_factory.mktemp("debian")
    packages = "--include=python3,python3-venv"
    subprocess.check_call(["debootstrap", "--variant=minbase", packages, "bookworm", root])
    shutil.rmtree(root / "var/cache/apt")
    container = buildah("from", "scratch")
    buildah("add", container, root, "/")
    shutil.rmtree(root)
    # pip trusts what this machine trusts, which a network with a proxy needs.
    buildah("add", container, CERTIFICATES, CERTIFICATES)
    buildah("config", f"--env=PIP_CERT={CERTIFICATES}", container)
    buildah("commit", "--quiet", "--rm", container, "localhost/base")
    return "localhost/base"


@pytest.fixture(scope="module")
def image(buildah, base):
    """Its configuration. Only Docker's format has room for a health check."""
    options = ("--format=docker", "--isolation=chroot", f"--build-arg=BASE_IMAGE={base}")
    buildah("build", *options, "--tag=localhost/beastander", CHECKOUT)
    buildah("from", "--name=beastander", "localhost/beastander")
    return json.loads(buildah("inspect", "localhost/beastander"))["Docker"]["config"]


@pytest.fixture
def inside(store, image):
    """The start of a command that runs in the container. Buildah makes its volume."""
    return (*store, "run", "--isolation=chroot", "beastander", "--")


def test_it_runs_as_a_user_who_owns_the_one_volume_and_not_the_code(image, inside, buildah):
    user = subprocess.check_output([*inside, "id", "-u"], text=True)
    root = buildah("mount", "beastander")
    assert int(user) != 0
    assert list(image["Volumes"]) == ["/data"]
    assert Path(root, "data").stat().st_uid == int(user)
    assert subprocess.call([*inside, "touch", "/opt/beastander/bin/beastander"]) != 0


def test_it_has_the_pinned_versions_and_can_reach_postgresql(inside):
    installed = subprocess.check_output([*inside, "pip", "list", "--format=freeze"], text=True)
    pins = (CHECKOUT / "constraints.txt").read_text().split()
    versions = installed.lower().replace("_", "-").split()
    unpinned = {line.partition("==")[0] for line in versions if line not in pins}
    assert unpinned <= {"beastander", "pip", "setuptools"}
    assert subprocess.call([*inside, "python3", "-c", "import psycopg"]) == 0


def test_it_is_healthy_while_it_serves_and_a_match_is_played_in_it(image, inside):
    health_check = [*inside, *image["Healthcheck"]["Test"][1:]]
    server = subprocess.Popen([*inside, *image["Cmd"], "--host=127.0.0.1"], stdout=subprocess.PIPE)
    try:
        assert b"http://127.0.0.1:8000" in server.stdout.readline()
        wait_until(lambda: subprocess.call(health_check) == 0)
        play_a_match(Visitor("http://127.0.0.1:8000"))
    finally:
        server.terminate()
        server.communicate()
    assert subprocess.call([*inside, "test", "-s", "/data/beastander.sqlite3"]) == 0
    assert subprocess.call(health_check) != 0
