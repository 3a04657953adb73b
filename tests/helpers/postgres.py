"""A PostgreSQL server of the tests' own, in a temporary folder and on a free loopback port."""

import os
import pwd
import secrets
import shutil
import signal
import subprocess
import tempfile
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import psycopg

from tests.helpers.server import free_port, wait_until


def find_programs():
    """The folder with `initdb` and `postgres`. Debian keeps it off PATH."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True)
    initdb = shutil.which("initdb") or next(iter(debian), None)
    return initdb and Path(initdb).resolve().parent


class Postgres:
    def __init__(self, programs, durable=False):
        """No test cuts the power, so only a benchmark needs commits to wait for the disk."""
        self.programs = programs
        self._tuning = [] if durable else ["--fsync=off", "--shared_buffers=32MB"]
        self.port = free_port()
        self.password = secrets.token_hex(8)
        self._numbers = count(1)

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="beastander-postgres-"))
        (self.folder / "password").write_text(self.password)
        self._options = {"cwd": self.folder, "stderr": subprocess.STDOUT}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            nobody = pwd.getpwnam("nobody")
            self._options |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            for path in (self.folder, self.folder / "password"):
                os.chown(path, nobody.pw_uid, nobody.pw_gid)
        account = ["--username=beastander", "--auth=password", "--pwfile=password"]
        initdb = self._run("initdb", *account, "--encoding=UTF8", "--locale=C", "--no-sync")
        assert initdb.wait() == 0, self._log()
        self.start()
        return self

    def __exit__(self, *_error):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        where = ["-h", "127.0.0.1", "-p", str(self.port), "--unix_socket_directories="]
        self.process = self._run("postgres", *where, *self._tuning)
        wait_until(self._is_up)

    def stop(self):
        self.process.send_signal(signal.SIGINT)  # a fast shutdown, as in a restart
        self.process.wait()

    @contextmanager
    def stopped(self):
        self.stop()
        try:
            yield
        finally:
            self.start()

    def url(self, database):
        return f"postgresql://beastander:{self.password}@127.0.0.1:{self.port}/{database}"

    def create_database(self, like=None):
        """Returns its URL. `like` is the URL of a database to copy."""
        name = f"site_{next(self._numbers)}"
        self._execute(f"CREATE DATABASE {name} TEMPLATE {_name(like) if like else 'template0'}")
        return self.url(name)

    def drop_database(self, url):
        self._execute(f"DROP DATABASE {_name(url)} WITH (FORCE)")

    def _execute(self, statement):
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(statement)

    def _run(self, program, *arguments):
        with (self.folder / "log").open("a") as log:
            command = [self.programs / program, "-D", "cluster", *arguments]
            return subprocess.Popen(command, stdout=log, **self._options)

    def _log(self):
        return (self.folder / "log").read_text()

    def _is_up(self):
        assert self.process.poll() is None, self._log()
        try:
            self._execute("SELECT 1")
        except psycopg.OperationalError:
            return False
        return True


def _name(url):
    return url.rpartition("/")[2]
