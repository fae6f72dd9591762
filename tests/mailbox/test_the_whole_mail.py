"""Whatever a mail carries, forwards or quotes is stored with it, and a machine's mail is known for one."""

import binascii
import struct
import time

import pytest

from clara.mailbox.reading import read
from clara.records import Message, MessageKind
from tests.mailbox.reading.mails import arrival, mail
from tests.office import BIKES, JUNIPER, SHARED

CARPET = "I was charged $275 for carpet cleaning and would like the invoice."
SHUT_OFF = "Service at unit 204 ends on March 5 unless the owner pays $310."
HEADINGS = {
    "outlook": "________________________________\nFrom: Dana Ortiz <dana@example.net>\n"
    "Sent: Tuesday, January 12, 2027 4:10 PM\nTo: Maya Chen <maya@frontrange.example>\nSubject: Deposit\n\n",
    "gmail": "On Tue, Jan 12, 2027 at 4:10 PM Dana Ortiz <dana@example.net> wrote:\n> ",
    "notes": "Dana Ortiz <dana@example.net>\n01/12/2027 04:10 PM\n\nTo\nmaya@frontrange.example\ncc\n\n"
    "Subject\nDeposit\n\n\n\n",
    "older notes": "Dana Ortiz <dana@example.net> on 01/12/2027 04:10:22 PM\n\nTo:   Maya Chen/Front Range\ncc:\n"
    "Subject:  Deposit\n\n",
}


def stored(office):
    return office.all(Message, load=(Message.files,))[-1]


def forward(sender, subject, text):
    heading = f"From: {sender}\nDate: Mon, Mar 1, 2027 at 8:01 AM\nSubject: {subject}\nTo: <someone@example.org>"
    return f"\n\n---------- Forwarded message ---------\n{heading}\n\n{text}"


def record(level, name, data):
    return struct.pack("<BHHI", level, name, 6, len(data)) + data + struct.pack("<H", sum(data) % 2**16)


def winmail(*records):
    return struct.pack("<IH", 0x223E9F78, 1) + b"".join(records)


def packed(short_name, content, long_name=""):
    name = (long_name + "\0").encode("utf-16-le")
    listed = record(2, 0x9005, struct.pack("<IHHII", 1, 0x1F, 0x3707, 1, len(name)) + name) if long_name else b""
    return record(2, 0x9002, bytes(14)) + record(2, 0x8010, short_name + b"\0") + record(2, 0x800F, content) + listed


def with_winmail(text, content):
    message = mail(text, To=JUNIPER)
    message.add_attachment(content, "application", "ms-tnef", filename="winmail.dat")
    return bytes(message)


@pytest.mark.parametrize("heading", HEADINGS.values(), ids=HEADINGS)
def test_history_that_clara_never_saw_is_kept_beside_the_new_words(office, heading):
    office.dana.emails(f"Following up, I never heard back.\n\n{heading}{CARPET}", subject="RE: Deposit")
    message = stored(office)
    assert message.text == "Following up, I never heard back."
    assert message.unseen_quote.startswith(("From: Dana", "On Tue", "Dana")) and message.unseen_quote.endswith(CARPET)


def test_what_she_sent_or_received_stays_out_of_the_history(office):
    office.dana.emails(BIKES)
    ours = office.dana.last_mail()
    ours.reply("One is electric.")
    assert stored(office).unseen_quote == ""

    older = f"> On Mon, Mar 1, 2027 at 9:00 AM Dana <dana@example.net> wrote:\n>> {BIKES}\n>>\n"
    oldest = f">> On Tue, Jan 12, 2027 at 4:10 PM Dana <dana@example.net> wrote:\n>>> {CARPET}"
    ours.reply(f"And this?\n\nOn Monday, Clara wrote:\n{ours.quote()}{older}{oldest}", quote=False)
    assert stored(office).unseen_quote == f"On Tue, Jan 12, 2027 at 4:10 PM Dana <dana@example.net> wrote:\n\n{CARPET}"


def test_what_a_colleague_quotes_is_neither_kept_nor_relayed(office):
    office.dana.emails(BIKES)
    aside = HEADINGS["notes"].replace("Dana Ortiz <dana@example.net>", "Priya Nair/Front Range") + "She is trouble."
    office.maya.last_mail().reply(f"Yes, in the garage.\n\n{aside}", quote=False)
    assert stored(office).unseen_quote == ""
    assert "in the garage" in office.dana.last_mail().text and "trouble" not in office.dana.last_mail().text


def test_a_forwarded_thread_is_kept_to_its_end(office):
    thread = f"Second warning.\n\nOn Tue, Jan 12, 2027 at 4:10 PM Water <billing@example.org> wrote:\n> {SHUT_OFF}"
    office.dana.emails(forward("Water <billing@example.org>", "Re: Service", thread), subject="Fwd: Service")
    message = stored(office)
    assert (message.forwarded_from, message.forwarded_text) == ("billing@example.org", "Second warning.")
    assert SHUT_OFF in message.unseen_quote and "Second" not in message.unseen_quote


