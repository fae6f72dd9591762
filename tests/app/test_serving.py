"""`clara serve` as an operator runs it, alone and behind the nginx of deploy/."""

import json
import os
import re
import shlex
import signal
import socket
import subprocess
import zipfile
from contextlib import closing, suppress
from pathlib import Path

import pytest
import requests

from tests import needs
from tests.app.running import CLARA, GAS, eventually, process
from tests.servers.fixtures import tls
from tests.servers.tls import LOOPBACK, free_port

__all__ = ["tls"]

DEPLOY = Path(__file__).parents[2] / "deploy"


@pytest.fixture
def browser():
    with requests.Session() as session:
        session.trust_env = False
        yield session


def address_of(server):
    return re.search(r"http://[\d.]+:\d+", server.stdout.readline())[0]


def sign_in_link():
    printed = subprocess.run([*CLARA, "login", "ada@frontrange.example"], capture_output=True, text=True, check=True)
    return re.search(r"http\S+", printed.stdout)[0]


def a_gas_leak_is_reported(clara):
    mail = f"From: dana@example.net\nTo: {clara.company.address}\nSubject: Help\n\n{GAS}\n"
    (clara.settings.home / "mail" / "inbox" / "tmp" / "1").write_text(mail)
    (clara.settings.home / "mail" / "inbox" / "tmp" / "1").rename(clara.settings.home / "mail" / "inbox" / "new" / "1")


@pytest.mark.parametrize(("command", "stop"), [(["serve", "--port=0"], signal.SIGINT), (["worker"], signal.SIGTERM)])
def test_it_works_until_it_is_told_to_stop_and_logs_nothing_private(clara, command, stop):
    a_gas_leak_is_reported(clara)
    # A test run in the background inherits a deaf ear for Ctrl-C.
    with process(*command, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as child:
        eventually(lambda: any((clara.settings.home / "mail" / "outbox" / "new").iterdir()), 120)
        child.send_signal(stop)
        _, log = child.communicate(timeout=60)
    events = [json.loads(line)["event"] for line in log.splitlines()]
    assert child.returncode == 0 and "turn" in events and events[-1] == "worker stopped"
    assert "@" not in log and "gas" not in log


def test_without_the_worker_it_serves_the_desk_and_leaves_the_mail(clara, browser):
    a_gas_leak_is_reported(clara)
    with process("serve", "--port=0", "--no-worker") as server:
        assert browser.get(f"{address_of(server)}/healthz").text == "ok\n"
        server.terminate()
        assert server.wait(60) == 0
    assert (clara.settings.home / "mail" / "inbox" / "new" / "1").exists()


def test_a_port_in_use_is_one_line(clara):
    with socket.create_server((LOOPBACK, 0)) as taken:
        port = taken.getsockname()[1]
        run = subprocess.run([*CLARA, "serve", f"--port={port}"], capture_output=True, text=True, timeout=120)
    assert run.returncode == 1
    assert run.stderr == f"Port {port} is in use: stop what holds it, or choose another with --port.\n"


def test_an_admin_signs_in_through_nginx_and_no_log_holds_the_link(clara, tls, browser, tmp_path, monkeypatch):
    nginx = needs.program("nginx", "nginx-light")
    plain, secure = free_port(), free_port()
    site = f"https://{LOOPBACK}:{secure}"
    monkeypatch.setenv("CLARA_BASE_URL", site)
    tls.certificate.private_key_and_cert_chain_pem.write_to_path(tmp_path / "site.pem")
    browser.verify = str(tls.authority)

    with process("serve", "--port=0", "--no-worker") as server:
        config = (DEPLOY / "nginx.conf").read_text()
        for theirs, ours in {
            r"/etc/letsencrypt/\S+pem": tmp_path / "site.pem",
            "/var/log/nginx": tmp_path,
            "listen 80": f"listen {LOOPBACK}:{plain}",
            "listen 443": f"listen {LOOPBACK}:{secure}",
            "http://127.0.0.1:8000": address_of(server),
            "https://clara.example.com": site,
        }.items():
            config = re.sub(theirs, str(ours), config)
        folders = " ".join(f"{use}_temp_path {use};" for use in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        frame = "daemon off; master_process off; pid nginx.pid; events {}"
        (tmp_path / "nginx.conf").write_text(f"{frame} http {{ access_log off; {folders}\n{config} }}")

        with subprocess.Popen([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "error.log"]) as proxy:
            try:
                eventually(lambda: answers(secure))
                link = sign_in_link()
                page = browser.get(link.replace(site, f"http://{LOOPBACK}:{plain}"))
                token = re.search(r'name="csrf_token"[^>]* value="([^"]+)"', page.text)[1]
                desk = browser.post(link, {"csrf_token": token})
            finally:
                proxy.terminate()
        server.terminate()
        logs = server.communicate()[1] + (tmp_path / "clara.log").read_text() + (tmp_path / "error.log").read_text()

    assert page.url == link and desk.ok and "Sign out" in desk.text
    assert all(cookie.secure for cookie in browser.cookies)
    assert " POST " in logs and link.rpartition("/")[2] not in logs


def answers(port):
    with suppress(ConnectionRefusedError), closing(socket.create_connection((LOOPBACK, port))):
        return True


def test_systemd_accepts_the_units(tmp_path):
    analyze = needs.program("systemd-analyze", "systemd")
    units = [tmp_path / unit.name for unit in DEPLOY.glob("clara*")]
    for unit in units:
        unit.write_text((DEPLOY / unit.name).read_text().replace("/opt/clara/bin/clara", CLARA[0]))
    run = subprocess.run([analyze, "verify", *units], capture_output=True, text=True)
    assert len(units) == 3 and run.returncode == 0 and str(tmp_path) not in run.stderr


def test_the_nightly_backup_writes_one_and_removes_only_old_ones(clara, tmp_path):
    old, other = tmp_path / "clara-20200101-031500.zip", tmp_path / "notes.zip"
    for path in (old, other):
        path.touch()
        os.utime(path, (0, 0))
    unit = (DEPLOY / "clara-backup.service").read_text().replace("$$", "$").replace("%%", "%")
    unit = unit.replace("/opt/clara/bin/clara", " ".join(CLARA)).replace("/var/lib/clara-backups", str(tmp_path))
    for command in re.findall(r"(?m)^ExecStart=(.*)", unit):
        subprocess.run(shlex.split(command), check=True)
    (backup,) = tmp_path.glob("clara-*.zip")
    assert zipfile.is_zipfile(backup) and other.exists()
