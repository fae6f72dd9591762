"""Syncing 20,000 people, and how long an emergency takes meanwhile and during an erasure."""

import mailbox
import multiprocessing
import threading
import time
from itertools import count
from statistics import median

from clara.admin import erasure, sync
from clara.admin.imports import import_rows
from clara.app import wiring
from clara.app.serving import working
from clara.pms.source import Listing
from clara.records import SENT, Outgoing, Purpose
from clara.settings import Settings
from tests.bench import common, scale

PLACES, PEOPLE = 200, 20_000
_buildings = count()


class System:
    name = "Bench"

    def __init__(self, night):
        self.night = night

    def read(self):
        homes = [{"property": f"Building {n % PLACES}", "unit": str(n)} for n in range(PEOPLE)]
        lease = {"stage": "resident", "lease_end": "2099-12-31", "balance": self.night}
        people = [
            home | lease | {"name": f"Pat Number{n}", "pms_id": n, "email": f"pat{n}@example.net"}
            | {"phone": f"+1303{2_000_000 + n}"}
            for n, home in enumerate(homes)
        ]  # fmt: skip
        units = [home | {"status": "leased", "beds": 2, "rent": 1500 + self.night} for home in homes]
        return [Listing("units", units, complete=True), Listing("people", people, complete=True)]


def measure(folder):
    clara = common.new_office(folder / "synced", PLACES)
    with working(clara):
        _page(clara)  # loads the sentence model
        yield "an emergency, with nothing else to do", f"answered in {_page(clara):.2f} s", None
        for night, (label, kind) in enumerate(_WHERE.items()):
            yield from _meanwhile(clara, f"{('first', 'next')[night]} sync, {label}", kind, _sync, night, within=60)
    for places in (20, PLACES):
        clara = scale.office_of(home := folder / f"erased-{places}", places)
        import_rows(clara, "people", [{"name": "Pat Number", "email": "renter1@example.net"}])
        megabytes = (home / "clara.db").stat().st_size >> 20
        with working(clara):
            _page(clara)
            yield from _meanwhile(clara, f"erasure in {megabytes} MB", _WHERE["in another process"], _erase, 1)


_WHERE = {"in the worker": threading.Thread, "in another process": multiprocessing.get_context("spawn").Process}


def _meanwhile(clara, label, kind, job, number, within=None):
    spent = multiprocessing.get_context("spawn").Array("d", 2)
    runner = kind(target=_timed, args=[job, clara if kind is threading.Thread else clara.settings.home, number, spent])
    runner.start()
    waits = []
    while runner.is_alive():
        waits.append(_page(clara))
        runner.join(0.5)
    assert spent[0], "it failed"
    yield label, f"{spent[0]:.1f} s, of which CPU {spent[1]:.1f} s", within and spent[0] < within
    figure = f"median {median(waits):.2f} s, worst {max(waits):.2f} s of {len(waits)}"
    yield "  emergencies meanwhile", figure, max(waits) < 5


def _timed(job, clara_or_home, number, spent):
    clara = clara_or_home if hasattr(clara_or_home, "db") else wiring.start(Settings(home=clara_or_home))
    start, cpu = time.monotonic(), time.thread_time()
    job(clara, number)
    spent[:] = time.monotonic() - start, time.thread_time() - cpu


def _sync(clara, night):
    assert not sync.run(clara, System(night)).doubt


def _erase(clara, number):
    erasure.erase(clara, f"renter{number}@example.net")


def _page(clara):
    """Seconds from a mail's arrival until its sender has been sent safety instructions."""
    number = next(_buildings)
    sender, start = f"alarm{number}@example.net", time.monotonic()
    mail = common.mail(sender, common.address_of(number % 20), "Help", "I smell gas in my kitchen.")
    mailbox.Maildir(clara.settings.home / "mail" / "inbox").add(mail)
    sent = Outgoing.to == sender, Outgoing.purpose == Purpose.SAFETY, Outgoing.state.in_(SENT)
    common.until(lambda: common.count(clara, Outgoing, *sent), 120, every=0.05)
    return time.monotonic() - start
