"""What staff write once a matter is settled."""

import pytest

from clara.records import Person, Stage
from tests.office import BIKES, IN_THE_GARAGE


@pytest.fixture
def receipt(office):
    office.dana.emails(BIKES)
    office.omar.emails(BIKES)
    office.maya.last_mail().reply(IN_THE_GARAGE)
    return office.maya.last_mail()


def answers(office):
    return [policy.answer for policy in office.policies]


def test_a_corrected_figure_leaves_a_whole_answer_as_policy(office, receipt):
    receipt.reply("Sorry, it's $15 a month.")
    assert answers(office) == ["Yes, in the garage, $15 a month."]


def test_an_addition_takes_nothing_back(office, receipt):
    receipt.reply("Also, the garage needs a $25 key deposit.")
    if "Reply SEND" in office.maya.last_mail().text:
        office.maya.last_mail().reply("SEND")
    assert "has added to its answer" in office.dana.last_mail().text
    assert "$10 a month" in answers(office)[0] and "$25" in answers(office)[0]


def test_a_new_subject_in_an_old_thread_reaches_no_renter(office, receipt):
    receipt.reply("The pool closes at 9.")
    assert "pool" not in office.dana.last_mail().text and answers(office) == [IN_THE_GARAGE]


def test_a_correction_that_is_not_kept_shows_the_policy_that_still_stands(office, receipt):
    receipt.reply("Dana can have the garage for $5, just this once.")
    assert "SEND 2 to send it to all 2 who asked" in office.maya.last_mail().text
    office.maya.last_mail().reply("SEND")
    assert "$5" in office.dana.last_mail().text and "$5" not in office.omar.last_mail().text
    assert "I still tell everyone else" in office.maya.last_mail().text
    office.maya.last_mail().reply("FORGET")
    assert not office.policies


def test_forget_in_reply_to_the_request_reads_back_the_policy(office, receipt):
    office.maya.mails[0].reply("FORGET")
    assert office.policies and IN_THE_GARAGE in office.maya.last_mail().text
    office.maya.last_mail().reply("FORGET")
    assert not office.policies


def test_whoever_takes_up_a_settled_matter_is_told_that_it_is_over(office, receipt):
    office.maya.mails[0].reply("I'll take this one.", by=office.priya, proof="pass")
    assert "already settled, by Maya Chen" in office.priya.last_mail().text


def test_a_second_reply_to_a_teach_back_is_not_sent_either(office):
    office.dana.emails(BIKES)
    office.maya.last_mail().reply("Handled it by phone.")
    asked = office.maya.last_mail()
    asked.reply(IN_THE_GARAGE)
    asked.reply("Yes, in the garage, $15 a month.")
    assert len(office.dana.mails) == 1 and answers(office) == ["Yes, in the garage, $15 a month."]


@pytest.fixture
def may_remember(office):
    office.on_file(office.dana)
    office.dana.emails("What is the gate code?")
    office.maya.last_mail().reply("The gate code is 4821.")
    if not any("4821" in mail.text for mail in office.dana.mails):
        office.maya.last_mail().reply("SEND")
    assert "reply REMEMBER" in office.maya.last_mail().text
    return office.maya.last_mail()


def test_remember_never_keeps_an_answer_that_was_corrected_since(office, may_remember):
    may_remember.reply("The gate code is 4812.")
    if "4812" not in office.dana.last_mail().text:
        office.maya.last_mail().reply("SEND")
    assert "4812" in office.dana.last_mail().text
    may_remember.reply("REMEMBER")
    assert not office.policies and "corrected since" in office.maya.last_mail().text


def test_remember_reads_back_before_it_replaces_what_was_taught_since(office, may_remember):
    office.knows("What is the gate code?", "The gate code is 9000.", audience="residents")
    may_remember.reply("REMEMBER")
    assert answers(office) == ["The gate code is 9000."]
    office.maya.last_mail().reply("REMEMBER")
    assert answers(office) == ["The gate code is 4821."]


def test_a_mistaken_yes_to_a_claim_can_be_taken_back(office):
    office.omar.emails("I live in unit 310.")
    claim = office.priya.last_mail()
    claim.reply("Yes")
    assert office.all(Person)[0].stage is Stage.RESIDENT
    claim.reply("No")
    assert (office.all(Person)[0].stage, office.all(Person)[0].unit) == (Stage.PROSPECT, "")
    assert "couldn't confirm you" in office.omar.last_mail().text
