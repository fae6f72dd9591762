"""A real Dovecot on loopback: IMAP over TLS, and LMTP to put mail in. It keeps its mail and ports when restarted."""

import grp
import os
import pwd
import re
import shutil
import signal
import smtplib
import socket
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from string import Template

from imapclient import IMAPClient

from tests import needs
from tests.servers.tls import LOOPBACK, free_port

SENT = "Enviados"  # found only by its special-use flag


class Dovecot:
    def __init__(self, tls, user, password="open-sesame", *, make_sent=True, extra=""):
        """`password` also serves as the XOAUTH2 token, and `extra` is added to the configuration."""
        self.program = needs.program("dovecot", "dovecot-imapd dovecot-lmtpd")
        self.tls, self.user, self.password = tls, user, password
        self.port, self.lmtp_port = free_port(), free_port()
        # Not pytest's folder: its paths are too long for a socket, and closed to Dovecot's own users.
        self.root = Path(tempfile.mkdtemp(prefix="dovecot-"))
        self.root.chmod(0o755)
        self.process = None
        self._configure(make_sent, extra)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.root, ignore_errors=True)

    @property
    def settings(self):
        return {"mail_in": f"imaps://{self.user}@{LOOPBACK}:{self.port}", "mail_password": self.password}

    def start(self):
        with (self.root / "log").open("a") as log:
            command = [self.program, "-F", "-c", self.root / "dovecot.conf"]
            self.process = subprocess.Popen(command, stdout=log, stderr=log, start_new_session=True, umask=0o022)
        deadline = time.monotonic() + 30
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(OSError), smtplib.LMTP(LOOPBACK, self.lmtp_port, "localhost"):
                return
            time.sleep(0.02)
        self.stop()
        raise RuntimeError(f"Dovecot did not start:\n{self.log}")

    def stop(self):
        """Abruptly, with every connection cut."""
        if self.process:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            self.process = None
            (self.root / "run" / "master.pid").unlink(missing_ok=True)
            self._until_ports_close()

    @property
    def log(self):
        return (self.root / "log").read_text()

    def client(self):
        client = IMAPClient(LOOPBACK, self.port, ssl_context=self.tls.client_context(), timeout=30)
        client.plain_login(self.user, self.password)
        return client

    def deliver(self, raw):
        with smtplib.LMTP(LOOPBACK, self.lmtp_port, "localhost") as lmtp:
            lmtp.sendmail("sender@example.net", [self.user], re.sub(rb"\r?\n", b"\r\n", raw))

    def file(self, raw, folder="INBOX", *, at=None, flags=()):
        """Put a mail in a folder as a mail program does, making the folder if need be."""
        with self.client() as client:
            if not client.folder_exists(folder):
                client.create_folder(folder)
            client.append(folder, raw, flags, at)

    def rebuild(self, *, keep_times=True):
        """Lose the inbox's indexes, as a move to a new server does: UIDs start again under a new UIDVALIDITY."""
        self.stop()
        for index in self.maildir.glob("dovecot*"):
            if "uidvalidity" not in index.name:
                index.unlink()
        for mail in () if keep_times else [*self.maildir.glob("cur/*"), *self.maildir.glob("new/*")]:
            mail.touch()
        self.start()

    @property
    def maildir(self):
        return self.root / "mail" / self.user

    def _until_ports_close(self):
        """Its children hold the listening sockets for a moment after it has gone."""
        for port in (self.port, self.lmtp_port):
            with suppress(ConnectionRefusedError):
                for _ in range(500):
                    with suppress(ConnectionResetError):
                        socket.create_connection((LOOPBACK, port)).close()
                    time.sleep(0.01)

    def _configure(self, make_sent, extra):
        as_root = os.geteuid() == 0  # Dovecot will not keep mail as root
        owner = pwd.getpwnam("dovecot") if as_root else pwd.getpwuid(os.geteuid())
        (self.root / "mail").mkdir()
        os.chown(self.root / "mail", owner.pw_uid, owner.pw_gid)
        self.tls.certificate.private_key_and_cert_chain_pem.write_to_path(self.root / "certificate.pem")
        configuration = Template(Path(__file__).with_name("dovecot.conf").read_text()).substitute(
            root=self.root,
            port=self.port,
            lmtp_port=self.lmtp_port,
            password=self.password,
            internal_user=owner.pw_name,
            internal_group=grp.getgrgid(owner.pw_gid).gr_name,
            login_user="dovenull" if as_root else owner.pw_name,
            uid=owner.pw_uid,
            gid=owner.pw_gid,
            sent=SENT,
            make_sent="create" if make_sent else "no",
            extra=extra,
        )
        (self.root / "dovecot.conf").write_text(configuration)
