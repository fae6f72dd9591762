"""A mail is one thing: it makes one request, reaches the role that it is for, and gets words that fit."""

import pytest

from clara.records import MatterKind, State, Urgency
from tests.office import BIKES, IN_THE_GARAGE, JUNIPER, Correspondent


@pytest.fixture
def dana(office):
    office.on_file(office.dana, lease_end="2027-04-30")
    return office.dana


@pytest.fixture
def books(office):
    return office.hires("Bea Lund", "accounting", "Juniper Court")


def outsider(office, name, address):
    return Correspondent(office, name, address, JUNIPER)


def test_a_terse_repair_goes_to_maintenance(office, dana):
    dana.emails("kitchen drawer off its track", subject="Apt 204")
    assert "drawer" in office.sam.last_mail().text and not office.maya.mails
    assert "maintenance" in dana.last_mail().text


def test_thanks_for_a_repair_is_no_new_repair(office, dana):
    dana.emails("All sorted, the dishwasher works great since the repair", subject="Dishwasher")
    assert not office.matters and not office.sam.mails


def test_new_locks_under_a_protection_order_do_not_wait_for_tomorrow(office, dana):
    dana.emails("My ex found out where I live, I have a protection order, can the locks be changed today")
    assert office.matter.urgency is not Urgency.NORMAL
    assert "tomorrow" not in dana.last_mail().text


@pytest.mark.parametrize(
    "text",
    [
        "Can I come see a 1 bedroom Wednesday around 4? Or Thursday morning works too",
        "Is there a sauna? Do you have a guest suite? And can I rent a storage unit?",
        "Do you have a 2 bedroom for June?\n\n--\nOmar Haddad | Acme Dental\nHow did we do? Need an appointment?",
    ],
)
def test_one_mail_is_one_request_and_one_reply(office, text):
    office.omar.emails(text)
    assert len(office.matters) == len(office.maya.mails) == len(office.omar.mails) == 1
    assert text.splitlines()[0] in office.maya.last_mail().text
    assert text.splitlines()[0] not in office.omar.last_mail().text


def test_a_story_before_an_answered_question_troubles_nobody(office):
    office.knows(BIKES, IN_THE_GARAGE)
    office.omar.emails(f"Hi! I'm moving to Denver in June for a new job. I ride to work every day. {BIKES}")
    assert IN_THE_GARAGE in office.omar.last_mail().text and not office.matters


def test_what_policy_settles_is_answered_and_the_request_says_so(office, dana):
    office.knows("Where do guests park?", "In the marked spaces by the gate.")
    dana.emails(f"Where do guests park?\n{'_' * 32}\n\nAlso the dishwasher in 204 is broken.", subject="Two things")
    (reply,), (request,) = dana.mails, office.sam.mails
    assert "by the gate" in reply.text and "maintenance" in reply.text
    assert "I have answered this part" in request.text and office.matter.kind is MatterKind.REPAIR


def test_a_mail_for_two_roles_reaches_both_and_each_knows_their_part(office, dana, books):
    dana.emails("My dishwasher is broken and won't drain. Also, why was I charged a $50 late fee on my account?")
    (repair,), (charge,), (reply,) = office.sam.mails, books.mails, dana.mails
    assert 'For you: "My dishwasher' in repair.text and 'For you: "Also, why was I charged' in charge.text
    assert reply.text.index("the repair") < reply.text.index("the rest")

    repair.reply("Hi Dana, we will fix your dishwasher on Tuesday at 10.")
    assert "Tuesday at 10" in dana.last_mail().text
    assert [matter.owner.email for matter in office.matters if matter.state == "waiting_on_staff"] == [books.address]


def test_the_subject_is_read(office, dana):
    dana.emails("Thanks!\n\nSent from my iPhone", subject="Dishwasher in 204 will not drain")
    assert "will not drain" in office.sam.last_mail().text and "maintenance" in dana.last_mail().text


def test_a_long_mail_is_shown_in_part_with_the_whole_attached(office, dana):
    diary = "\n".join(f"On day {day} the upstairs neighbors played loud music until late." for day in range(1, 120))
    dana.emails(f"I want to complain about the noise.\n\n{diary}\n\nThe last straw was the tuba.", subject="Noise")
    (request,) = (mail for mail in office.outbox if dana.address not in mail.to)
    (whole,) = request.message.iter_attachments()
    assert "complain about the noise" in request.text and len(request.text) < len(diary)
    assert "the tuba" in whole.get_content() and whole.get_filename() in request.text


@pytest.mark.parametrize(
    ("address", "subject", "text", "day"),
    [
        (
            "clerk@courts.example",
            "Notice of hearing, case 27C1042",
            "County Court: a hearing in case 27C1042 is set for March 18, 2027. You are ordered to appear.",
            "March 18",
        ),
        (
            "no-reply@water.example",
            "Disconnection notice",
            "Water at 1200 Juniper Street will be shut off on March 9, 2027 unless the past due amount is paid.",
            "March 9",
        ),
    ],
)
def test_an_official_notice_reaches_the_manager_as_urgent_with_its_date(office, address, subject, text, day):
    sender = outsider(office, "", address)
    sender.emails(text, subject=subject)
    (request,) = office.priya.mails
    assert request.subject.startswith("Urgent") and f"Dates in it: {day}" in request.text and not sender.mails
    request.reply("Got it")
    assert not office.matter.unanswered and not sender.mails


