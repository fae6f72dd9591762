"""Answers from the property's record, forms on policies, sister properties, and the gaps that are left."""

from io import BytesIO

import pytest

from clara.admin import backup
from clara.app import wiring
from clara.app.web import create_app
from clara.records import Policy, PolicyForm
from clara.settings import Settings
from tests.desk.visitor import Visitor
from tests.office import BIKES, IN_THE_GARAGE, PARKING

HOURS = "What are your office hours?"
PETS, APPLY = "How do I register a pet?", "Fill in the pet form and bring it to the office."


@pytest.fixture
def desk(office):
    return lambda colleague: Visitor(create_app(office.clara)).signed_in(colleague.address)


def gives(office, **columns):
    office.imports("properties", {"name": "Juniper Court", "state": "CO", "timezone": "America/Denver", **columns})


def told(office, question, name="Omar Haddad"):
    renter = office.renter(name)
    renter.emails(question)
    return renter.last_mail()


def test_the_record_answers_in_both_languages_and_stays_current(office):
    gives(office, office_hours="Mon-Fri 9-18; Sat 10-14")
    assert "Monday to Friday from 9:00 am to 6:00 pm and Saturday from 10:00 am" in told(office, HOURS).text
    assert "(303) 555-0100" in told(office, "What's the phone number for the office?", "Ann Lee").text
    assert "1200 Juniper Street" in told(office, "What's your street address?", "Bo Kim").text
    assert "de lunes a viernes" in told(office, "Hola, ¿cuál es el horario de la oficina?", "Luz Mora").text
    assert not office.matters
    gives(office, office_hours="Tue 8-12", address="")
    assert "Tuesday from 8:00 am to 12:00 pm" in told(office, HOURS, "Cy Fox").text
    assert "1200" not in told(office, "What is your address?", "Di Orr").text


def test_hours_that_nobody_gave_are_not_told_even_after_a_save_on_the_desk(office, desk):
    desk(office.priya).open("/setup/properties/1").press("Save")
    assert len(office.policies) == 2
    assert "9:00" not in told(office, HOURS).text and office.matter.unanswered


@pytest.mark.parametrize("question", ["What are the office hours?", "What hours is the front office staffed?"])
def test_what_staff_taught_comes_before_the_record(office, question):
    gives(office, office_hours="Mon-Fri 9-18")
    receipt = office.maya.tells(f"Remember: {question} Weekdays from 11 to 3.")
    gives(office, office_hours="Mon-Fri 8-19")
    assert ":00 pm" not in told(office, "What are the office hours?").text
    receipt.reply("FORGET")
    assert "8:00 am to 7:00 pm" in told(office, HOURS, "Ann Lee").text


def offered_with(office, *files):
    office.dana.emails(PETS)
    office.maya.last_mail().reply(APPLY, files=files)
    return office.maya.last_mail()


def test_a_form_is_kept_on_remember_and_outlives_a_new_version_and_a_restore(office, tmp_path):
    offer = offered_with(office, "pet-form.pdf")
    assert 'REMEMBER also keeps the file "pet-form.pdf"' in offer.text and not office.all(PolicyForm)
    offer.reply("REMEMBER")
    assert "pet-form.pdf" in office.maya.last_mail().text and told(office, PETS).files == ["pet-form.pdf"]
    office.maya.tells(f"Remember: {PETS} Fill in the pet form and email it back.")
    backup.take(office.clara, tmp_path / "backup.zip")
    settings = Settings(home=tmp_path / "restored", database_url="")
    backup.restore(settings, tmp_path / "backup.zip")
    office.clara = wiring.start(settings)
    answer = told(office, PETS, "Ann Lee")
    office.clara.db.engine.dispose()
    assert "email it back" in answer.text and answer.files == ["pet-form.pdf"]


