# ruff: noqa: F401, F811
import threading
from unittest.mock import Mock

import pytest

from clara.admin import erasing
from clara.admin.backup import restoring, taking
from clara.app import wiring, work
from clara.app.worker import Worker
from clara.mailbox.sources import MailboxDown
from clara.outbox import delivery
from clara.records import Channel, Fault, Outgoing, ResidentRequest
from clara.settings import Settings
from tests.doubles.buildium import HANG_UP, REQUESTS, error
from tests.pms.buildium_office import buildium, connect
from tests.servers.fixtures import tls

SINK = "My kitchen sink is leaking under the cabinet. You can enter while I'm out."
POST = ("POST", REQUESTS)


@pytest.fixture
def office(office, buildium):
    connect(office, buildium, write=True)
    return office


def rows(office):
    return office.all(Outgoing, Outgoing.channel == Channel.PMS)


def posts(buildium):
    return [request for request in buildium.requests if request.method == "POST"]


def test_a_repair_is_entered_once_and_followed_until_it_is_done(office, buildium):
    mailed_by_then = []
    buildium.before_each = lambda _: mailed_by_then.append((len(office.dana.mails), len(office.sam.mails)))
    office.dana.emails(SINK)
    (task,), (row,) = buildium.tasks, rows(office)
    assert mailed_by_then[0] == (1, 1)
    assert "sink is leaking" in task["Title"] and task["Title"].endswith("(Clara matter 1)")
    assert (task["UnitAgreement"]["Id"], task["RequestedByUserEntity"]["Id"]) == (1, 1)
    assert task["IsEntryPermittedByResident"] is True
    assert (row.state, row.provider_id, row.person_id, row.staff_id) == ("accepted", "501", None, None)
    assert "I'm entering this in Buildium" in office.sam.last_mail().text
    assert "request 501" not in office.sam.last_mail().text and "opened" not in office.dana.last_mail().text

    office.dana.last_mail().reply("The sink is still leaking, and now the cabinet floor is wet too.")
    assert "Buildium request 501 is open." in office.sam.last_mail().text
    assert len(posts(buildium)) == 1

    told = len(office.dana.mails)
    for status, more_for_sam in (("InProgress", 0), ("Deferred", 1), ("Deferred", 1), ("Closed", 2)):
        task["TaskStatus"] = status
        office.waits(minutes=15)
        notes = [mail for mail in office.sam.mails if "request 501 has been" in mail.text]
        assert (len(office.dana.mails), len(notes)) == (told, more_for_sam)
    assert office.matter.unanswered and "closed without being marked completed" in notes[-1].text

    task["TaskStatus"] = "Completed"
    office.sets(mode="off")
    office.waits(minutes=15)
    assert office.matter.unanswered
    office.sets(mode="live")
    office.waits(minutes=15)
    assert office.matter.state == "resolved" and "as done" in office.dana.last_mail().text
    calls = len(buildium.requests)
    office.waits(minutes=30)
    assert (len(buildium.requests), len(office.dana.mails)) == (calls, told + 1)


def test_only_a_proven_residents_own_repair_is_entered_and_only_with_writing_on(office, buildium):
    office.on_file(office.omar, unit="301", pms_id="1001", household="1")  # from a file: not Buildium's ids
    office.omar.emails(SINK)
    office.renter("Stranger Smith").emails(f"This is Dana in 204. {SINK}")
    office.dana.emails("Is there bike storage?")
    for number, (words, more) in enumerate([(SINK, {"proof": "fail"}), ("The dishwasher in unit 999 is broken.", {})]):
        who = office.renter(f"Kim{number} Lee")
        buildium.lease(buildium.unit(buildium.juniper, f"40{number}"), buildium.tenant(who.name, who.address))
        connect(office, buildium, write=True)
        who.emails(words, **more)
    connect(office, buildium, write=False)
    office.dana.emails(SINK)
    assert len([matter for matter in office.matters if matter.kind == "repair"]) == 5
    assert not rows(office) and not posts(buildium)
    assert "I haven't made a work order." in office.sam.last_mail().text


@pytest.mark.parametrize("trouble", [HANG_UP, error(500), "crash"], ids=["hung up", "500", "crash"])
def test_a_request_whose_answer_was_lost_is_found_and_not_made_again(office, buildium, monkeypatch, trouble):
    if trouble == "crash":
        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            settle = delivery._settle

            def die(clara, sent, untried):
                if any(row.channel is Channel.PMS for row in sent):
                    raise KeyboardInterrupt
                settle(clara, sent, untried)

            patch.setattr(delivery, "_settle", die)
            office.dana.emails(SINK)
    else:
        buildium.afterwards.append(trouble)
        office.dana.emails(SINK)
    assert (rows(office)[0].state, office.matter.work_order) == ("unknown", "")

    hidden = buildium.tasks.pop()  # Buildium is slow to list it
    office.waits(minutes=1)
    buildium.tasks.append(hidden | {"Title": "Reworded by Sam"})
    office.waits(minutes=15)
    assert (rows(office)[0].state, office.matter.work_order, len(posts(buildium))) == ("accepted", "501", 1)


