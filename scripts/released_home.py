"""Write a small office, as today's schema stores it, for tests/test_released_home.py to open in every later release.

Run `python -m scripts.released_home` before a release that changes the schema. A released dump is never rewritten.
"""

import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import time_machine

from clara.app import wiring
from clara.judges.builtin import BuiltinJudge
from clara.loop import turn
from clara.mailbox import connect
from clara.settings import Settings
from tests.conftest import MONDAY_MORNING
from tests.office import BIKES, IN_THE_GARAGE, PARKING, SHARED, Office

DUMPS = Path(__file__).parents[1] / "tests" / "released_homes"


def live_a_morning(office):
    """It leaves a policy, an open matter, a page, an answer not yet sent and a message not yet read."""
    office.on_file(office.dana, balance="120.50", lease_end="2027-08-31")
    office.dana.emails(BIKES, files=["bikes.pdf"])
    office.maya.last_mail().reply(IN_THE_GARAGE)
    office.omar.emails(PARKING)
    office.tess.emails("I smell gas in my kitchen")
    office.renter("Ann Wu").emails(BIKES, tick=False)
    connect.inbox(office.clara).fetch()
    turn.run_due(office.clara)
    office.renter("Bo Li").emails(BIKES, tick=False)
    connect.inbox(office.clara).fetch()


def main():
    with TemporaryDirectory() as home, time_machine.travel(MONDAY_MORNING.timestamp(), tick=False) as traveller:
        settings = Settings(home=home, database_url="", mail_in="maildir", mail_out="maildir")
        wiring.create(settings, "Front Range Homes", SHARED, "ada@frontrange.example")
        clara = wiring.start(settings, BuiltinJudge())
        live_a_morning(Office(clara, traveller))
        clara.db.engine.dispose()
        with closing(sqlite3.connect(settings.home / "clara.db")) as database:
            database.execute("UPDATE company SET secret = 'not a secret'")
            (revision,) = database.execute("SELECT version_num FROM alembic_version").fetchone()
            # `iterdump` cannot write a virtual table. This one is empty, since nobody has searched.
            (index,) = database.execute("SELECT sql FROM sqlite_master WHERE name = 'search_index'").fetchone()
            database.execute("DROP TABLE search_index")
            dump = "".join(f"{line.rstrip()}\n" for line in [*database.iterdump(), f"{index};"])
    assert home not in dump
    DUMPS.mkdir(exist_ok=True)
    (path := DUMPS / f"{revision}.sql").write_text(dump, encoding="utf-8")
    print(f"Wrote {path}")


if __name__ == "__main__":
    main()
