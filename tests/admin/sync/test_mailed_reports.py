import base64
from dataclasses import replace
from datetime import timedelta
from email.message import EmailMessage

import pytest
import sqlalchemy as sa

from clara.admin import erasure
from clara.db import Table
from clara.mailbox import letters
from clara.mailbox.reading import Trust, read
from clara.records import Message, PmsRead, Staff, Unit, WorkOrder
from clara.records.arrival import Proof
from tests.admin.importing.files import workbook
from tests.admin.sync.rolls import (
    CODE,
    GATE,
    HEADER,
    NAMES,
    REPORTS,
    by_hand,
    former,
    hears_the_code,
    line,
    mails,
    records,
    reporter,
    roll,
)
from tests.office import OUR_SERVER, SHARED, Correspondent

ORDERS = "Property,Work Order Number,Status,Unit,Job Description\nJuniper Court,77,{},101,I smell gas in my kitchen\n"
FORWARD = (
    "---------- Forwarded message ---------\nFrom: {}\nSubject: Report\nTo: <reports@pms.example>\n\nIt is attached."
)


def is_stored(office, words):
    with office.clara.db.read() as session:
        everything = repr([session.execute(sa.select(table)).all() for table in Table.metadata.sorted_tables])
    return words in everything or base64.b64encode(HEADER.encode())[:40].decode() in everything


def keeps_a_birthdate(office):
    return is_stored(office, "19/1984") or is_stored(office, "1984-07")


def test_a_nightly_roll_is_imported_in_silence_and_ends_a_residency(office):
    office.knows(GATE, CODE)
    mails(office, roll(more=line("Zed Away", 1, place="Elm Court")), headers={"Auto-Submitted": "auto-generated"})
    mails(office, ORDERS.format("Open"))
    assert len(records(office)) == 10 and office.all(WorkOrder)[0].status == "Open"
    assert office.all(PmsRead)[0].skipped == ["Elm Court"]
    assert not (office.outbox or office.matters or office.all(Message) or keeps_a_birthdate(office))
    assert hears_the_code(office.dana)

    office.waits(days=1)
    mails(office, roll(without=[0]))
    assert former(office) == ["Dana Ortiz"] and not hears_the_code(office.dana)
    assert hears_the_code(office.omar)

    # Mail that was held up on the way, and another report that was run before she left.
    mails(office, "Rent Roll\nAs of: 03/01/2027\n" + roll(balance="99"))
    mails(office, "As of: 03/01/2027\n" + roll().replace("Birthdate", "Notes").replace("omar@", "old@"))
    mails(office, ORDERS.format("Completed"))
    mails(office, "As of: 03/01/2027\n" + ORDERS.format("Open").replace("Job ", ""))
    assert former(office) == ["Dana Ortiz"] and {balance for *_, balance, _ in records(office)} == {0}
    assert office.all(WorkOrder)[0].status == "Completed" and not is_stored(office, "old@")


def test_a_workbook_is_imported_once_as_people_and_homes(office):
    mail = EmailMessage()
    mail["From"], mail["To"], mail["Subject"] = reporter(office).address, SHARED, "Rent roll for Aspen Flats"
    mail["Authentication-Results"] = f"{OUR_SERVER}; dmarc=pass header.from=pms.example"
    lines = [["Unit", "BD/BA", "Tenant", "Status", "Rent"], ["1A", "2/1.00", "Tess Walker", "Current", 1500]]
    mail.add_attachment(
        workbook(Sheet=[*lines, ["1B", "1/1.00", "", "Vacant-Unrented", 0]]), "application", "zip", filename="r.xlsx"
    )
    for _ in range(2):
        office.arrives(mail.as_bytes())
    assert (len(records(office)), len(office.all(Unit)), len(office.all(PmsRead)), office.outbox) == (1, 2, 1, [])


def test_a_report_that_nothing_vouches_for_is_not_kept_and_someone_hears_why_once(office):
    mails(office, roll(), proof=None)
    mails(office, roll(), proof="fail")
    forged = {"Authentication-Results": "mx.elsewhere.example; dmarc=pass header.from=pms.example"}
    mails(office, roll(), proof=None, headers=forged)
    (told,) = office.outbox
    assert "could not import report.csv" in told.text and "did not vouch" in told.text and not told.files
    assert told.to == [office.ada.address]  # nothing shows which manager's it is
    assert not (records(office) or office.matters or office.all(Message) or keeps_a_birthdate(office))

    mails(office, roll(), proof=None, text="I smell gas in the office at Juniper Court.")
    assert office.matter.hazard and not (records(office) or keeps_a_birthdate(office))