def test_an_invoice_goes_to_accounting_with_no_reply_and_no_nag(office, books):
    vendor = outsider(office, "Peak Plumbing", "billing@peak.example")
    vendor.emails("Please find attached invoice 4471 for $380.00, net 30.", subject="Invoice 4471", files=["4471.pdf"])
    office.until(3)
    (mail,) = books.mails
    assert mail.files == ["4471.pdf"] and not vendor.mails


def test_a_portals_request_reaches_maintenance_and_nothing_goes_to_its_address(office):
    portal = outsider(office, "Resident Portal", "donotreply@portal.example")
    portal.emails(
        "A resident submitted a request.\n\nResident: Noor Hale\nUnit: 204\nDescription: The toilet does not flush.",
        subject="New maintenance request: Unit 204",
    )
    office.sam.last_mail().reply("Hi Noor, we will fix your toilet today.")
    assert "takes no replies" in office.sam.last_mail().text and not portal.mails
    office.sam.last_mail().reply("CLOSE")
    assert office.matter.state is State.CLOSED


def test_a_lead_with_a_way_to_unsubscribe_reaches_leasing(office):
    outsider(office, "Listings", "leads@listings.example").emails(
        "Name: Jo Marsh\nEmail: jo@example.org\nMessage: Do you have a 2 bedroom for June?",
        subject="New lead for Juniper Court",
        headers={"List-Unsubscribe": "<mailto:stop@listings.example>"},
    )
    assert "2 bedroom for June" in office.maya.last_mail().text and len(office.matters) == 1


def test_a_notice_to_vacate_gets_a_dated_receipt_that_agrees_to_nothing(office, dana):
    dana.emails("This is my 60 day notice. I will be moving out on April 30.", subject="Notice to vacate")
    (receipt,) = dana.mails
    assert "March 1, 2027" in receipt.text and "only a receipt" in receipt.text and "April 30" not in receipt.text
    assert "lease ends April 30, 2027" in office.maya.last_mail().text


def test_documents_get_a_receipt_that_names_them_and_ask_for_no_decision(office):
    office.omar.emails("Here are my pay stubs for the application.", subject="Pay stubs", files=["jan.pdf", "feb.pdf"])
    office.until(3)
    (receipt,), (mail,) = office.omar.mails, office.maya.mails
    assert "jan.pdf and feb.pdf" in receipt.text
    assert mail.files == ["jan.pdf", "feb.pdf"] and "needs no reply" in mail.text


def test_praise_is_thanked_once_and_waits_for_the_daily_mail(office, dana):
    dana.emails("Sam did a wonderful job, you all are the best. We love living here!", subject="Kudos")
    dana.last_mail().reply("You really are a wonderful team, we love it here!")
    assert len(dana.mails) == 1 and not office.matters and not office.priya.mails
    office.until(2, 10)
    (daily,) = office.priya.mails
    assert "wonderful job" in daily.text


@pytest.mark.parametrize(
    ("text", "sorry"),
    [("I'm locked out of my apartment", "locked out"), ("Me quedé afuera de mi apartamento sin llaves", "entrar")],
)
def test_a_lockout_is_urgent_and_is_told_so(office, dana, text, sorry):
    dana.emails(text, subject="")
    assert sorry in dana.last_mail().text and "urgent" in dana.last_mail().text
    assert office.matter.urgency is Urgency.URGENT


@pytest.mark.parametrize("text", ["never mind", "Never mind, I don't need it anymore.", "Olvídelo"])
def test_never_mind_withdraws_it_and_tells_its_owner(office, dana, text):
    dana.emails(BIKES)
    dana.last_mail().reply(text)
    assert not office.matter.unanswered and "no longer needs" in office.maya.last_mail().text
    mails = len(office.outbox)
    office.until(3)
    assert len(office.outbox) == mails


@pytest.mark.parametrize("text", ["Thank you so much, that is all", "ok", "bye"])
def test_a_courtesy_opens_nothing(office, dana, text):
    office.knows(BIKES, IN_THE_GARAGE)
    dana.emails(BIKES)
    dana.last_mail().reply(text)
    assert not office.matters and len(office.outbox) == 1


@pytest.mark.parametrize(
    ("text", "says"), [("Are you a real person?", "not a person"), ("¿Eres una persona real?", "no soy una persona")]
)
def test_she_says_that_she_is_an_ai(office, dana, text, says):
    dana.emails(text, subject="")
    assert says in dana.last_mail().text and not office.matters


def test_asked_whether_she_is_a_bot_she_does_not_say_no(office, dana):
    dana.emails("Are you a bot?", subject="")
    assert "not a person" in dana.last_mail().text and "No," not in dana.last_mail().text


def test_never_mind_to_an_answer_does_not_withdraw_their_repair(office, dana):
    office.knows(BIKES, IN_THE_GARAGE)
    dana.emails("My kitchen sink is leaking", subject="Sink")
    dana.emails(BIKES)
    dana.last_mail().reply("never mind")
    assert office.matter.unanswered
