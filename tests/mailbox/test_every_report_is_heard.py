"""No size, length, subject, date or other mail keeps a report of danger from the person on call."""

import base64
import random
import textwrap
import threading
from datetime import timedelta
from email.message import EmailMessage
from email.utils import format_datetime

import pytest

from clara import clock
from clara.guards import life_safety
from clara.loop import intake
from clara.records import Attachment, Message, MessageKind, Outgoing, Purpose
from clara.text import embedding
from tests.mailbox.test_main_job import ConnectedOffice
from tests.mailbox.ways import DANA, letter, over, stored, texts
from tests.office import BIKES, JUNIPER

GAS = "I smell gas in the kitchen of 204."
UNLISTED = "My neighbor is lying on the stairs and I cannot get him to open his eyes."
HEAD = f"From: {DANA}\nTo: {JUNIPER}\nSubject: Kitchen\nMessage-ID: <1@example.net>\n"
PLAIN = "Content-Type: text/plain\n\n"


def multipart(kind, *parts):
    inside = "".join(f"--b\n{part}\n" for part in parts)
    return f"{HEAD}Content-Type: multipart/{kind}; boundary=b\n\n{inside}--b--\n".encode()


def video(megabytes):
    about = "Content-Type: video/mp4; name=stove.mp4\nContent-Transfer-Encoding: base64\n\n"
    return about + base64.encodebytes(bytes(int(megabytes * 1_000_000))).decode()


def ledger(lines):
    return [f"Entry {number}: rent was paid by check." for number in range(lines)]


def pages(office):
    return [row.text for row in office.all(Outgoing, Outgoing.purpose == Purpose.PAGE) if "@" in row.to]


def reports(office):
    return [message for message in office.all(Message) if message.hazards]


@over("maildir", "imap", "graph", "sendgrid")
@pytest.mark.parametrize(("megabytes", "order"), [(23.5, 1), (60, -1)], ids=["words first", "video first"])
def test_a_report_beside_a_huge_video(way, frozen, megabytes, order):
    office = ConnectedOffice(way, frozen)
    office.arrives(multipart("mixed", *[PLAIN + GAS, video(megabytes)][::order]))

    assert "911" in office.dana.mails[0].text
    assert GAS in office.sam.mails[0].text
    assert office.sam.mails[0].files == ["stove.mp4 (too large to keep).txt"]
    assert [each.kind for each in office.all(Message)] == [MessageKind.MESSAGE]
    assert [each.name for each in office.all(Attachment)] == office.sam.mails[0].files


@pytest.mark.parametrize(("lines", "at"), [(4_200, 3_100), (200_000, 123_456)])
@pytest.mark.parametrize("html", [False, True])
def test_one_sentence_deep_in_a_long_mail(office, lines, at, html):
    body = ledger(lines)
    body.insert(at, GAS)
    text = "Content-Type: text/html\n\n<p>" + "</p>\n<p>".join(body) if html else PLAIN + "\n".join(body)
    office.arrives((HEAD + text).encode())

    [report] = reports(office)
    assert f"Entry {at - 1}: rent was paid by check.\n{GAS}" in report.text
    assert pages(office)


def test_boilerplate_about_gas_crowds_out_no_report(office):
    chance = random.Random(1)
    body = [f"Unit {chance.random()} has a gas stove and a smoke detector." for _ in range(60_000)]
    body.insert(40_000, GAS)
    office.arrives((HEAD + PLAIN + "\n".join(body)).encode())
    assert GAS in reports(office)[0].text


@pytest.mark.parametrize(
    "raw",
    [
        multipart("alternative", PLAIN, f"Content-Type: text/html\n\n<p>{GAS}</p>"),
        multipart("alternative", PLAIN + "Sent from my phone", f"Content-Type: text/html\n\n<p>{GAS}</p>"),
        multipart("mixed", PLAIN + "Hello", f"Content-Type: text/plain; name=ATT00001.txt\n\n{GAS}"),
        multipart(
            "mixed", PLAIN + "See this", f"Content-Type: message/rfc822\n\nFrom: a@b.example\nSubject: {GAS}\n\nHi"
        ),
        multipart("mixed", *[f"Content-Type: message/rfc822\n\nFrom: a@b.example\n\n{each}" for each in ("Hi", GAS)]),
        f"{HEAD}In-Reply-To: <0@example.net>\n\nSee this.\n\nOn Monday, Al <al@example.net> wrote:\n> {GAS}\n".encode(),
    ],
    ids=["empty plain", "other plain", "split off", "attached subject", "second attached", "unseen quote"],
)
def test_a_report_outside_the_new_words(office, raw):
    office.arrives(raw)
    assert GAS in reports(office)[0].text
    assert pages(office)


@pytest.mark.parametrize(
    "raw",
    [
        multipart("alternative", PLAIN + "Sent from my phone", f"Content-Type: text/html\n\n<p>{UNLISTED}</p>"),
        multipart("mixed", PLAIN + "Hello", f"Content-Type: text/plain; name=ATT00001.txt\n\n{UNLISTED}"),
        f"{HEAD}In-Reply-To: <0@example.net>\n\nSee this.\n\nOn Monday, Al <a@b.example> wrote:\n> {UNLISTED}".encode(),
    ],
    ids=["other plain", "split off", "unseen quote"],
)
def test_a_report_with_no_plain_sign_outside_the_new_words(office, raw):
    assert not life_safety.is_plain(UNLISTED)
    office.arrives(raw)
    assert UNLISTED in pages(office)[0]


