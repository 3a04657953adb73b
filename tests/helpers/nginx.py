"""Real nginx on loopback, with the configuration that docs/running.md recommends."""

import re
import shutil
import socket
import subprocess
from contextlib import contextmanager

import pytest

from app.paths import CHECKOUT
from tests.helpers.server import wait_until

_AROUND = """
daemon off; master_process off; pid nginx.pid; error_log error.log info;
events {}
http {
    access_log access.log;
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path unused; scgi_temp_path unused; uwsgi_temp_path unused;
    server { listen 127.0.0.1:%(port)s; %(location)s }
}
"""


@contextmanager
def nginx(folder, port, upstream):
    """Its logs are the .log files in `folder`."""
    program = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
    if program is None:
        pytest.skip("proxy tests: no nginx on PATH")
    page = (CHECKOUT / "docs" / "running.md").read_text("utf-8")
    [example] = re.findall(r"```nginx\n(.*?)```", page, re.DOTALL)
    location = example.replace("http://127.0.0.1:8000", upstream)
    assert location != example
    folder.mkdir(exist_ok=True)
    (folder / "nginx.conf").write_text(_AROUND % {"port": port, "location": location})
    process = subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"])

    def is_listening():
        assert process.poll() is None, "nginx did not start"
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    try:
        wait_until(is_listening)
        yield
    finally:
        process.terminate()
        process.wait()