def test_a_forward_from_lotus_notes_has_its_writer():
    line = "----- Forwarded by Maya Chen/Front Range on 03/01/2027 09:10 AM -----\n\n"
    writer = arrival(f"Yours.\n\n{line}{HEADINGS['notes']}{CARPET}", subject="Fw: Deposit").forwarded
    assert (writer.address, writer.subject, writer.text) == ("dana@example.net", "Deposit", CARPET)


def test_a_time_in_somebodys_own_words_starts_no_quote():
    text = "The noise began\n03/01/2027 11:10 PM\nand went on for hours.\n\nTo\nbe fair, it is new."
    assert arrival(text).text == text


def test_an_attached_mail_is_read_and_gives_its_files(office):
    inner = mail("Policy HX-5521 covers $100,000.", sender="agent@example.org")
    inner.add_attachment(b"%PDF", "application", "pdf", filename="cover.pdf")
    outer = mail("Is that enough?", To=JUNIPER)
    outer.add_attachment(inner)
    office.arrives(bytes(outer))
    assert "HX-5521" in stored(office).forwarded_text
    assert [file.name for file in stored(office).files] == ["cover.pdf"]


@pytest.mark.parametrize("attached", [False, True])
def test_a_mail_that_passed_through_two_colleagues_is_its_writers(office, attached):
    question = "Is there bike storage at Juniper Court?"
    sams = "She is trouble." + forward("Dana Ortiz <dana@example.net>", "Bikes", question)
    if attached:
        sams_mail = mail("She is trouble.", sender=office.sam.address, subject="Fwd: Bikes")
        sams_mail.add_attachment(mail(question, subject="Bikes"))
        proof = "mx.frontrange.example; dmarc=pass header.from=frontrange.example"
        mayas = mail("For you.", sender=office.maya.address, To=SHARED, Authentication_Results=proof)
        mayas.add_attachment(sams_mail)
        office.arrives(bytes(mayas))
    else:
        office.maya.emails(
            "For you." + forward(office.sam.address, "Fwd: Bikes", sams), subject="Fwd: Bikes", proof="pass"
        )
    hers = stored(office)
    assert (hers.sender, hers.text, hers.unseen_quote, hers.files) == (office.dana.address, question, "", [])
    assert "trouble" not in office.dana.last_mail().text


def test_a_renters_own_forward_stays_hers_when_a_colleague_passes_it_on(office):
    hers = "Is Juniper Court paying this?" + forward("billing@example.org", "Service", SHUT_OFF)
    office.maya.emails(forward(office.dana.address, "Fwd: Service", hers), subject="Fwd: Service", proof="pass")
    assert stored(office).sender == office.dana.address and SHUT_OFF in stored(office).unseen_quote


def test_files_come_out_of_winmail_under_their_long_names(office):
    files = packed(b"stubs.txt", b"Net pay 2,100") + packed(b"NOMINA~1.PDF", b"%PDF\0\0", "Nómina de marzo.pdf")
    office.arrives(with_winmail("My pay stubs are attached.", winmail(record(1, 0x800C, b"All of it\0"), files)))
    message = stored(office)
    assert message.text == "My pay stubs are attached."
    assert [file.name for file in message.files] == ["stubs.txt", "Nómina de marzo.pdf"]
    assert [file.content for file in read(with_winmail("Hi", winmail(files))).files] == [b"Net pay 2,100", b"%PDF\0\0"]


def test_words_that_are_only_in_winmail_are_read():
    assert read(with_winmail("", winmail(record(1, 0x800C, b"Is 2B free?\0")))).text == "Is 2B free?"


@pytest.mark.parametrize(
    "damage",
    [record(2, 0x9005, b"\xff" * 4), record(1, 0x9003, b"\xff" * 4), b"\x02\x0f\x80", bytes(5_000_000)],
    ids=["a file's count", "the mail's count", "cut off", "zeros"],
)
def test_a_damaged_winmail_costs_neither_the_mail_nor_time(damage):
    raw, start = with_winmail("Attached.", winmail(packed(b"a.txt", b"words"), damage)), time.process_time()
    found = read(raw)
    assert (found.kind, found.text, [file.name for file in found.files]) == ("message", "Attached.", ["a.txt"])
    assert time.process_time() - start < 2


def test_uuencoded_files_leave_the_text(office):
    content = bytes(range(200))
    lines = b"".join(binascii.b2a_uu(content[at : at + 45]) for at in range(0, 200, 45)).decode()
    text = f"The form is below.\n\nbegin 644 pet form.pdf\n{lines}`\nend\n\nIs it the right one?"
    office.dana.emails(text)
    assert stored(office).text == "The form is below.\n\nIs it the right one?"
    assert [(file.name, file.content) for file in arrival(text).files] == [("pet form.pdf", content)]


@pytest.mark.parametrize("header", ["Resent-From", "Resent-To", "X-Forwarded-For"])
def test_a_redirected_mail_finds_its_property_and_its_writer(office, header):
    office.dana.emails(BIKES, to="undisclosed-recipients:;", headers={header: JUNIPER})
    assert office.matter.place.name == "Juniper Court"
    assert (office.dana.last_mail().to, office.dana.last_mail().cc) == ([office.dana.address], [])


