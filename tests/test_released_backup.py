"""A backup that the release with schema 0001 took, restored on each database.

Its office has a replaced policy, a repair with a file, an answer that waits for "Was this you?", a fire that a
colleague reported, and a paused property with one mail waiting. The file is never rewritten.
"""

from pathlib import Path
from zipfile import ZipFile

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from clara.admin import backup
from clara.app import wiring
from clara.app.web import create_app
from clara.db import Table
from clara.records import Attachment, Matter, Mode, Outgoing, PolicyVersion, Property, Purpose
from clara.settings import Settings
from tests.desk.visitor import Visitor
from tests.office import IN_THE_GARAGE, PARKING, Office
from tests.test_db import is_modelled

BACKUP = Path(__file__).with_name("released_homes") / "0001.zip"


@pytest.fixture(params=["sqlite", "postgresql"])
def office(request, tmp_path, frozen):
    url = request.getfixturevalue("postgres_url") if request.param == "postgresql" else ""
    settings = Settings(home=tmp_path / "restored", database_url=url)
    backup.restore(settings, BACKUP)
    clara = wiring.start(settings)
    yield Office(clara, frozen)
    clara.db.engine.dispose()


def test_it_opens_whole_and_its_matters_carry_on(office):
    with office.clara.db.engine.connect() as connection:
        context = MigrationContext.configure(connection, opts={"compare_type": False, "include_name": is_modelled})
        assert compare_metadata(context, Table.metadata) == []
    repair, _, fire = office.all(Matter, load=[Matter.reports])
    assert repair.may_enter and "laundry room" in fire.reports[0].words
    assert office.all(Attachment)[0].name == "dishwasher.pdf"
    assert Visitor(create_app(office.clara)).signed_in(office.ada.address).open("/?q=dishwashers").titles

    # Read now, since files of the same instant sort by the uptime of the machine that wrote them.
    assert "asking the team" in office.omar.last_mail().text
    (doubt,) = office.all(Outgoing, Outgoing.purpose == Purpose.READ_BACK)
    office.maya.emails("SEND", answering={"Message-ID": doubt.mail_id, "References": ""})
    assert IN_THE_GARAGE in office.omar.last_mail().text

    office.waits(minutes=15)
    assert any("laundry room" in mail.text for mail in office.outbox if "EMERGENCY" in mail.subject)

    parking = next(policy for policy in office.policies if policy.question == PARKING)
    assert not office.at_the_desk(office.priya, "undo", property_id=parking.property_id, version_id=parking.id)
    assert "$50 a month." in [policy.answer for policy in office.policies]

    (aspen,) = office.all(Property, Property.paused_at.is_not(None))
    assert aspen.mode is Mode.LIVE and not office.tess.mails
    office.nora.tells("Resume Aspen Flats")
    assert office.tess.mails and "sauna" in office.leo.last_mail().text


def test_a_code_that_it_holds_as_public_is_kept_for_residents(tmp_path, frozen):
    changed = tmp_path / "changed.zip"
    with ZipFile(BACKUP) as released, ZipFile(changed, "w") as copy:
        for name in released.namelist():
            copy.writestr(name, released.read(name).replace(b"$50 a month.", b"The gate code is 4471."))
    settings = Settings(home=tmp_path / "restored")
    backup.restore(settings, changed)
    versions = Office(wiring.start(settings), frozen).all(PolicyVersion)
    assert {("4471" in version.answer, version.audience) for version in versions} == {
        (True, "residents"),
        (False, "public"),
    }