def test_nothing_else_is_imported(office):
    mails(office, roll(), subject="Fwd: My rent", text=FORWARD.format("Eve <eve@example.net>"))
    for other in (office.priya, Correspondent(office, REPORTS, "someone@pms.example")):
        other.emails("Attached.", documents={"roll.csv": roll()}, proof="pass")
    old = read(mails(office, roll(), folder="sent").as_bytes(), trust=Trust(OUR_SERVER))
    letters.store(office.clara, replace(old, history=True))
    assert old.proof is Proof.VOUCHED and not office.all(PmsRead)

    staff, before = len(office.all(Staff)), len(office.ada.mails)
    for _ in range(2):
        mails(office, "name,email,role\nEve Ill,eve@example.net,admin\n", "staff.csv")
        mails(office, "question,answer\nPets?,Any.\n", "policies.csv")
        office.traveller.shift(timedelta(hours=2))
    (told,) = office.ada.mails[before:]
    assert "could not import staff.csv" in told.text and "not those of a rent roll" in told.text
    assert len(office.all(Staff)) == staff and not (office.policies or records(office))


@pytest.mark.parametrize("text", ["", FORWARD.format("AppFolio <donotreply@pms.example>")], ids=["bare", "quoted"])
def test_a_forwarded_report_waits_for_a_managers_yes(office, text):
    mails(office, roll(), subject="FW: Scheduled report", text=text)
    (question,) = office.outbox
    assert "It was forwarded" in question.text and not (records(office) or keeps_a_birthdate(office))
    office.priya.last_mail().reply("Yes")
    assert len(records(office)) == 10


def test_each_forwarded_report_is_asked_about_and_a_cut_is_named(office):
    documents = {"roll.csv": roll(without=[8, 9], more="Total 10 Units\n"), "orders.csv": ORDERS.format("Open")}
    reporter(office).emails("", subject="FW: Reports", proof="pass", documents=documents)
    of_the_roll, of_the_orders = office.priya.mails
    assert "Its total is 10 units, but it lists 8" in of_the_roll.text
    of_the_orders.reply("Yes")
    assert len(office.all(WorkOrder)) == 1 and not records(office)
    mails(office, roll(), subject="FW: Reports")
    office.priya.last_mail().reply("Yes")
    assert len(records(office)) == 10


def test_a_notice_that_a_listed_colleague_forwards_with_a_table_is_still_read(office):
    office.clara.settings.reports_from = office.nora.address
    notice = "Your water will be shut off on Friday unless the balance on this account is paid in full before then."
    text = f"{FORWARD.format('City <noreply@city.example>')} {notice}"
    office.nora.emails(text, subject="Fwd: Notice", documents={"bill.csv": "Date,Amount\n3/1/27,500\n"}, proof="pass")
    assert notice in office.all(Message)[0].forwarded_text


def test_an_emergency_or_a_colleagues_question_beside_a_report_is_heard(office):
    mails(office, roll(), text="Roll attached. I smell gas in the office at Juniper Court.")
    assert office.matter.hazard and len(records(office)) == 10 and not keeps_a_birthdate(office)
    office.clara.settings.reports_from = office.nora.address
    before = len(office.nora.mails)
    office.nora.emails("What's open?", subject="Hi", documents={"roll.csv": roll(balance="5")}, proof="pass")
    assert len(office.nora.mails) == before + 1 and records(office)[0][3] == 5


def test_a_doubtful_roll_changes_nothing_until_the_manager_says_yes(office):
    mails(office, roll())
    before = records(office)
    mails(office, roll(without=[0, 1, 2], balance="50"))
    mails(office, roll(without=[0, 1, 2], balance="60"))
    (question,) = office.priya.mails
    assert "3 of the 10 at Juniper Court" in question.text and "Dana Ortiz (101)" in question.text
    assert records(office) == before and not keeps_a_birthdate(office)

    question.reply("Yes", by=office.leo, proof="pass")
    question.reply("Yes", quote=False, to=SHARED, by=office.dana)
    question.reply("Yes, but not Omar")
    assert records(office) == before and "only YES" in office.priya.last_mail().text
    office.priya.last_mail().reply("Yes, go ahead.\n\nThanks,\nPriya")
    assert len(former(office)) == 3 and records(office)[5][3] == 50
    assert "I've imported it" in office.priya.last_mail().text
    question.reply("yes")
    assert "already been let through" in office.priya.last_mail().text


