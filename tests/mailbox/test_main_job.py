"""Ask, decide, answer, remember and nag, through real Dovecot and SMTP, and the doubles of Graph and SendGrid."""

from contextlib import suppress
from email import message_from_bytes, policy

import pytest

from clara.mailbox.sources import MailboxDown
from clara.records import Delivery, Outgoing, State
from tests.mailbox.ways import letter, over
from tests.office import JUNIPER, Mail, Office

every_provider = over("imap", "graph", "sendgrid")

QUESTION, ANSWER = "Is there bike storage?", "Yes, in the garage, $10 a month."


class ConnectedOffice(Office):
    def __init__(self, way, traveller):
        super().__init__(way.clara, traveller)
        self.way = way
        self.tick()  # the first connection: mail from before it would be history

    def arrives(self, raw, *, folder="inbox", tick=True):
        self.way.arrive(raw, folder)
        if tick:
            self.tick()

    @property
    def outbox(self):
        return [Mail(self, carried.raw.replace(b"\r\n", b"\n")) for carried in self.way.carried]


@pytest.fixture
def office(way, frozen):
    return ConnectedOffice(way, frozen)


@every_provider
@pytest.mark.parametrize("replaces_ids", [False, True])
def test_a_question_is_asked_once_answered_in_its_thread_and_remembered(office, way, replaces_ids):
    way.carrier.replaces_ids = replaces_ids
    question = office.dana.emails(QUESTION)
    assert (len(office.dana.mails), len(office.maya.mails)) == (1, 1)

    office.maya.last_mail().reply(ANSWER)
    answer = office.dana.last_mail()
    assert ANSWER in answer.text
    assert question["Message-ID"] in answer.message["References"]
    assert office.matter.state is State.RESOLVED
    assert [policy.taught_by.email for policy in office.policies] == [office.maya.address]

    office.omar.emails(QUESTION)
    assert ANSWER in office.omar.last_mail().text
    assert len(office.maya.mails) == 2  # the request and the receipt

    office.tess.emails(QUESTION)
    assert ANSWER not in office.tess.last_mail().text
    assert QUESTION in office.leo.last_mail().text


@every_provider
def test_silence_brings_a_nag_each_day_and_then_the_manager_in_cc(office, way):
    office.dana.emails(QUESTION)
    office.until(2)
    office.until(3)

    to_maya = [each.recipients for each in way.carried if office.maya.address in each.recipients]
    assert to_maya == [[office.maya.address]] * 2 + [[office.maya.address, office.priya.address]]


@every_provider
def test_a_server_that_is_down_delays_mail_and_loses_none(office, way):
    office.dana.emails(QUESTION)
    office.maya.last_mail().reply(ANSWER, tick=False)
    servers = {way.reader, way.carrier} - {None}
    for server in servers:
        server.stop()
    with suppress(MailboxDown):
        office.tick()
    assert office.matter.state is not State.RESOLVED

    for server in servers:
        server.start()
    office.waits(minutes=5)
    assert [ANSWER in mail.text for mail in office.dana.mails] == [False, True]
    assert office.matter.state is State.RESOLVED


@over("imap")
def test_an_emergency_waits_for_no_mailbox_and_outlasts_a_sending_server_that_is_down(office, dovecot, smtp):
    smtp.stop()
    office.dana.emails("I smell gas in my kitchen!")
    dovecot.stop()
    smtp.start()
    with pytest.raises(MailboxDown):
        office.waits(minutes=1)

    assert "911" in office.dana.mails[0].text
    assert "gas" in office.sam.mails[0].text


@over("graph", "imap")
def test_a_photo_too_large_to_send_does_not_stop_the_page(office, way, monkeypatch):
    monkeypatch.setattr("clara.mailbox.microsoft.sending.LARGEST", 50_000)
    way.carrier.stop()
    way.carrier.largest = 50_000
    way.carrier.start()
    mail = message_from_bytes(letter("I smell gas in my kitchen!", to=JUNIPER), policy=policy.default)
    mail.add_attachment(bytes(60_000), "image", "jpeg", filename="stove.jpg")
    office.arrives(mail.as_bytes())

    [page] = office.sam.mails
    assert "gas" in page.text
    assert page.files == ["large-files-are-on-the-desk.txt"]


@over("graph")
def test_the_sent_copy_proves_a_send_that_was_cut_off_and_gives_its_real_id(office, graph):
    graph.cut_off, graph.replaces_ids = 2, True
    office.dana.emails(QUESTION)
    graph.file_sent_copies()
    office.waits(minutes=16)

    assert len(graph.carried) == 2
    rows = office.all(Outgoing)
    assert {row.state for row in rows} == {Delivery.ACCEPTED}
    assert {row.mail_id for row in rows} == {mail.message["Message-ID"] for mail in office.outbox}


@over("imap")
def test_a_send_that_was_cut_off_without_proof_goes_once_more_under_the_same_id(office, smtp):
    smtp.cut_off = 1
    office.dana.emails(QUESTION)
    office.waits(minutes=16)

    first, *_, again = office.outbox
    assert len(office.outbox) == 3
    assert first.message["Message-ID"] == again.message["Message-ID"]


@over("imap", "graph")
def test_what_a_colleague_sends_from_the_shared_mailbox_settles_the_matter(office):
    question = office.dana.emails(QUESTION)
    office.shared_mailbox.emails(ANSWER, to=office.dana.address, answering=question, folder="sent")

    assert office.matter.state is State.RESOLVED
    assert len(office.dana.mails) == 1


@over("sendgrid")
def test_events_show_delivery_and_a_bounced_answer_reopens_its_matter_once(office, way, sendgrid):
    office.dana.emails(QUESTION)
    office.maya.last_mail().reply(ANSWER)
    at = max(index for index, each in enumerate(sendgrid.carried) if each.recipients == [office.dana.address])
    sendgrid.post_events(way.web, [sendgrid.event("delivered", at)])
    office.tick()
    assert [ANSWER in row.text for row in office.all(Outgoing, Outgoing.state == Delivery.DELIVERED)] == [True]

    before, bounce = len(office.maya.mails), sendgrid.event("bounce", at, type="bounce", reason="550 no such user")
    for _ in range(2):
        sendgrid.post_events(way.web, [bounce])
        office.tick()
    assert office.matter.state is not State.RESOLVED
    assert len(office.maya.mails) == before + 1
