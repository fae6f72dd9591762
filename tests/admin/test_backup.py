import json
import shutil
import stat
import subprocess
import sys
import zipfile

import pytest
import sqlalchemy as sa

from clara import db
from clara.admin import backup
from clara.admin.backup import tables
from clara.app import wiring
from clara.db import Database, Table
from clara.errors import ClaraError
from clara.loop import turn
from clara.mailbox import connect
from clara.records import Delivery, Message, Outgoing, Person
from clara.settings import Settings
from tests.office import BIKES, IN_THE_GARAGE, PARKING


@pytest.fixture
def file(tmp_path):
    return tmp_path / "office.zip"


@pytest.fixture(params=["sqlite", "postgresql"])
def target(request, tmp_path):
    url = request.getfixturevalue("postgres_url") if request.param == "postgresql" else ""
    return Settings(home=tmp_path / "new", database_url=url)


@pytest.fixture
def move(office, file):
    """Back up, restore, and let the cast carry on in the new home."""

    def move(target, *, taken=False):
        if not taken:
            backup.take(office.clara, file)
        backup.restore(target, file)
        target.mail_authserv_id = office.clara.settings.mail_authserv_id
        office.clara.db.engine.dispose()
        office.clara = wiring.start(target, office.clara.judge)

    yield move
    office.clara.db.engine.dispose()


def rows_of(clara):
    with clara.db.read() as session:
        ordered = {table.name: sa.select(table).order_by(*table.primary_key) for table in Table.metadata.sorted_tables}
        return {name: session.execute(query).all() for name, query in ordered.items()}


def rewritten(file, name, change):
    with zipfile.ZipFile(file) as old:
        members = {each: old.read(each) for each in old.namelist()}
    with zipfile.ZipFile(file, "w") as new:
        for each, content in members.items():
            new.writestr(each, change(content) if each == name else content)


def test_an_office_moves_row_for_row_and_carries_on(office, move, target, tmp_path):
    office.on_file(office.dana, balance="1,250.50", move_in="2027-04-01")
    office.dana.emails(BIKES, files=["bikes.pdf"])
    office.tess.emails(PARKING)
    office.sets("Aspen Flats", tour_hours="Mon-Fri 10-17")
    office.tess.emails("Can I tour Thursday at 3?")
    with office.clara.db.write() as session:
        _, last = session.scalars(sa.select(Person).order_by(Person.id))
        session.add(visitor := Person(name="Zoë 🚲", merged_into=last))
        session.add(later := Person())
        session.flush()
        visitor.merged_into = later
    request, before = office.maya.last_mail(), rows_of(office.clara)

    move(target)
    assert rows_of(office.clara) == before
    move(Settings(home=tmp_path / "and-back", database_url=""))
    assert rows_of(office.clara) == before

    request.reply(IN_THE_GARAGE)
    assert "$10 a month" in office.dana.last_mail().text


def test_what_was_owed_is_done_once_after_a_restore(office, move, target):
    office.knows(PARKING, "Parking is $75 a month.")
    answered, queued, stored, unread = map(office.renter, ("Ann Wu", "Bo Li", "Cy Ng", "Di Oh"))
    answered.emails(PARKING)
    queued.emails(PARKING, tick=False)
    connect.inbox(office.clara).fetch()
    turn.run_due(office.clara)
    stored.emails(PARKING, tick=False)
    connect.inbox(office.clara).fetch()
    unread.emails(PARKING, tick=False)

    move(target)
    office.tick()
    assert [len(each.mails) for each in (answered, queued, stored, unread)] == [1, 1, 1, 1]
    assert len(office.all(Message)) == 4


def test_clara_works_on_during_a_backup_which_is_of_one_instant(office, move, file, tmp_path, monkeypatch):
    office.dana.emails(BIKES, tick=False)
    dump = tables.dump

    def dump_while_busy(connection, table):
        if table.name == "messages":
            office.omar.emails(PARKING)
        return dump(connection, table)

    monkeypatch.setattr(tables, "dump", dump_while_busy)
    backup.take(office.clara, file)
    assert len(office.matters) == 2

    move(Settings(home=tmp_path / "new", database_url=""), taken=True)
    assert not office.all(Message)
    office.tick()
    assert office.matter.question == BIKES


def test_a_send_that_was_cut_off_keeps_its_proof(office, move, tmp_path):
    office.dana.emails(BIKES)
    outbox = office.clara.settings.home / "mail" / "outbox"
    for path in list((outbox / "new").iterdir()):
        path.rename(outbox / "cur" / f"{path.name}:2,S")
    with office.clara.db.write() as session:
        session.execute(sa.update(Outgoing).filter_by(to=office.dana.address).values(state=Delivery.UNKNOWN))

    move(Settings(home=tmp_path / "new", database_url=""))
    office.tick()
    assert not office.outbox


def test_the_new_home_keeps_its_own_database_and_settings(clara, file, tmp_path):
    (clara.settings.home / "clara.env").write_text(
        "\ufeffexport clara_database_url = postgresql://old.example/clara\r\n"
        "CLARA_MAIL_PASSWORD='two\nlines'\nCLARA_BASE_URL=https://old.example"
    )
    backup.take(clara, file)
    home = tmp_path / "new"
    home.mkdir()
    (home / "clara.env").write_text("CLARA_BASE_URL=https://new.example")
    backup.restore(Settings(home=home, database_url=""), file)

    assert "old.example" not in (home / "clara.env").read_text()
    restored = Settings(home=home, _env_file=home / "clara.env")
    assert (restored.base_url, restored.mail_password.get_secret_value()) == ("https://new.example", "two\nlines")


