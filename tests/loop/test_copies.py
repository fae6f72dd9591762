"""People whom a renter copies stay on the thread, and hear only what anybody may."""

import pytest
import sqlalchemy as sa

from clara.admin import erasure, exporting
from clara.outbox import copies
from clara.records import Matter, Message, Outgoing, Person, Suppression
from tests.admin.test_erasure import changes, remains
from tests.office import ASPEN, BIKES, IN_THE_GARAGE, JUNIPER, PARKING, SHARED

RAVI, HOME = "ravi@example.net", "dana.home@example.org"
ELSEWHERE = {"cc": [RAVI], "headers": {"Reply-To": HOME}}


@pytest.fixture
def ravi(office):
    return office.renter("Ravi Dunn")


def readers(office):
    mail = next(mail for mail in reversed(office.outbox) if not mail.to[0].endswith("@frontrange.example"))
    return mail.to + mail.cc


@pytest.mark.parametrize("how", [{"cc": [RAVI]}, {"to": f"{JUNIPER}, Ravi <{RAVI}>"}])
def test_a_roommate_gets_the_acknowledgement_and_the_answer(office, ravi, how):
    office.dana.emails(BIKES, **how)
    office.maya.last_mail().reply(IN_THE_GARAGE)
    assert [(mail.to, mail.cc) for mail in ravi.mails] == [([office.dana.address], [RAVI])] * 2
    assert IN_THE_GARAGE in ravi.last_mail().text


def test_a_public_answer_goes_where_she_asked(office):
    office.knows(PARKING, "Parking is $50 a month.")
    office.dana.emails(PARKING, **ELSEWHERE)
    assert readers(office) == [HOME, RAVI]


@pytest.mark.parametrize(
    ("question", "told"),
    [("When does my lease end?", "August 31"), ("What is the gate code?", "4417"), ("When is the pool open?", "dawn")],
)
def test_what_is_hers_alone_goes_to_the_address_on_file(office, question, told):
    office.on_file(office.dana, lease_end="2027-08-31")
    office.knows("What is the gate code?", "The gate code is 4417.")
    office.knows("When is the pool open?", "From dawn to dusk.", audience="residents")
    office.dana.emails(question, **ELSEWHERE)
    assert told in office.dana.last_mail().text and readers(office) == [office.dana.address]


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        (BIKES, "Yes, in the garage. The door code is 4417."),
        ("My sink is dripping, please fix it.", "We will come on Tuesday. You still owe $420."),
        ("Could you waive my late fee?", "We can, as your check bounced only once."),
    ],
)
def test_a_colleagues_private_words_leave_the_others_off(office, question, answer):
    office.on_file(office.dana)
    office.dana.emails(question, **ELSEWHERE)
    assert readers(office) == [HOME, RAVI]
    assert not office.at_the_desk(office.priya, "answer", office.matter, text=answer)
    assert answer in office.dana.last_mail().text and readers(office) == [office.dana.address]


def test_safety_instructions_reach_everyone_but_a_line_on_self_harm_only_her(office):
    office.dana.emails("I smell gas in the kitchen.", **ELSEWHERE)
    assert readers(office) == [office.dana.address, HOME, RAVI]
    office.omar.emails("I want to kill myself.", **ELSEWHERE)
    assert readers(office) == [office.omar.address]


def test_the_office_the_dead_and_the_held_are_not_copied(office):
    office.on_file(office.omar)
    changes(office, Person, hold_matter_id=99)
    with office.clara.db.write() as session:
        session.add(Suppression(address="gone@example.net", reason="it bounced"))
    ours = [SHARED, office.maya.address, "rent@frontrange.example", "alias@old.example"]
    others = [office.omar.address, "gone@example.net", "noreply@shop.example", RAVI]
    office.dana.emails(BIKES, cc=ours + others, headers={"Delivered-To": "alias@old.example", "Reply-To": ASPEN})
    assert readers(office) == [office.dana.address, RAVI]


@pytest.mark.parametrize(
    ("text", "how"),
    [
        (BIKES, {**ELSEWHERE, "proof": "fail"}),
        (BIKES, {"cc": [f"n{number}@example.org" for number in range(copies.MOST_COPIED + 1)]}),
    ],
)
def test_a_forged_mail_or_a_circular_copies_nobody(office, text, how):
    office.dana.emails(text, **how)
    assert readers(office) == [office.dana.address]