@pytest.mark.parametrize("files", [["Dana_Ortiz_pet.pdf"], ["one.pdf", "two.pdf"]])
def test_what_may_be_personal_is_never_a_form(office, files):
    offered_with(office, *files).reply("REMEMBER")
    assert office.policies and not office.all(PolicyForm)


def test_a_form_from_the_desk_goes_only_to_the_policys_audience_until_it_is_removed(office, desk):
    office.knows(PETS, APPLY, audience="residents")
    office.on_file(office.dana)
    maya, path = desk(office.maya), f"/policy/{office.all(Policy)[0].id}"
    assert "not empty" in maya.open(path).press("Attach the file", file=(BytesIO(), "pets.pdf")).text
    page = maya.open(path).press("Attach the file", file=(BytesIO(b"%PDF"), "pets.pdf"))
    assert page.follow("pets.pdf").source == "%PDF" and desk(office.leo).open(f"{path}/form").status == 404
    assert told(office, PETS, "Dana Ortiz").files == ["pets.pdf"] and not told(office, PETS).files
    assert maya.open("/sent/1").status != 500
    page.press("Remove the file")
    office.waits(hours=2)
    assert not told(office, PETS, "Dana Ortiz").files


@pytest.mark.parametrize("words", ["same as Aspen", "Same as Aspen Flats."])
def test_a_sisters_answer_is_suggested_read_back_and_copied(office, words):
    office.hires("Maya Chen", "leasing", "Juniper Court; Aspen Flats")
    office.knows(BIKES, IN_THE_GARAGE, property="Aspen Flats")
    office.dana.emails(BIKES)
    assert IN_THE_GARAGE in office.maya.last_mail().text
    office.maya.last_mail().reply(words)
    assert "Aspen Flats's answer" in office.maya.last_mail().text and len(office.policies) == 1
    assert IN_THE_GARAGE not in office.dana.last_mail().text
    office.maya.last_mail().reply("SEND")
    copy = office.policies[-1]
    assert IN_THE_GARAGE in office.dana.last_mail().text
    assert (copy.property_id, copy.source, copy.taught_by.name) == (1, "Copied from Aspen Flats", "Maya Chen")


@pytest.mark.parametrize(
    ("works_at", "question", "answer", "audience"),
    [
        ("Juniper Court", BIKES, IN_THE_GARAGE, "public"),
        ("Juniper Court; Aspen Flats", BIKES, IN_THE_GARAGE, "staff"),
        ("Juniper Court; Aspen Flats", "What is the gate code?", "The gate code is 4471.", "residents"),
    ],
)
def test_what_never_crosses(office, works_at, question, answer, audience):
    office.hires("Maya Chen", "leasing", works_at)
    office.on_file(office.dana)
    office.knows(question, answer, property="Aspen Flats", audience=audience)
    office.dana.emails(question)
    office.maya.last_mail().reply("same as Aspen")
    office.maya.last_mail().reply("SEND")
    assert not any(answer in mail.text for mail in office.outbox) and len(office.policies) == 1


def test_gaps_are_ranked_and_a_numbered_reply_to_the_weekly_note_fills_one(office, desk):
    told(office, BIKES)
    for name in ("Ann Lee", "Bo Kim"):
        told(office, PARKING, name)
    ranked = desk(office.maya).open("/policy/coverage").texts("//summary[small]")
    assert ranked == [f"{PARKING} Asked 2 times", f"{BIKES} Asked once"]
    office.until(8, 10)
    (note,) = (mail for mail in office.priya.mails if "here is the past week" in mail.text)
    assert f"1. {PARKING} (asked 2 times)" in note.text
    note.reply("1. Parking is $50 a month.\n2. I'll check with Maya")
    assert [policy.answer for policy in office.policies] == ["Parking is $50 a month."]
    assert "$50" in office.renter("Ann Lee").last_mail().text
    assert desk(office.maya).open("/policy/coverage").texts("//summary[small]") == [f"{BIKES} Asked once"]
