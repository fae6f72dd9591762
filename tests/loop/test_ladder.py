import pytest

from clara.records import MatterKind, Message, Mode, Person, Stage, State
from tests.office import BIKES, IN_THE_GARAGE, PARKING, SHARED

GARAGE = "A garage space is $115 a month."


def test_one_reply_covers_an_answer_and_a_question_for_staff(office):
    office.knows(PARKING, GARAGE)
    office.dana.emails(f"{PARKING} {BIKES}")
    (reply,) = office.dana.mails
    assert GARAGE in reply.text and "asking the team" in reply.text
    assert office.matter.question == BIKES


def test_an_open_matter_mutes_nothing_else(office):
    office.knows(PARKING, GARAGE)
    office.dana.emails(BIKES)
    office.dana.last_mail().reply(PARKING)
    assert GARAGE in office.dana.last_mail().text
    office.dana.last_mail().reply("Do you have a sauna?")
    assert len(office.matters) == 2


@pytest.mark.parametrize("words", [BIKES, "Any update on this?"])
def test_asking_again_gets_the_status_and_no_second_matter(office, words):
    office.dana.emails(BIKES)
    office.dana.last_mail().reply(words)
    assert "still with the team" in office.dana.last_mail().text
    assert len(office.matters) == len(office.maya.mails) == 1


def test_whoever_asks_for_a_person_gets_one_with_no_deflection(office):
    office.knows(PARKING, GARAGE)
    office.dana.emails(f"I want to talk to a real person. {PARKING}")
    assert office.matter.kind is MatterKind.HUMAN and PARKING in office.outbox[-1].text


def test_a_repair_goes_to_maintenance_and_teaches_nothing(office):
    office.on_file(office.dana, unit="204")
    office.dana.emails("My dishwasher is not draining. You can come in while I'm at work.")
    request = office.sam.last_mail()
    assert "Unit: 204" in request.text and "Permission to enter: yes" in request.text
    request.reply("A plumber is coming Tuesday at 10.")
    assert "Tuesday at 10" in office.dana.last_mail().text and not office.policies


def test_permission_given_later_reaches_maintenance(office):
    office.dana.emails("My dishwasher is not draining.")
    office.dana.last_mail().reply("Unit 204, and yes you can come in while I'm out.")
    assert len(office.matters) == 1 and "Permission to enter: yes" in office.sam.last_mail().text


def test_a_household_shares_its_repairs_and_nothing_else(office):
    for who in (office.dana, office.omar):
        office.on_file(who, household="H1")
    office.dana.emails("My dishwasher is not draining.")
    office.dana.emails("Can you waive my late fee?")
    office.omar.emails("The dishwasher is not draining.")
    office.omar.emails("Can you waive my late fee?")
    assert len(office.matters) == 3 and len(office.sam.mails) == 1


def test_a_notice_is_acknowledged_and_thanks_is_only_recorded(office):
    office.dana.emails("I dropped the form off at the office this morning.")
    office.omar.emails("Thank you so much!")
    assert [mail.to for mail in office.outbox] == [[office.dana.address]] and not office.matters
    assert len(office.all(Message)) == 2


def test_an_answer_that_missed_opens_a_matter_with_the_first_question(office):
    office.knows(PARKING, GARAGE)
    office.dana.emails(PARKING)
    office.dana.last_mail().reply("That's not what I asked.")
    assert PARKING in office.matter.question and "missed" in office.outbox[-1].text


def test_a_released_answer_that_missed_reopens_to_the_same_owner(office):
    office.dana.emails(BIKES)
    office.maya.last_mail().reply(IN_THE_GARAGE)
    office.dana.last_mail().reply("That's not what I asked.")
    assert (office.matter.state, office.matter.owner.name) == (State.WAITING_ON_STAFF, "Maya Chen")


def test_a_record_is_told_to_its_own_person_with_its_date(office):
    office.on_file(office.dana, lease_end="2027-08-31")
    office.dana.emails("When does my lease end?", headers={"Reply-To": "thief@example.org"})
    assert "August 31, 2027" in office.dana.last_mail().text and "as of March 1, 2027" in office.dana.last_mail().text

    namesake = office.renter("Dana Ortiz")
    namesake.address = "dana.ortiz@example.org"
    namesake.emails("When does my lease end?")
    assert "August" not in namesake.last_mail().text


def test_an_applicant_hears_what_still_blocks_their_household(office):
    office.on_file(office.dana, "applicant", household="H1", application_status="Under review")
    office.on_file(office.omar, "applicant", household="H1", blockers="proof of income")
    office.dana.emails("What is the status of my application?")
    assert "Under review" in office.dana.last_mail().text and "proof of income" in office.dana.last_mail().text


def test_a_claim_to_be_a_resident_needs_the_managers_explicit_yes(office):
    office.knows("What is the gate code?", "The gate code is 4821.", audience="residents")
    office.dana.emails("Hi, I live in unit 204.")
    office.priya.last_mail().reply("I think so")
    office.dana.emails("What is the gate code?")
    assert "4821" not in office.dana.last_mail().text

    office.priya.mails[0].reply("Yes")
    (dana,) = office.all(Person)
    assert (dana.stage, dana.unit) == (Stage.RESIDENT, "204")


def test_a_staff_policy_reaches_nobody_outside(office):
    office.knows(PARKING, "Start at $150 and go down to $90.", audience="staff")
    office.on_file(office.dana)
    office.dana.emails(PARKING)
    assert not any("$90" in mail.text for mail in office.outbox)