def test_a_fresh_office_is_replaced_and_one_with_data_is_not(office, move, file, target):
    wiring.create(target, "Placeholder", "clara@new.example", "admin@new.example")
    move(target)
    assert office.clara.company.name == "Front Range Homes"

    office.dana.emails(BIKES)
    with pytest.raises(ClaraError, match="already an office"):
        backup.restore(target, file)
    assert office.matter.question == BIKES


def flip_a_byte(file):
    with zipfile.ZipFile(file) as archive:
        member = archive.getinfo("tables/company.jsonl")
    content = bytearray(file.read_bytes())
    content[member.header_offset + 90] ^= 0xFF
    file.write_bytes(content)


def claiming(**changes):
    return lambda file: rewritten(file, "manifest.json", lambda old: json.dumps(json.loads(old) | changes))


def with_mail_outside_the_home(file):
    mail = {"folder": "inbox", "part": "new", "name": "../../../../outside", "arrived_ns": 0, "base64": ""}
    rewritten(file, "mail.jsonl", lambda _: json.dumps(mail))


def test_a_bad_file_is_refused_and_leaves_nothing(clara, file, tmp_path):
    backup.take(clara, good := tmp_path / "good.zip")
    for spoil, line in [
        (flip_a_byte, "damaged"),
        (lambda file: file.write_bytes(file.read_bytes()[:-40]), "damaged"),
        (lambda file: file.write_bytes(b""), "damaged"),
        (lambda file: zipfile.ZipFile(file, "w").close(), "not a backup"),
        (claiming(program="other"), "not a backup"),
        (claiming(format=2, revision=None), "newer release"),
        (claiming(revision="9999"), "newer release"),
        (with_mail_outside_the_home, "damaged"),
    ]:
        shutil.copy(good, file)
        spoil(file)
        with pytest.raises(ClaraError, match=line):
            backup.restore(Settings(home=tmp_path / "new", database_url=""), file)
        assert not (tmp_path / "new").exists()


def test_a_restore_that_fails_halfway_leaves_the_fresh_office_as_it_was(office, file, target):
    office.dana.emails(BIKES)
    backup.take(office.clara, file)
    rewritten(file, "tables/messages.jsonl", lambda _: b"")
    wiring.create(target, "Placeholder", "clara@new.example", "admin@new.example")
    with pytest.raises(sa.exc.IntegrityError):
        backup.restore(target, file)
    fresh = wiring.start(target, office.clara.judge)
    assert fresh.company.name == "Placeholder"
    assert not rows_of(fresh)["people"]
    fresh.db.engine.dispose()


def test_an_old_backup_is_restored_through_later_migrations(clara, file, target, tmp_path, monkeypatch):
    backup.take(clara, file)
    newest = max(path.name.partition("_")[0] for path in db.VERSIONS.glob("[0-9]*.py"))
    shutil.copytree(db.VERSIONS.parent, later := tmp_path / "migrations")
    (later / "versions" / "9000_later.py").write_text(
        f"from alembic import op\nrevision, down_revision = '9000', '{newest}'\n"
        "def upgrade(): op.execute('ALTER TABLE company RENAME COLUMN name TO title')\n"
    )
    monkeypatch.setattr("alembic.config.Config.get_alembic_option", _scripts_in(later))
    backup.restore(target, file)
    database = Database(target)
    with database.read() as session:
        assert session.scalar(sa.text("SELECT title FROM company")) == "Front Range Homes"
    database.engine.dispose()


def _scripts_in(folder):
    return lambda _, name, default=None: str(folder) if name == "script_location" else default


def test_a_failed_backup_keeps_the_last_one(clara, file, monkeypatch):
    backup.take(clara, file)
    last = file.read_bytes()

    def disk_full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(tables, "dump", disk_full)
    with pytest.raises(OSError, match="No space"):
        backup.take(clara, file)
    assert file.read_bytes() == last
    assert not list(file.parent.glob(".office.zip*"))


def test_a_backup_never_lands_on_the_office_or_a_folder(clara, tmp_path):
    for path in (clara.settings.home / "clara.db", clara.settings.home / "clara.env", tmp_path, tmp_path / "no" / "x"):
        with pytest.raises(ClaraError):
            backup.take(clara, path)


def test_homes_and_backups_are_for_their_owner_alone(tmp_path, file, monkeypatch):
    def run(home, *arguments):
        monkeypatch.setenv("CLARA_HOME", str(tmp_path / home))
        return subprocess.run([sys.executable, "-m", "clara", *arguments], umask=0, capture_output=True, text=True)

    assert run("old", "init", "--company", "Acme", "--address", "c@a.example", "--admin", "a@a.example").returncode == 0
    (tmp_path / "old/mail/inbox/new/1").touch(0o600)
    assert run("old", "backup", file).returncode == 0
    (tmp_path / "new").mkdir(0o755)
    assert "Restored Acme" in run("new", "restore", file).stdout

    assert (tmp_path / "new/mail/inbox/new/1").exists()
    assert not [path for path in tmp_path.rglob("*") if stat.S_IMODE(path.stat().st_mode) & 0o077]
    missing = run("new", "restore", tmp_path / "missing.zip")
    assert (missing.returncode, missing.stderr.count("\n")) == (1, 1)