def test_she_carries_no_strangers_link_to_strangers(office):
    office.dana.emails(
        "Is there bike storage like at https://deals.example?", subject="https://deals.example", cc=[RAVI]
    )
    office.maya.last_mail().reply("Yes.")
    assert any("deals.example" in mail.subject for mail in office.dana.mails)
    assert not any("deals.example" in mail.subject + mail.text for mail in office.outbox if RAVI in mail.cc)


def test_one_writer_reaches_only_so_many_strangers_in_a_day(office):
    office.knows(PARKING, "Parking is $50 a month.")
    for batch in range(3):
        office.dana.emails(PARKING, cc=[f"n{batch}{number}@example.org" for number in range(4)])
    assert [len(mail.cc) for mail in office.dana.mails] == [4, 4, 0]


def test_a_stranger_gets_only_so_many_copies_in_a_day(office, ravi, monkeypatch):
    monkeypatch.setattr(copies, "MOST_TO_A_STRANGER", 1)
    office.dana.emails(BIKES, cc=[RAVI])
    office.omar.emails(PARKING, cc=[RAVI])
    assert len(ravi.mails) == 1


def test_the_roommates_reply_joins_the_matter_and_redirects_nothing(office, ravi):
    office.dana.emails(BIKES, cc=[RAVI])
    more = {"cc": ["friend@example.org"], "headers": {"Reply-To": "other@example.org"}}
    ravi.last_mail().reply("We would need room for two bikes, one is electric.", **more)
    assert office.matter.askers[0].added == "Ravi Dunn:\nWe would need room for two bikes, one is electric."
    office.maya.mails[0].reply(IN_THE_GARAGE)
    assert IN_THE_GARAGE in ravi.last_mail().text and readers(office) == [office.dana.address, RAVI]


def test_the_roommate_gains_nothing_of_her_record(office, ravi):
    office.on_file(office.dana, lease_end="2027-08-31", balance="420")
    office.knows("What is the gate code?", "The gate code is 4417.")
    office.dana.emails(BIKES, cc=[RAVI])
    ravi.last_mail().reply("When does my lease end? What is my balance? What is the gate code?")
    assert len(ravi.mails) == 2
    assert not any(word in ravi.last_mail().text for word in ("August", "420", "4417"))


def test_erasing_the_roommate_takes_him_off_her_thread(office, ravi):
    office.dana.emails(BIKES, cc=[RAVI])
    ravi.last_mail().reply("We would need room for two bikes, one is a xylophone.")
    assert "xylophone" in office.matter.askers[0].added
    erasure.erase(office.clara, RAVI)
    assert not remains(office, "ravi", "xylophone")
    assert not any(row.cc for row in office.all(Outgoing))
    office.maya.mails[0].reply(IN_THE_GARAGE)
    assert IN_THE_GARAGE in office.dana.last_mail().text


def test_all_that_is_kept_of_her_mail_is_exported_and_erased(office):
    quote = "\n\nOn Tue, Jan 12, 2027 at 4:10 PM Al <al@example.org> wrote:\n> Bring the xylophone."
    office.dana.emails(BIKES + quote, subject="Re: Bikes", **ELSEWHERE)
    office.on_file(office.omar)
    changes(office, Matter, settled_part="A marimba is fine.", draft="A tuba is not.")
    changes(office, Person, hold_matter_id=office.matter.id)
    with office.clara.db.read() as session:
        rows = [row for kind in ("messages", "matters", "people") for row in exporting.rows(session, kind)]
        assert session.scalar(sa.select(Message.reply_to)) == HOME
    assert all(
        word in str(rows) for word in ("xylophone", "marimba", "tuba", f"'reply_to': '{HOME}'", "'hold_matter': 1")
    )

    erasure.erase(office.clara, office.dana.address)
    assert not remains(office, "xylophone", "marimba", "a tuba", "dana")
    assert [person.on_hold for person in office.all(Person)] == [True]  # somebody else's hold is not hers to lift
