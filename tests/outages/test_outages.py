"""Many reports of one outage are one matter, and what is one home's own is never lost in it."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from clara.admin.erasing import erase
from clara.loop import turn
from clara.mailbox import connect
from clara.records import State, Urgency, Wake, WakeState
from tests.desk.chat.chatter import Chatter

NO_WATER = [
    "We have no water.",
    "Hi,\n\nOur water has been turned off. Was that planned?\n\nThanks,\nPat",
    "no water since 9",
    "I opened the tap and got nothing. Bathroom too.",
    "Is the water shut off today?",
    "Good morning. There's no running water here and I need to shower before work.",
    "No hay agua en mi departamento.",
    "WATER IS OUT",
    "Our water just stopped. The people across the hall have none either.",
    "When is the water back?",
]
MAIN = "A water main broke on the street. The water should be back by 2."


def report(people, wordings=NO_WATER):
    for number, person in enumerate(people):
        person.emails(wordings[number % len(wordings)], subject="Water", tick=False)
    people[0].office.tick()


def mails_with(words, people):
    return [sum(words in mail.text for mail in person.mails) for person in people]


@pytest.mark.parametrize("judge", ["built-in", "claude"])
def test_an_outage_from_its_first_report_to_its_end(office, residents, request, judge):
    if judge == "claude":
        request.getfixturevalue("claude")
    *crowd, late, later, last = residents(23)
    office.on_file(office.dana)
    office.dana.emails("We have no water at all in the apartment.")
    assert (office.matter.urgency, office.matter.habitability) == (Urgency.URGENT, "health")
    report(crowd)
    assert len(office.matter.askers) == 21 and len(office.sam.mails) == 4
    assert "20 homes" in office.sam.last_mail().text and "204, 301, 302" in office.sam.last_mail().text

    office.sam.mails[0].reply(MAIN)
    assert set(mails_with(MAIN, [office.dana, *crowd])) == {1} and "Sent to 21 people" in office.sam.last_mail().text
    office.sam.last_mail().reply("Dana, I'll bring a case of bottled water to your door.")
    assert mails_with("bottled", [office.dana, *crowd]) == [1] + [0] * 20

    told = len(office.sam.mails)
    late.emails("when is the water coming back?")
    assert MAIN in late.last_mail().text and len(office.sam.mails) == told
    office.until(1, 14, 10)
    later.emails("When is the water back?")
    assert "by 2" not in later.last_mail().text and "out of date" in office.sam.last_mail().text

    office.sam.last_mail().reply("The water is back on.")
    assert set(mails_with("is back on", [office.dana, *crowd, late, later])) == {1}
    assert office.matter.state is State.RESOLVED
    for person in (*crowd, late, later):
        assert not any(word in mail.text for mail in person.mails for word in ("Dana", "204", "at all in the"))

    crowd[3].last_mail().reply("Still no water here.")
    assert "marked as over" in office.sam.last_mail().text and "unit 304" in office.sam.last_mail().text
    last.emails("We still have no water")
    assert "unit 323" in office.sam.last_mail().text and len(office.matters) == 2


def test_what_is_one_homes_own_reaches_staff_as_such(office, residents):
    people = residents(12)
    report(people[:3])
    own = {
        "My kitchen tap gives no water but the bathroom is fine.": False,
        "Toilet isn't refilling with water after I flush.": False,
        "Our ice maker isn't getting water anymore.": False,
        "La llave de la cocina casi no echa agua desde hace un mes.": False,
        "Water is leaking from under the bathroom sink.": False,
        "We have no water. Also the bedroom window is cracked.": True,
        "No water since this morning. My mother is 91 and lives with me, and she can't get to the store.": True,
        "We have no water. I have MS and can't walk far.": True,
        "The water is out and my oven door fell off": True,
    }
    for person, (words, joins) in zip(people[3:], own.items(), strict=True):
        before = len(office.matters), len(office.matters[0].askers)
        person.emails(words)
        assert (len(office.matters), len(office.matters[0].askers)) == (before[0] + 1, before[1] + joins), words
        assert any(words in mail.text for mail in office.outbox if "frontrange" in mail.to[0])

    people[1].last_mail().reply("I forgot to say that I use a wheelchair and can't fetch any.")
    assert any("wheelchair" in mail.text for mail in office.outbox if "frontrange" in mail.to[0])


def test_the_story_around_a_report_is_no_second_matter(office, residents):
    stories = [
        "Hi there,\n\nThere's no water in my apartment. Tried the kitchen and both bathrooms.\n\nThanks,\nAna",
        "I went to fill the kettle and the faucet just sputtered. My neighbor across the hall says hers is the same.",
        "Sorry to bother you! Our water doesn't seem to be working. Is that a building thing?",
        "There's a city truck digging out on Juniper Street and our water is out. Do you know for how long?",
        "Looks like we've lost water. Checked the valves under the sink and they're open.",
        "We seem to be without water this morning. No rush, I have some jugs, I only wondered whether you knew.",
        "Hola, no sale agua de ninguna llave. Mi vecina tampoco tiene. ¿Cuándo regresa?",
        "None of my faucets work.",
        "Hi,\nWater's out at my place. Thanks for whatever you're doing to get it back.",
        "The laundry room has no water and neither does my apartment.",
    ]
    *people, dripping = residents(len(stories) + 1)
    report(people, stories)
    assert len(office.matter.askers) == len(stories)
    dripping.emails("The water in the bathtub won't shut off all the way, it drips all night.")
    assert [len(matter.askers) for matter in office.matters] == [len(stories), 1]


def test_what_may_be_a_story_or_a_need_comes_in_one_list(office, residents):
    remarks = [
        "I have lived here eleven years and have always received notice beforehand.",
        "I expect a credit for this.",
    ]
    report(residents(4), [*NO_WATER[:2], *(f"We have no water. {each}" for each in remarks)])
    office.waits(minutes=15)
    assert len(office.matter.askers) == 4 and all(each in office.sam.last_mail().text for each in remarks)


def test_a_question_about_a_service_starts_no_outage(office, residents):
    report(residents(3), ["Is there guest wifi?", "Is hot water included?", "When is the laundry room open?"])
    assert not office.sam.mails and len(office.maya.mails) == 3


def test_two_homes_are_never_given_each_others_visit(office, residents):
    one, other, third, fourth, fifth = residents(5)
    one.emails("We have no hot water.")
    other.emails("No hot water in my apartment")
    office.sam.mails[0].reply("I'll come up Thursday at 9 and look at your water heater.")
    assert mails_with("Thursday", [one, other]) == [1, 0] and "unit 302" in office.sam.last_mail().text

    third.emails("My AC isn't working.")
    fourth.emails("The air conditioning is out.")
    assert [len(matter.askers) for matter in office.matters] == [1, 1, 1, 1]
    fifth.emails("No AC here")
    assert [len(matter.askers) for matter in office.matters if matter.unanswered][-1] == 3


def test_mail_chat_and_text_share_the_matter_and_its_answer(office, residents, app, phone):
    report(residents(3))
    visitor, texter = Chatter(app), phone("+13035550177")
    visitor.says("there's no water in my apartment")
    texter.texts("water is out in 512")
    assert len(office.matter.askers) == 5 and "512" in office.sam.last_mail().text
    office.sam.last_mail().reply(MAIN)
    visitor.reload()
    assert MAIN in texter.last and MAIN in str(visitor.lines)


def test_strangers_who_pass_one_wording_round_are_not_spam(office):
    words = (
        "To the management: our apartment has had no running water since early this morning. We were given no notice"
        " of any shutoff. Please let us know when the water will be back on."
    )
    for name in ("Ann A", "Bo B", "Cy C"):
        office.renter(name).emails(words)
    assert len(office.matter.askers) == 3


def test_reports_that_are_read_at_the_same_instant_make_one_matter(office, residents):
    for person in residents(8):
        person.emails(f"No water in {person.name}'s apartment", tick=False)
    connect.inbox(office.clara).fetch()
    wakes = [wake.id for wake in office.all(Wake, Wake.state == WakeState.PENDING)]
    with ThreadPoolExecutor(len(wakes)) as pool:
        list(pool.map(lambda id_: turn.run(office.clara, id_), wakes))
    office.tick()
    assert len(office.matter.askers) == 8 and len(office.sam.mails) == 3


def test_claude_is_asked_only_when_it_can_matter_and_a_misquoted_need_is_kept(office, residents, claude):
    people = residents(4)
    people[3].emails("Is there bike storage?")
    assert not claude.asked("read_outage_report")
    report(people[:2])
    claude.script("read_outage_report", {"service": "water", "says": "out", "besides": ["words that nobody wrote"]})
    people[2].emails("No water, and my son is on a feeding tube.")
    assert any("feeding tube" in mail.text for mail in office.outbox if "frontrange" in mail.to[0])


def test_a_report_that_raises_an_alarm_is_paged_and_counted_too(office, residents):
    *people, alarmed = residents(4)
    report(people)
    alarmed.emails("We have no water. I smell gas.")
    assert "EMERGENCY" in office.sam.last_mail().subject and "911" in alarmed.last_mail().text
    office.sam.mails[0].reply(MAIN)
    assert MAIN in alarmed.last_mail().text and office.matters[1].paging


def test_done_tells_everyone_and_the_desk_answers_later_reporters(office, residents):
    *people, late = residents(4)
    report(people)
    office.at_the_desk(office.sam, "answer", office.matter, text=MAIN)
    late.emails("No water here")
    assert MAIN in late.last_mail().text
    office.sam.last_mail().reply("DONE")
    assert mails_with("as done", [*people, late]) == [1] * 4 and office.matter.state is State.RESOLVED


def test_erasing_the_first_reporter_leaves_the_outage_to_the_others(office, residents):
    first, *others, late = residents(5)
    report([first, *others])
    office.sam.last_mail().reply(MAIN)
    erase(office.clara, first.address)
    late.emails("No water here")
    assert MAIN in late.last_mail().text and len(office.matter.askers) == 4
