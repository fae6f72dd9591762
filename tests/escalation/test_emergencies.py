import pytest

from clara.records import Mode, State, Urgency
from tests.office import BIKES, SHARED

GAS = "I smell gas in my kitchen."


def pages(who):
    return [mail for mail in who.mails if "EMERGENCY" in mail.subject]


@pytest.mark.parametrize("mode", list(Mode))
def test_an_emergency_gets_instructions_and_pages_in_every_mode(office, mode):
    office.sets(mode=mode)
    office.dana.emails(GAS)
    (instructions,) = office.dana.mails
    assert instructions.text.index("911") < instructions.text.index("AI assistant")
    assert len(pages(office.sam)) == len(pages(office.priya)) == 1 and not office.maya.mails
    assert office.matter.urgency is Urgency.EMERGENCY


def test_instructions_are_in_the_persons_language(office):
    office.dana.emails("Huele a gas en mi cocina, ¿qué hago?")
    assert "llame al 911" in office.dana.mails[0].text


def test_paging_goes_on_day_and_night_until_a_colleague_writes(office):
    office.until(6, 2)
    office.dana.emails(GAS)
    office.waits(minutes=15)
    assert len(pages(office.sam)) == 2 and not office.ada.mails
    office.sam.last_mail().reply("I am out of the office.", headers={"Auto-Submitted": "auto-replied"})
    office.waits(minutes=15)
    assert pages(office.ada)

    office.sam.last_mail().reply("On my way")
    sent = len(office.outbox)
    office.waits(hours=3)
    assert len(office.outbox) == sent and len(office.dana.mails) == 1
    assert (office.matter.state, office.matter.owner.name) == (State.HUMAN_OWNED, "Sam Reyes")


def test_eighty_reports_of_no_heat_are_one_matter_and_one_page(office):
    renters = [office.renter(f"Renter{number} Cold") for number in range(80)]
    for renter in renters:
        renter.emails("We have no heat and it is freezing in here.", tick=False)
    office.tick()
    assert len(office.matter.askers) == 80 and len(office.sam.mails) == 1
    assert sum("211" in mail.text for mail in office.outbox) == 80

    office.sam.last_mail().reply("The boiler will be running again by 3 pm.")
    assert "all 80 people" in office.sam.last_mail().text
    office.sam.last_mail().reply("SEND")
    assert "3 pm" in renters[79].last_mail().text


def test_a_new_report_after_a_colleague_took_it_pages_again(office):
    office.dana.emails(GAS)
    office.sam.last_mail().reply("On it")
    office.omar.emails("There is a strong smell of gas on the third floor.")
    assert "third floor" in office.priya.last_mail().text and office.matter.state is State.WAITING_ON_STAFF


def test_with_no_known_property_the_admins_are_paged_and_then_the_right_staff(office):
    office.dana.emails(GAS, to=SHARED)
    assert "911" in office.dana.last_mail().text and pages(office.ada) and not office.sam.mails
    office.dana.last_mail().reply("I'm at Juniper Court")
    assert pages(office.sam) and office.matter.place.name == "Juniper Court"


def test_an_emergency_in_the_subject_or_on_a_held_thread_is_heard(office):
    office.dana.emails(BIKES)
    office.maya.emails("Hi Dana, calling you shortly.", to=office.dana.address, cc=[SHARED], proof="pass")
    office.dana.emails("Please hurry", subject="Fire in my kitchen")
    assert any("911" in mail.text for mail in office.dana.mails) and pages(office.sam)


def test_a_hit_in_automatic_mail_alerts_staff_only(office):
    panel = office.renter("Panel Monitor")
    panel.emails("Carbon monoxide alarm is going off in the garage.", headers={"Auto-Submitted": "auto-generated"})
    assert pages(office.sam) and not panel.mails


def test_a_colleague_who_reports_a_hazard_is_heard(office):
    office.maya.emails("There is smoke pouring out of unit 310!")
    assert "unit 310" in pages(office.sam)[0].text


def test_another_question_in_the_same_message_is_not_lost(office):
    office.dana.emails(f"{GAS}\n\nAlso, is there bike storage?")
    assert pages(office.sam) and "bike storage" in office.maya.last_mail().subject


def test_a_colleagues_reply_pages_only_on_a_plain_report(office):
    office.dana.emails(BIKES)
    office.maya.last_mail().reply("Off the top of my head no clue")
    assert not pages(office.sam)
    office.maya.mails[0].reply("I smell gas in the bike room!")
    assert pages(office.sam)
