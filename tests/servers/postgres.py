"""Debian's PostgreSQL on a loopback port. It keeps its data and its port when restarted."""

import os
import pwd
import secrets
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psycopg
from psycopg import sql

from tests import needs
from tests.servers.tls import LOOPBACK, free_port


class Postgres:
    def __init__(self):
        versions = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
        self.programs = Path(needs.program("initdb", "postgresql", *versions)).resolve().parent
        self.port, self.password = free_port(), secrets.token_hex(8)
        # Not pytest's folder, which is closed to the user that PostgreSQL runs as.
        self.root = Path(tempfile.mkdtemp(prefix="postgres-"))
        self.process = None
        self._as_owner = {"cwd": self.root}
        if os.geteuid() == 0:  # PostgreSQL will not run as root
            owner = pwd.getpwnam("postgres")
            os.chown(self.root, owner.pw_uid, owner.pw_gid)
            self._as_owner |= {"user": owner.pw_uid, "group": owner.pw_gid, "extra_groups": []}

    def __enter__(self):
        (self.root / "password").write_text(self.password)
        (self.root / "password").chmod(0o644)
        options = ["--no-sync", "--encoding=UTF8", "--locale=C.UTF-8", "--auth=password", "--pwfile=password"]
        subprocess.run([self.programs / "initdb", *options, "data"], check=True, capture_output=True, **self._as_owner)
        self.start()
        # Clara gets no more than an operator would give her: an ordinary role that owns its database.
        self._run(sql.SQL("CREATE ROLE clara LOGIN PASSWORD {}").format(self.password))
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.root, ignore_errors=True)

    def start(self):
        command = [self.programs / "postgres", "-D", "data", "-h", LOOPBACK, "-p", str(self.port), "-k", "", "-F"]
        with (self.root / "log").open("a") as log:
            self.process = subprocess.Popen(command, stdout=log, stderr=log, start_new_session=True, **self._as_owner)
        deadline = time.monotonic() + 60
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(psycopg.OperationalError):
                return self._run("SELECT 1")
            time.sleep(0.05)
        self.stop()
        raise RuntimeError(f"PostgreSQL did not start:\n{self.log}")

    def stop(self):
        """Abruptly, with every connection cut: the next start recovers as from a crash."""
        if self.process:
            self.process.send_signal(signal.SIGQUIT)
            self.process.wait()
            self.process = None

    @property
    def log(self):
        return (self.root / "log").read_text()

    def create(self, like="template1"):
        """A new database's URL. It is empty, or a copy of the one at the URL `like`."""
        name = f"clara_{secrets.token_hex(6)}"
        statement = sql.SQL("CREATE DATABASE {} OWNER clara TEMPLATE {} STRATEGY FILE_COPY")
        self._run(statement.format(sql.Identifier(name), _name(like)))
        return f"postgresql://clara:{self.password}@{LOOPBACK}:{self.port}/{name}"

    def drop(self, url):
        self._run(sql.SQL("DROP DATABASE {} WITH (FORCE)").format(_name(url)))

    def _run(self, statement):
        user = pwd.getpwuid(self.root.stat().st_uid).pw_name
        where = {"host": LOOPBACK, "port": self.port, "dbname": "postgres"}
        with psycopg.connect(user=user, password=self.password, autocommit=True, **where) as connection:
            connection.execute(statement)


def _name(url):
    return sql.Identifier(url.rpartition("/")[2])
