import pytest

from clara.records import Outgoing, Purpose

WIFI, JOIN = "Is there guest wifi?", "Join SaddleGuest and type mesa2027"


def imported(office):
    office.knows(WIFI, JOIN)


def imported_as_public(office):
    office.knows(WIFI, JOIN, audience="public")


def told_to_remember(office):
    office.maya.tells(f"Remember: {WIFI} {JOIN}")


def taught_at_the_desk(office):
    office.at_the_desk(office.priya, "teach", property_id=1, question=WIFI, text=JOIN)


def taught_by_a_reply(office):
    office.dana.emails(WIFI)
    office.maya.last_mail().reply(JOIN)
    for word in ("SEND", "REMEMBER"):
        if not office.policies:
            office.maya.last_mail().reply(word)


def written_over_a_wrong_answer(office):
    office.knows(WIFI, "No, sorry.")
    office.dana.emails(WIFI)
    (answer,) = office.all(Outgoing, Outgoing.purpose == Purpose.ANSWER)
    office.at_the_desk(office.priya, "mark_wrong", outgoing_id=answer.id, text=JOIN)


@pytest.mark.parametrize(
    "learn",
    [
        imported,
        imported_as_public,
        told_to_remember,
        taught_at_the_desk,
        taught_by_a_reply,
        written_over_a_wrong_answer,
    ],
)
def test_a_password_is_told_to_residents_and_to_nobody_else(office, learn):
    office.on_file(office.dana)
    learn(office)

    office.omar.emails(WIFI)
    assert "mesa2027" not in "".join(mail.text for mail in office.omar.mails)

    lena = office.renter("Lena Voss")
    office.on_file(lena, unit="310")
    lena.emails(WIFI)
    assert "mesa2027" in lena.last_mail().text


@pytest.mark.parametrize(
    "teach", [lambda o, text: o.knows(WIFI, text), lambda o, text: o.maya.tells(f"Remember: {WIFI} {text}")]
)
def test_a_new_password_replaces_the_old_one(office, teach):
    office.knows(WIFI, JOIN)
    teach(office, "Join SaddleGuest and type butte2028")
    assert [(policy.answer[-9:], policy.audience) for policy in office.policies] == [("butte2028", "residents")]


@pytest.mark.parametrize("answer", ["The gate code is #7391.", "It's #7391."])
def test_a_code_with_a_pound_sign_is_kept_for_residents(office, answer):
    office.on_file(office.dana)
    office.dana.emails("What is the gate code?")
    office.maya.last_mail().reply(answer)
    office.maya.last_mail().reply("REMEMBER")
    assert [(policy.answer, policy.audience) for policy in office.policies] == [(answer, "residents")]


@pytest.mark.parametrize(
    ("question", "answer", "theirs"),
    [
        ("Is there bike storage like at bikes.example/deal?", "Yes, bike storage is in the garage.", "bikes.example"),
        ("Can rent be paid online at https://pay.example?", "Rent is paid online in the portal.", "pay.example"),
        ("Is the gate code still 7391?", "Yes, it has not changed.", "7391"),
    ],
)
def test_no_link_or_code_of_an_outsiders_becomes_a_policys_question(office, question, answer, theirs):
    office.omar.emails(question)
    office.maya.last_mail().reply(answer)
    office.maya.last_mail().reply("REMEMBER")
    assert answer in "".join(mail.text for mail in office.omar.mails)
    assert not [policy for policy in office.policies if theirs in policy.question]