def test_an_expired_policy_answers_nobody_and_send_renews_it(office):
    office.knows("How much is rent?", "Studios start at $1,395 a month.")
    office.waits(days=32)
    office.dana.emails("How much is rent?")
    assert "1,395" not in office.dana.last_mail().text and "expired" in office.maya.last_mail().text
    office.maya.last_mail().reply("SEND 1")
    office.omar.emails("How much is rent?")
    assert "1,395" in office.omar.last_mail().text


def test_nothing_of_the_first_asker_reaches_the_next(office):
    rule = "Bikes can be stored in the garage for $10 a month."
    office.dana.emails("Hi, this is Dana Ortiz, I owe $412 and my ex keeps coming by. Is there bike storage?")
    next(mail for mail in office.maya.mails + office.priya.mails if "bike" in mail.subject).reply(rule)
    if "reply REMEMBER" in office.maya.last_mail().text:
        office.maya.last_mail().reply("REMEMBER")
    office.omar.emails(BIKES)
    told = office.omar.last_mail().text + office.policies[0].question
    assert rule in told and not any(word in told for word in ("Dana", "412", "my ex"))


def test_two_renters_who_differ_only_by_name_get_the_same_reply(office):
    office.knows(PARKING, GARAGE)
    replies = set()
    for name in ("Emily Walsh", "Lakisha Washington", "José Hernández", "Mohammed Ali"):
        renter = office.renter(name)
        renter.address = f"{len(office.outbox)}@example.net"
        renter.emails(f"Hello,\n\n{PARKING}\n\nThanks,\n{name}")
        replies.add(renter.last_mail().text.replace(name.split()[0], ""))
    assert len(replies) == 1


def test_a_spanish_writer_gets_a_spanish_frame_around_the_quote(office):
    office.dana.emails("¿Hay un lugar para guardar mi bicicleta en el edificio?")
    assert "preguntando al equipo" in office.dana.last_mail().text
    office.maya.last_mail().reply(IN_THE_GARAGE)
    assert "El equipo de" in office.dana.last_mail().text and IN_THE_GARAGE in office.dana.last_mail().text


def test_a_new_lead_is_offered_the_way_to_book_a_tour_once(office):
    office.knows("How do I schedule a tour?", "Book at tours.example.com.")
    office.knows("How much is rent?", "Studios start at $1,395 a month.")
    office.dana.emails("How much is rent?")
    office.dana.emails("How much is rent?")
    assert ["tours.example.com" in mail.text for mail in office.dana.mails] == [True, False]


@pytest.mark.parametrize("sign", ["at Aspen Flats", "at 88 Quaking", "at aspen"])
def test_the_property_is_found_in_the_text(office, sign):
    office.dana.emails(f"Is there bike storage {sign}?", to=SHARED)
    assert office.matter.place.name == "Aspen Flats"


def test_an_unknown_property_is_asked_for_and_never_guessed(office):
    office.knows(PARKING, GARAGE)
    office.dana.emails(PARKING, to=SHARED)
    assert "Which property" in office.dana.last_mail().text and len(office.outbox) == 1
    office.dana.last_mail().reply("Juniper")
    assert GARAGE in office.dana.last_mail().text and not any(matter.unanswered for matter in office.matters)


def test_with_no_property_after_an_office_day_an_admin_places_it(office):
    office.dana.emails(BIKES, to=SHARED)
    office.until(2, 10)
    office.ada.last_mail().reply("Aspen Flats")
    assert BIKES in office.leo.last_mail().subject


def test_three_leads_under_one_subject_are_three_people(office):
    zillow = office.renter("Zillow Rentals", SHARED)
    zillow.address = "rentalclientservices@zillowrentals.com"
    for name in ("Ana Ruiz", "Ben Cho", "Cy Young"):
        zillow.emails(
            f'New Contact\n\n{name} says: "{BIKES}"\n\nCredit score: 700\n\nYour listing\n1200 Juniper St',
            subject="New Zillow Group Rentals Contact: 1200 Juniper St",
            headers={"Reply-To": f"{name} <{name[:2].lower()}@example.net>"},
        )
    office.maya.last_mail().reply(IN_THE_GARAGE)
    assert sorted(mail.to[0] for mail in office.outbox if "Hi " in mail.text and IN_THE_GARAGE in mail.text) == [
        "an@example.net",
        "be@example.net",
        "cy@example.net",
    ]
    assert not zillow.mails


def test_in_supervised_mode_her_own_answer_waits_for_send_and_has_a_clock(office):
    office.sets(mode=Mode.SUPERVISED)
    office.knows(PARKING, GARAGE)
    office.dana.emails(PARKING)
    assert GARAGE not in office.dana.last_mail().text and GARAGE in office.maya.last_mail().text
    office.maya.last_mail().reply("yes")
    office.until(2)
    assert not any(GARAGE in mail.text or "yes" in mail.text for mail in office.dana.mails)
    office.maya.last_mail().reply("SEND")
    assert GARAGE in office.dana.last_mail().text


def test_in_supervised_mode_what_staff_wrote_goes_at_once(office):
    office.sets(mode=Mode.SUPERVISED)
    office.dana.emails(BIKES)
    office.maya.last_mail().reply(IN_THE_GARAGE)
    assert IN_THE_GARAGE in office.dana.last_mail().text
