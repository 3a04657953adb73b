"""The largest pictures that are accepted, sent to a server whose memory is capped."""

import re
import resource
from contextlib import closing
from pathlib import Path

import pytest

from app.accounts.logins import LOGIN_COOKIE
from app.clock import system_clock
from app.db import Database
from tests.editor.pages import open_entry, picture, save_with_file, uploads
from tests.helpers.admin import login_token
from tests.helpers.server import ServerProcess
from tests.helpers.visitor import Visitor

pytestmark = pytest.mark.process

ROOM = 250 * 1024 * 1024  # beyond what the server holds when idle
A4_AT_600_DPI = (4961, 7016)
LARGEST = {
    "a phone's photo": {"size": (9248, 6936), "kind": "JPEG"},
    "a panorama": {"size": (50_000, 1200), "kind": "JPEG"},
    "a scan": {"size": A4_AT_600_DPI, "mode": "RGBA", "compress_level": 1},
    "a black and white scan": {"size": A4_AT_600_DPI, "mode": "1", "colour": 0},
    "a progressive scan": {
        "size": A4_AT_600_DPI,
        "kind": "JPEG",
        "progressive": True,
        "subsampling": "4:4:4",
    },
    "a WebP": {"size": (4032, 3024), "kind": "WEBP", "method": 0},
}


def cap_memory(pid):
    [kilobytes] = re.findall(r"VmData:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())
    resource.prlimit(pid, resource.RLIMIT_DATA, (int(kilobytes) * 1024 + ROOM,) * 2)


def test_the_largest_pictures_are_read_within_the_cap(settings):
    with closing(Database(settings.database)) as database:
        token = login_token(database, system_clock())
    with ServerProcess(settings) as server:
        admin = Visitor(server.address)
        admin.http.cookies.set(LOGIN_COOKIE, token)
        save_with_file(open_entry(admin, "Stoppis"), picture())
        cap_memory(server.process.pid)
        for name, options in LARGEST.items():
            save_with_file(open_entry(admin, "Stoppis"), picture(**options))
            assert (name, admin.status, len(uploads(admin))) == (name, 200, 1)
