import socket
import time
from datetime import datetime, timedelta

import httpx2
import pytest

from clara.leasing.tours import calendars, fetching
from clara.leasing.tours.calendars import Unread
from tests.office import DENVER
from tests.servers.fixtures import tls  # noqa: F401
from tests.servers.https import Https, Response
from tests.servers.radicale import feed


def at(day, hour=0):
    return datetime(2027, 3, day, hour, tzinfo=DENVER)


def busy(url, loopback=True):
    return calendars.busy(url, at(8), at(20), DENVER, loopback=loopback)


def test_a_real_calendars_busy_times_hold_across_daylight_saving(radicale):
    weekly = ["DTSTART;TZID=America/Denver:20270104T100000", "DURATION:PT1H", "RRULE:FREQ=WEEKLY"]
    radicale.put(feed(weekly))
    radicale.put(feed(["DTSTART;VALUE=DATE:20270314", "SUMMARY:Away"]))
    radicale.put(feed(["DTSTART:20270316T090000", "DTEND:20270316T100000"]))
    radicale.add(at(9, 14), at(9, 15))
    radicale.add(at(10, 14), at(10, 15), "STATUS:CANCELLED")
    radicale.add(at(11, 14), at(11, 15), "TRANSP:TRANSPARENT")
    radicale.add(at(25, 14), at(25, 15))

    hours = [(at(day, hour), at(day, hour + 1)) for day, hour in ((8, 10), (9, 14), (15, 10), (16, 9))]
    assert busy(radicale.url) == sorted([*hours, (at(14), at(15))])
    with pytest.raises(Unread, match="https"):
        busy(radicale.url, loopback=False)


def test_a_free_busy_feed_counts_too():
    periods = ["FREEBUSY:20270309T170000Z/PT1H,20270310T170000Z/PT1H", "FREEBUSY;FBTYPE=FREE:20270311T170000Z/PT1H"]
    found = calendars.busy_in(feed(periods, kind="VFREEBUSY"), at(8), at(20), DENVER)
    assert found == [(at(day, 10), at(day, 10) + timedelta(hours=1)) for day in (9, 10)]


@pytest.mark.parametrize(
    "text",
    [
        b"",
        b"<html>Sign in</html>",
        feed(["DTSTART:20270309T170000Z", "DURATION:PT1H"])[:-30],
        feed(["DTSTART:next Tuesday"]),
        feed(["DTSTART:19700101T000000Z", "DURATION:PT1S", "RRULE:FREQ=SECONDLY"]),
    ],
    ids=["empty", "a page", "cut short", "no time", "endless"],
)
def test_what_cannot_be_read_is_never_free(text):
    with pytest.raises(Unread):
        calendars.busy_in(text, at(8), at(20), DENVER)


@pytest.fixture
def resolves(monkeypatch):
    """Names resolve as the test says, and no socket can be made."""

    def to(*addresses):
        monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: [(0, 0, 0, "", (each, 0)) for each in addresses])

    monkeypatch.setattr(socket, "socket", None)
    return to


PUBLIC = "93.184.216.34"
LINK = httpx2.URL("https://calendar.example/maya.ics")


@pytest.mark.parametrize(
    "address",
    [
        *("127.0.0.1", "10.0.0.8", "172.16.0.8", "192.168.1.8", "169.254.0.8", "100.64.0.8", "0.0.0.0", "224.0.0.8"),
        *("::1", "::", "fd00::8", "fe80::8", "fec0::8", "::ffff:10.0.0.8", "::a00:8", "64:ff9b::a00:8", "2002:a00:8::"),
    ],
)
def test_only_a_public_address_is_fetched_from(resolves, address):
    resolves(PUBLIC, address)
    for loopback in (False, True):
        with pytest.raises(Unread, match="public address"):
            fetching.address_for(LINK, loopback=loopback)


def test_loopback_needs_the_setting_and_a_public_address_needs_https(resolves):
    resolves("127.0.0.1")
    assert fetching.address_for(LINK, loopback=True) == "127.0.0.1"
    with pytest.raises(Unread, match="public address"):
        fetching.address_for(LINK, loopback=False)
    resolves(PUBLIC)
    assert fetching.address_for(LINK, loopback=False) == PUBLIC
    for scheme in ("http", "ftp", "file"):
        with pytest.raises(Unread):
            fetching.address_for(LINK.copy_with(scheme=scheme), loopback=True)


class Site(Https):
    def answer(self, request):
        if request.path == "/slow":
            time.sleep(1)
        return {
            "/moved": Response(302, headers={"Location": "/feed"}),
            "/round": Response(302, headers={"Location": "/round"}),
            "/away": Response(302, headers={"Location": "file:///maya.ics"}),
            "/feed": Response(200, feed(["DTSTART:20270309T170000Z", "DURATION:PT1H"])),
            "/large": Response(200, b" " * (fetching.LARGEST + 1)),
            "/gone": Response(404),
        }.get(request.path)


def test_a_fetch_is_checked_at_each_step_and_has_limits(tls, monkeypatch):  # noqa: F811
    with Site(tls) as site:
        assert busy(site.url.replace("https", "webcal") + "/moved") == [(at(9, 10), at(9, 11))]
        reasons = {"round": "too often", "away": "https", "large": "5 MB", "gone": "404", "hangs-up": "reached"}
        for path, reason in reasons.items():
            with pytest.raises(Unread, match=reason):
                busy(f"{site.url}/{path}")
        monkeypatch.setattr(calendars, "SECONDS", 0.2)
        with pytest.raises(Unread, match=r"slow|Timeout"):
            busy(f"{site.url}/slow")