def test_a_late_yes_a_no_and_an_erasure_each_leave_the_records_alone(office):
    mails(office, roll())
    mails(office, roll(without=range(5)))
    question = office.priya.last_mail()
    mails(office, roll())
    question.reply("Yes")
    assert "a newer one" in office.priya.last_mail().text

    mails(office, roll(without=range(4)))
    office.priya.last_mail().reply("No")
    assert "dropped it" in office.priya.last_mail().text

    office.waits(days=4)
    mails(office, roll(without=range(1, 4)))
    question = office.priya.last_mail()
    erasure.erase(office.clara, office.dana.address)
    assert not is_stored(office, "Dana")
    question.reply("Yes")
    assert "erased" in office.priya.last_mail().text and not former(office) and len(records(office)) == 9


CURRENT, ON_NOTICE = roll(without=[3]).removeprefix(HEADER), line(NAMES[3], 104).replace("Current", "Notice")


@pytest.mark.parametrize("first", [True, False], ids=["first read", "later read"])
@pytest.mark.parametrize(
    ("kept", "lost"),
    [
        (f"Current\n{CURRENT}Total\n", f"Notice\n{ON_NOTICE}Total\nGrand total\n"),
        (f"Current\n{CURRENT}Total\nNotice\n", f"{ON_NOTICE}Total\nGrand total\n"),
        (f"Current\n{CURRENT}", f"Notice\n{ON_NOTICE}"),
        (roll(without=[9]).removeprefix(HEADER) + "Page 1 of 2\n", line(NAMES[9], 110) + "Page 2 of 2\n"),
        (f"{CURRENT}Subtotal\n", f"{ON_NOTICE}Subtotal\nGrand total\n"),
        (f"Current\n{CURRENT}Total\nFuture\nTotal\n", f"Notice\n{ON_NOTICE}Total\nGrand total\n"),
    ],
    ids=["subtotal", "heading", "row", "page", "subtotal without a heading", "empty section"],
)
def test_a_roll_that_is_cut_at_a_sections_end_ends_nobody(office, kept, lost, first):
    (by_hand if first else mails)(office, HEADER + kept + lost)
    assert len(records(office)) == 10
    mails(office, HEADER + kept)
    assert not former(office) and "may be cut off" in office.priya.last_mail().text


@pytest.mark.parametrize("total", ["", "Total Juniper Court\n"])
def test_a_roll_that_is_sorted_by_status_and_loses_the_last_one_ends_nobody(office, total):
    mails(office, HEADER + CURRENT + total + ON_NOTICE + total)
    mails(office, HEADER + CURRENT + total)
    assert not former(office) and "may be cut off" in office.priya.last_mail().text


def test_a_roll_in_sections_that_shows_its_end_needs_no_manager(office):
    mails(office, f"{HEADER}Current\n{CURRENT}Total\nNotice\n{ON_NOTICE}Total\nGrand total\n")
    mails(office, f"{HEADER}Current\n{CURRENT}Total\nGrand total\n")
    assert former(office) == [NAMES[3]] and not office.outbox


def test_a_file_that_is_cut_off_empty_or_filtered_ends_nobody(office):
    whole = roll(more="Total 10 Units\n")
    mails(office, whole)
    before = records(office)
    for broken, reason in [
        (roll(without=[9], balance="7"), "may be cut off"),
        (roll(balance="7")[:-14], "last line is cut short"),
        (roll(without=[4], more="Total 10 Units\n", balance="7"), "it lists 9"),
        (HEADER, "no residents at all"),
        (whole.replace("12/31/2027", "219-09-9999", 1), 'Line 2: lease_end "…"'),
    ]:
        mails(office, broken)
        assert reason in office.priya.last_mail().text and records(office) == before

    asked = len(office.outbox)
    mails(office, roll(without=[9], balance="80"), "delinquency.csv")
    mails(office, roll(without=range(1, 10), balance="90").replace("Birthdate", "0-30"))
    assert not former(office) and records(office)[0][3] == 90 and len(office.outbox) == asked
