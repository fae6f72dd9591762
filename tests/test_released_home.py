"""Homes as each release wrote them. `scripts/released_home.py` says what is in one."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from clara.app import wiring
from clara.db import Table
from clara.records import Lead, LeadEnd, Outgoing, Purpose, State
from clara.settings import Settings
from tests.office import Office
from tests.test_db import is_modelled

FOLDER = Path(__file__).with_name("released_homes")


@pytest.fixture(params=sorted({FOLDER / "0001.sql", *FOLDER.glob("*.sql")}), ids=lambda dump: dump.stem)
def clara(request, tmp_path):
    settings = Settings(home=tmp_path / "home")
    wiring.make_home(settings)
    with closing(sqlite3.connect(settings.home / "clara.db")) as database:
        database.executescript(request.param.read_text(encoding="utf-8"))
    clara = wiring.start(settings)
    yield clara
    clara.db.engine.dispose()


def test_the_migrations_bring_it_to_todays_tables(clara):
    with clara.db.engine.connect() as connection:
        context = MigrationContext.configure(connection, opts={"compare_type": False, "include_name": is_modelled})
        assert compare_metadata(context, Table.metadata) == []


def test_its_matters_carry_on(clara, frozen):
    office = Office(clara, frozen)
    assert {lead.ended for lead in office.all(Lead)} == {LeadEnd.EARLIER}
    office.waits(minutes=15)
    for name in ("Ann Wu", "Bo Li"):
        (answer,) = office.renter(name).mails
        assert "$10 a month" in answer.text
    assert "EMERGENCY" in office.nora.last_mail().subject

    _, parking, _ = office.matters
    (request,) = office.all(Outgoing, Outgoing.matter_id == parking.id, Outgoing.purpose == Purpose.REQUEST)
    answer = "Parking is $75 a month for all residents."
    office.maya.emails(answer, answering={"Message-ID": request.mail_id, "References": ""})
    assert "$75 a month" in office.omar.last_mail().text
    assert office.matters[1].state is State.RESOLVED
    assert len([policy for policy in office.policies if not policy.from_record]) == 2
    assert not office.dana.mails