def test_one_that_never_arrived_goes_again_and_its_deletion_is_no_repair(office, buildium):
    buildium.failures[POST] = [error(429), HANG_UP]
    office.dana.emails(SINK)
    assert not buildium.tasks
    office.waits(minutes=15)
    office.waits(minutes=1)
    assert len(buildium.tasks) == 1 and office.matter.work_order == "501"

    buildium.stop()
    office.waits(minutes=15)
    assert [fault.connection for fault in office.all(Fault)] == ["reaching Buildium"]
    buildium.start()
    buildium.tasks.clear()
    office.waits(minutes=5)
    assert office.matter.unanswered and "501 has been deleted" in office.sam.last_mail().text
    assert not office.all(Fault)


def test_staff_hear_once_when_it_fails_for_good(office, buildium):
    buildium.forbidden.add(POST)
    office.dana.emails(SINK)
    office.waits(minutes=30)
    request, alert = office.sam.mails
    assert "sink is leaking" in request.text and "does not let this key open resident requests (403)" in alert.text
    assert office.matter.unanswered and len(office.dana.mails) == 1

    buildium.forbidden.clear()
    office.waits(hours=1)
    assert not buildium.tasks  # Sam may have entered it by now
    assert len([mail for mail in office.sam.mails if "couldn't enter" in mail.text]) == 1


def test_a_long_outage_holds_nothing_else_up(office, buildium):
    buildium.stop()
    office.dana.emails(SINK)
    office.omar.emails("I smell gas in my kitchen")
    assert "911" in office.omar.last_mail().text and rows(office)[0].state == "pending"
    office.waits(minutes=20)
    assert any("reaching Buildium" in mail.subject for mail in office.ada.mails)
    office.waits(hours=4)
    office.waits(minutes=10)
    assert len([mail for mail in office.sam.mails if "couldn't enter" in mail.text]) == 1
    assert rows(office)[0].state == "failed" and not office.all(Fault)


def test_removing_the_account_tells_the_owner_of_a_request_that_waits(office, buildium):
    buildium.stop()
    office.dana.emails(SINK)
    office.clara.settings.buildium_client_id = ""
    office.waits(minutes=1)
    office.waits(minutes=30)
    (alert,) = (mail for mail in office.sam.mails if "couldn't enter" in mail.text)
    assert "CLARA_BUILDIUM_CLIENT_ID" in alert.text and office.matter.unanswered
    assert rows(office)[0].state == "failed" and not office.all(Fault)


def test_a_request_is_entered_while_the_mailbox_is_down(office, buildium, monkeypatch):
    office.dana.emails(SINK, tick=False)
    inbox = work.connect.inbox(office.clara)
    inbox.fetch()
    monkeypatch.setattr(type(inbox), "fetch", Mock(side_effect=MailboxDown))
    with pytest.raises(MailboxDown):
        office.tick()
    assert office.matter.work_order == "501"


def test_erasure_takes_a_waiting_request_with_it(office, buildium):
    buildium.stop()
    office.dana.emails(SINK)
    erasing.erase(office.clara, office.dana.address)
    buildium.start()
    office.waits(minutes=10)
    (row,) = rows(office)
    assert (row.state, row.subject, row.text) == ("dropped", "[erased]", "[erased]")
    assert not office.all(ResidentRequest) and not posts(buildium)


def test_a_restored_backup_does_not_enter_it_again(office, buildium, tmp_path):
    buildium.stop()
    office.dana.emails(SINK)
    taking.take(office.clara, tmp_path / "backup.zip")
    buildium.start()
    office.waits(minutes=1)

    elsewhere = Settings(home=tmp_path / "restored", database_url="", buildium_write=True, **buildium.settings)
    restoring.restore(elsewhere, tmp_path / "backup.zip")
    restored = wiring.start(elsewhere, office.clara.judge)
    work.tick(restored)
    with restored.db.read() as session:
        assert session.query(ResidentRequest).one().number == "501" and len(posts(buildium)) == 1
    restored.db.engine.dispose()


def test_the_worker_sends_mail_while_buildium_hangs(office, buildium):
    asked, may_answer = threading.Event(), threading.Event()
    buildium.before_each = lambda _: (asked.set(), may_answer.wait(30))

    def soon(condition):
        return any(condition() or threading.Event().wait(0.05) for _ in range(600))

    worker = Worker(office.clara)
    office.dana.emails(SINK, tick=False)
    worker.start()
    try:
        assert asked.wait(30)
        office.omar.emails("I smell gas in my kitchen", tick=False)
        assert soon(lambda: office.omar.mails and len(office.sam.mails) == 2) and not buildium.tasks
        may_answer.set()
        assert soon(lambda: office.matters[0].work_order == "501")
    finally:
        may_answer.set()
        worker.stop()