@pytest.mark.parametrize(
    ("sender", "subject", "text", "headers"),
    [
        (
            "neighbors-request@example.org",
            "The results of your email commands",
            "The results of your email command are provided below. No commands were found.",
            {"Precedence": "list", "X-Mailman-Version": "2.1.15"},
        ),
        ("hoa-bounces@example.org", "Your post awaits approval", "It is being held.", {"List-Id": "<hoa.example.org>"}),
        ("wren@example.org", "Out of Office", "I am away until March 9. For anything urgent please email Pat.", {}),
        ("wren@example.org", "Fuera de la oficina", "Gracias por su mensaje. Vuelvo el 9 de marzo.", {}),
        ("wren@example.org", "Recall: Lease", 'Wren Hale would like to recall the message, "Lease".', {}),
    ],
)
def test_a_machine_is_not_answered(office, sender, subject, text, headers):
    office.arrives(bytes(mail(text, sender=sender, subject=subject, To=JUNIPER, **headers)))
    assert stored(office).kind is not MessageKind.MESSAGE
    assert not office.matters and not office.outbox


@pytest.mark.parametrize(
    ("subject", "text"),
    [
        ("Recall: my dishwasher", "The maker has recalled this model. Please replace it."),
        ("Out of office", "Thanks for your email. The office was shut at noon, when can I get my parcel?"),
        ("Away next week", "For anything urgent call my sister. The plumber may come in."),
    ],
)
def test_a_person_who_sounds_like_one_is(subject, text):
    assert arrival(text, subject=subject).kind == "message"


NOTICE = (
    "A hearing is set.\n\nFrom: Clerk\nSent: March 1, 2027 9:00 AM\nSubject: Case 27C114\n\nMarch 9.\n\n-- \nRoom 4"
)


@pytest.mark.parametrize(
    ("sender", "headers", "reply_to"),
    [
        ("donotreply@court.example", {}, ""),
        ("efiling-notifications@court.example", {"Reply-To": "support@court.example"}, ""),
        ("clerk@court.example", {"Auto-Submitted": "auto-generated", "Return-Path": "<>"}, ""),
        ("clerk@court.example", {"Precedence": "bulk"}, ""),
        ("clerk@court.example", {"List-Unsubscribe": "<https://court.example/u>"}, ""),
        ("noreply@court.example", {"Reply-To": "j.ames@court.example"}, "j.ames@court.example"),
    ],
)
def test_a_notice_is_stored_whole(office, sender, headers, reply_to):
    notice = mail(NOTICE, sender=sender, subject="Notice of hearing", To=JUNIPER, **headers)
    notice.add_attachment(b"%PDF", "application", "pdf", filename="summons.pdf")
    office.arrives(bytes(notice))
    message = stored(office)
    assert (message.reply_to, message.no_reply) == (reply_to, not reply_to)
    assert not any(sender in each.to for each in office.outbox)
    assert message.text.split() == NOTICE.split() and [file.name for file in message.files] == ["summons.pdf"]


def test_an_invoice_that_offers_help_is_no_lead():
    found = arrival(
        "$310 is due. Questions? Call us.",
        sender="noreply@books.example",
        subject="Invoice 114",
        Reply_To="jo@pipes.example",
    )
    assert (found.kind, found.lead) == ("bulk", None)


def test_a_forwarded_notice_is_still_from_an_address_that_nobody_reads(office):
    text = forward("noreply@water.example", "Juniper Court", SHUT_OFF)
    office.maya.emails(text, subject="Fwd: Juniper Court", proof="pass")
    assert (stored(office).sender, stored(office).no_reply) == ("noreply@water.example", True)


@pytest.mark.parametrize(
    ("sender", "text", "headers"),
    [
        ("rentals@zumper.com", "I would like to see it on Friday.", {"Reply_To": "noor@example.net"}),
        ("hello@flats.example", "Name: Noor Hale\nEmail: noor@example.net\nMessage: I would like to see it.", {}),
    ],
)
def test_a_lead_with_a_way_to_unsubscribe_is_a_lead(sender, text, headers):
    found = arrival(text, sender=sender, subject="Juniper Court", List_Unsubscribe="<https://a.example/u>", **headers)
    assert (found.kind, found.lead.address, found.no_reply) == ("message", "noor@example.net", False)


AUTOMATIC = {"To": JUNIPER, "Auto-Submitted": "auto-generated"}


def test_an_indirect_report_that_a_portal_relays_pages(office):
    words = "New maintenance request from unit 204: my neighbor is on the floor and his speech is slurred."
    office.arrives(bytes(mail(words, sender="no-reply@portal.example.org", subject="New request", **AUTOMATIC)))
    assert any("EMERGENCY" in each.subject for each in office.outbox)


def test_two_vendors_invoices_in_the_same_words_both_reach_staff(office):
    words = "Your invoice is attached. Amount due: $410.00. Payment terms are net 30."
    for sender in ("no-reply@peak.example.org", "no-reply@snow.example.org"):
        office.arrives(bytes(mail(words, sender=sender, subject="Invoice", **AUTOMATIC)))
    assert len(office.matters) == 2
