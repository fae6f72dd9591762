import sqlalchemy as sa

from clara.outbox import receipts
from clara.records import Delivery, Outgoing, Wake, WakeState

BIKES = "Is there bike storage?"


def test_a_supervised_draft_is_approved(office, desk):
    office.sets(mode="supervised")
    office.knows(BIKES, "Yes, $10 a month.")
    office.dana.emails(BIKES)
    waiting = desk(office.maya).open("/").follow("Waiting 1")
    waiting.follow(BIKES).press("Send this")
    office.tick()
    assert "$10" in office.dana.last_mail().text
    assert "Nothing is waiting" in waiting.visitor.open("/waiting").text


def test_only_a_manager_is_offered_a_claim_to_live_here(office, desk):
    office.dana.emails("I live in unit 204")
    assert "A manager decides this" in desk(office.maya).open("/matters/1").text
    desk(office.priya).open("/waiting").follow("I live in").press("Approve")
    assert "Resident, unit 204" in desk(office.maya).open("/people/1").text


def test_skipped_mail_that_was_real_enters_the_loop(office, desk):
    office.dana.emails(BIKES, headers={"Auto-Submitted": "auto-replied"})
    assert not office.matters
    after = desk(office.maya).open("/waiting?show=skipped").press("This was a real message")
    office.tick()
    assert office.matter.question == BIKES and "Nothing is waiting" in after.text


def test_a_failed_send_says_why_and_is_tried_again(office, desk):
    office.knows(BIKES, "Yes, $10 a month.")
    office.dana.emails(BIKES)
    answer = office.all(Outgoing)[0]
    receipts.report(office.clara, receipts.Receipt("r1", "failed", token=answer.token, reason="Mailbox full"))
    office.tick()
    waiting = desk(office.maya).open("/waiting?show=stopped")
    assert "Mailbox full" in waiting.text
    waiting.press("Try again")
    assert office.all(Outgoing)[0].state is Delivery.PENDING


def test_a_delayed_message_says_why(office, desk):
    office.dana.emails(BIKES)
    with office.clara.db.write() as session:
        session.execute(sa.update(Outgoing).filter_by(id=1).values(state=Delivery.PENDING, why="Over the hourly cap."))
    assert "Over the hourly cap." in desk(office.maya).open("/waiting").text


def test_failed_work_is_for_an_admin_to_try_again(office, desk):
    office.tick()
    with office.clara.db.write() as session:
        session.execute(sa.update(Wake).filter_by(id=1).values(state=WakeState.FAILED, attempts=5, outcome="KeyError"))
    assert "KeyError" not in desk(office.priya).open("/waiting?show=failed").text
    desk(office.ada).open("/waiting").press("Try again")
    office.tick()
    assert office.all(Wake)[0].state is WakeState.DONE