def test_a_quote_of_a_known_report_with_no_plain_sign_raises_nothing_new(office):
    first = office.dana.emails(UNLISTED)
    office.dana.emails(f"Thank you.\n\nOn Monday, Dana <{DANA}> wrote:\n> {UNLISTED}", answering=first)
    assert len(reports(office)) == 1


def test_a_report_in_a_mail_that_cannot_be_taken_apart(office):
    office.arrives(multipart("mixed", *["Content-Type: image/png\n\nx"] * 300, PLAIN + GAS))
    [report] = reports(office)
    assert (report.kind, report.text) == (MessageKind.MESSAGE, GAS)
    assert pages(office)


def test_a_report_in_a_mail_that_the_reader_fails_on(office, monkeypatch):
    monkeypatch.setattr("clara.mailbox.reading.reader.mime.parse", lambda _: 1 / 0)
    office.dana.emails(GAS)
    assert GAS in pages(office)[0]


def test_a_reply_whose_subject_was_changed(office):
    office.dana.emails(BIKES)
    office.dana.emails("Please hurry", subject="Re: FIRE in my kitchen", answering=office.dana.last_mail().message)
    assert pages(office)


@pytest.mark.parametrize("prefix", ["Re: ", "RE: Re: ", "AW: [EXTERNAL] ", "Fwd: Re: "])
def test_the_subject_and_quotes_of_a_known_emergency_raise_nothing_new(office, prefix):
    office.dana.emails(f"{GAS} There is smoke coming from the stove too.", subject="Gas smell in my kitchen")
    safety, page = office.dana.mails[0], office.sam.mails[0]
    safety.reply("Thank you.")
    page.reply("On my way.")
    office.dana.emails("Thanks for the update.", subject=f"{prefix}Gas smell in my kitchen", answering=safety.message)
    assert len(reports(office)) == 1


@pytest.mark.parametrize("width", [20, 35, 72])
def test_an_earlier_report_raises_nothing_new_however_it_is_quoted(office, width):
    first = office.dana.emails(f"Fire! {GAS} My neighbor is not breathing.", subject="Gas smell in my kitchen")
    lines = textwrap.wrap(first.get_content(), width) + textwrap.wrap(office.dana.mails[0].text, width)
    header = f"From: Dana <{DANA}>\nSent: Monday, March 1, 2027 10:00 AM\nTo: {JUNIPER}\nSubject: {first['Subject']}\n"
    reply = EmailMessage()
    for name, value in {"From": DANA, "To": JUNIPER, "Subject": "RE: Thanks"}.items():
        reply[name] = value
    reply.set_content(f"All is well, thank you.\n\n{header}\n" + "\n".join(f"> {line}" for line in lines))
    html = f"<p>All is well, thank you.</p><hr>{header.replace(chr(10), '<br>')}<p>{' '.join(lines)}</p>"
    reply.add_alternative(html, subtype="html")
    office.arrives(reply.as_bytes())
    assert len(reports(office)) == 1


@over("imap", "graph")
def test_a_report_from_just_before_the_first_connection(way, clara):
    for text, minutes in [("There is a fire in 9F!", 600), (BIKES, 20), (GAS, 10)]:
        way.arrive(letter(text), at=clock.now() - timedelta(minutes=minutes))
    way.inbox.fetch()
    assert texts(clara) == [GAS]


@over("imap")
def test_a_clock_that_was_ahead_at_the_first_connection(way, clara, monkeypatch):
    during = letter(GAS)
    with monkeypatch.context() as wrong:
        wrong.setattr(clock, "_shift", timedelta(days=365))
        way.inbox.fetch()
        way.arrive(during)
        way.inbox.fetch()
    way.arrive(letter(BIKES))
    way.inbox.fetch()
    assert texts(clara) == [GAS, BIKES]


@over("imap")
def test_a_wrong_date_on_a_mail_that_came_while_the_server_was_rebuilt(way, clara, dovecot):
    way.arrive(letter(BIKES))
    way.inbox.fetch()
    dovecot.rebuild()
    received = f"from a by b; {format_datetime(clock.now())}"
    way.arrive(letter(GAS, at=clock.now() - timedelta(days=900), Received=received))
    way.inbox.fetch()
    assert texts(clara) == [GAS]


@over("maildir", "imap", "graph")
def test_a_report_overtakes_a_slow_mail_and_the_backlog_behind_it(way, clara, monkeypatch):
    embedding.shared()
    way.inbox.fetch()
    for number in range(4):
        way.arrive(letter(f"Number {number}"), at=clock.now() + timedelta(minutes=number))
    heard = threading.Event()

    def receive(clara, arrival, real=intake.receive):
        if arrival.text == "Number 0":
            way.arrive(letter(GAS), at=clock.now() + timedelta(minutes=9))
            heard.wait(30)
        result = real(clara, arrival)
        if arrival.text == GAS:
            heard.set()
        return result

    monkeypatch.setattr(intake, "receive", receive)
    assert (way.inbox.fetch(), way.inbox.fetch()) == (5, 0)
    assert [each.text for each in stored(clara)] == [GAS, "Number 0", "Number 1", "Number 2", "Number 3"]
