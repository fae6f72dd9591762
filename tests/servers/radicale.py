"""A real Radicale on loopback, which holds colleagues' calendars."""

import subprocess
import sys
import time
from datetime import UTC
from uuid import uuid4

import httpx2
import pytest

from tests.servers.tls import LOOPBACK, free_port


class Calendar:
    def __init__(self, port):
        self.url = f"http://maya:any@{LOOPBACK}:{port}/maya/{uuid4()}/"
        self._call("MKCALENDAR")

    def put(self, text):
        self._call("PUT", f"{uuid4()}.ics", content=text)

    def add(self, start, end, *lines):
        times = [f"{name}:{at.astimezone(UTC):%Y%m%dT%H%M%SZ}" for name, at in (("DTSTART", start), ("DTEND", end))]
        self.put(feed([*times, *lines]))

    def _call(self, method, path="", **more):
        httpx2.request(method, self.url + path, trust_env=False, **more).raise_for_status()


def feed(*events, kind="VEVENT"):
    """Each event is a list of its lines."""
    lines = ["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//Tests//EN"]
    for event in events:
        lines += [f"BEGIN:{kind}", f"UID:{uuid4()}", "DTSTAMP:20270101T000000Z", *event, f"END:{kind}"]
    return "\r\n".join([*lines, "END:VCALENDAR", ""]).encode()


@pytest.fixture(scope="session")
def radicale_port(tmp_path_factory):
    port, folder = free_port(), tmp_path_factory.mktemp("radicale")
    options = ["--config", "", "--server-hosts", f"{LOOPBACK}:{port}", "--auth-type", "none"]
    command = [sys.executable, "-m", "radicale", *options, "--storage-filesystem-folder", str(folder)]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as server:
        while server.poll() is None:
            try:
                httpx2.get(f"http://{LOOPBACK}:{port}/", trust_env=False)
                break
            except httpx2.TransportError:
                time.sleep(0.05)
        yield port
        server.terminate()


@pytest.fixture
def radicale(radicale_port):
    """A new, empty calendar."""
    return Calendar(radicale_port)
