from clara.records import State
from tests.office import BIKES, IN_THE_GARAGE


def test_an_unknown_question_gets_an_honest_acknowledgement_and_one_decision_request(office):
    asked = office.dana.emails(BIKES, subject="Bikes")

    acknowledgement, request = office.outbox
    assert acknowledgement.to == [office.dana.address]
    assert acknowledgement.message["In-Reply-To"] == asked["Message-ID"]
    assert "AI assistant" in acknowledgement.text and "follow up tomorrow" in acknowledgement.text
    assert "Maya" not in acknowledgement.text

    assert (request.to, request.cc) == ([office.maya.address], [])
    assert request.subject == f"Decision needed, Juniper Court: {BIKES}"
    assert "Dana Ortiz" in request.text and office.dana.address in request.text
    assert len(request.text.split()) <= 120
    assert office.matter.state is State.WAITING_ON_STAFF


def test_a_staff_reply_answers_the_renter_in_their_thread_and_is_remembered(office):
    asked = office.dana.emails(BIKES, subject="Bikes")
    office.maya.last_mail().reply(f"{IN_THE_GARAGE}\n\n--\nMaya Chen | Leasing | 303-555-0101")

    answer = office.dana.last_mail()
    assert IN_THE_GARAGE in answer.text
    assert answer.subject == "Re: Bikes" and answer.message["In-Reply-To"] == asked["Message-ID"]
    assert not any(word in answer.text for word in ("Maya", "555", "What should I tell", "Ref:"))
    assert office.matter.state is State.RESOLVED

    (policy,) = office.policies
    assert (policy.answer, policy.taught_by.name, policy.matter_id) == (IN_THE_GARAGE, "Maya Chen", office.matter.id)
    receipt = office.maya.last_mail()
    assert "Sent to Dana Ortiz" in receipt.text and "FORGET" in receipt.text


def test_the_next_renter_is_answered_at_once_but_only_at_that_property(office):
    office.dana.emails(BIKES)
    office.maya.last_mail().reply(IN_THE_GARAGE)
    to_staff = len(office.maya.mails)

    office.omar.emails(BIKES)
    assert IN_THE_GARAGE in office.omar.last_mail().text
    assert len(office.maya.mails) == to_staff and len(office.matters) == 1

    office.tess.emails(BIKES)
    assert "$10" not in office.tess.last_mail().text + office.leo.last_mail().text
    assert office.leo.last_mail().subject == f"Decision needed, Aspen Flats: {BIKES}"


def test_with_no_reply_she_nags_daily_and_copies_the_manager_on_breach(office):
    office.dana.emails(BIKES)
    request = office.maya.last_mail()

    office.until(2, 8, 59)
    assert len(office.maya.mails) == 1
    office.until(2)
    first = office.maya.last_mail()
    assert first.cc == [] and first.message["In-Reply-To"] == request.message["Message-ID"]
    office.until(2, 16)
    assert len(office.maya.mails) == 2

    office.until(3)
    assert office.maya.last_mail().cc == [office.priya.address]
    assert "Priya, you're copied because" in office.priya.last_mail().text

    office.priya.last_mail().reply(IN_THE_GARAGE)
    assert IN_THE_GARAGE in office.dana.last_mail().text


def test_a_redelivered_mail_has_no_second_effect(office):
    asked = office.dana.emails(BIKES)
    office.arrives(asked.as_bytes())
    answered = office.maya.last_mail().reply(IN_THE_GARAGE)
    office.arrives(answered.as_bytes())
    assert (len(office.matters), len(office.dana.mails), len(office.maya.mails)) == (1, 2, 2)


def test_an_unreadable_mail_is_set_aside_and_the_rest_go_on(office):
    office.arrives(b"\x00\xff\xfe not mail at all", tick=False)
    office.dana.emails(BIKES)
    assert office.matter.question == BIKES
    assert "set it aside" in office.ada.last_mail().text
