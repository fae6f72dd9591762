"""A repair, from its report until it is done. It is Monday, 1 March."""

from dataclasses import replace
from datetime import date

import pytest

from clara.judges.builtin import BuiltinJudge
from clara.judges.claude import ClaudeJudge
from clara.records import State
from tests.desk.chat.chatter import Chatter
from tests.doubles.anthropic import ask
from tests.phone.phones import DANA, SAM

SINK = "My kitchen sink is leaking."


def reported(office, who=None, words=SINK, unit="204", **more):
    who = who or office.dana
    office.on_file(who, unit=unit, **more)
    who.emails(words, subject="Repair")
    return office.sam.last_mail()


def as_claude_might(request):
    words = request.data["message"]
    return {"asks": [ask(words, {SINK: "repair", "Ok thanks!": "thanks"}.get(words, "request"))]}


def asked_of(colleague):
    return [mail for mail in colleague.mails if not mail.subject.startswith(("Nothing to do", "Clara's week"))]


@pytest.mark.parametrize("judge", ["built-in", "claude"])
def test_two_misses_and_then_done(office, api, judge):
    if judge == "claude":
        claude = ClaudeJudge(api.key, BuiltinJudge(), base_url=api.url)
        office.clara = replace(office.clara, judge=claude)
        api.script("read_message", as_claude_might)
    dana, sam, priya = office.dana, office.sam, office.priya
    request = reported(office)
    assert "Your reference is #1" in dana.last_mail().text and "come in while" in dana.last_mail().text

    request.reply("Thursday am")
    assert (office.matter.state, office.matter.visit_on) == (State.SCHEDULED, date(2027, 3, 4))
    assert "Thursday, March 4" in dana.last_mail().text
    dana.last_mail().reply("Ok thanks!")
    office.until(3, 12)
    dana.emails("Is the plumber still coming?")
    assert "Thursday, March 4 (am)" in dana.last_mail().text
    assert len(asked_of(sam)) == 1 and len(dana.mails) == 3

    office.until(4, 17)
    dana.emails("Hi,\n\nNobody came. I waited all day.\n\nThanks,\nDana")
    assert "nobody came on Thursday" in sam.last_mail().text and not sam.last_mail().cc
    assert "sorry that nobody came" in dana.last_mail().text and "come in while" not in dana.last_mail().text
    sam.last_mail().reply("I'll swing by tomorrow")

    for day in (8, 9):
        office.until(day)
        assert "is this repair done?" in sam.last_mail().text
    assert len(asked_of(sam)) == 4 and not asked_of(priya)
    sam.last_mail().reply("DONE")
    assert office.matter.state is State.RESOLVED and "as done" in dana.last_mail().text

    dana.last_mail().reply("It's still dripping")
    assert sam.last_mail().cc == [priya.address] and "2 times" in sam.last_mail().text
    sam.last_mail().reply("on my way")
    dana.emails("It's fixed, thanks")
    assert office.matter.state is State.RESOLVED and "nobody need go" in sam.last_mail().text
    assert not office.maya.mails
    assert bool(api.asked("read_progress") and api.asked("read_repair_news")) == (judge == "claude")


def test_only_words_that_end_it_end_it(office):
    dana, sam = office.dana, office.sam
    request = reported(office)
    request.reply("I'll be there 2/26")
    assert "Which day" in sam.last_mail().text and len(dana.mails) == 1

    request.reply("Part is on order")
    assert office.matter.state is State.WAITING_ON_STAFF and len(dana.mails) == 2
    dana.emails("Any update on #1?")
    assert "No visit is set yet" in dana.last_mail().text
    office.until(3, 12)
    assert len(asked_of(sam)) == 2 and len(dana.mails) == 3
    office.until(4)
    assert "is this repair done?" in sam.last_mail().text and not sam.last_mail().cc
    sam.last_mail().reply("no")
    assert len(dana.mails) == 3

    request.reply("Friday at 10")
    dana.last_mail().reply("Friday doesn't work for me")
    assert "needs another time" in sam.last_mail().text and office.matter.misses == 0
    sam.last_mail().reply("Tuesday at 10 then")
    dana.last_mail().reply("Great, thanks! You can come in if I'm out.")
    assert "Permission to enter: yes" in sam.last_mail().text
    request.reply("Make it 2pm")
    assert (office.matter.visit_on, office.matter.visit_hours) == (date(2027, 3, 9), "2pm")
    request.reply("Wednesday at 9. Between us, she complains about everything.")
    office.until(5)
    assert "has not gone yet" in sam.last_mail().text and office.matter.visit_on == date(2027, 3, 9)
    request.reply("Can't make it Tuesday")
    assert office.matter.state is State.WAITING_ON_STAFF

    request = reported(office, office.omar, "My garbage disposal won't turn on.", "112")
    request.reply("Hi Omar, press the red reset button underneath and it should run.")
    assert office.matters[1].state is State.RESOLVED
    office.omar.last_mail().reply("I tried that and it still doesn't work")
    assert "still isn't fixed" in sam.last_mail().text and len(office.matters) == 2


def test_a_days_repairs_share_one_mail_and_end_by_number_by_text_or_at_the_desk(office, phone, desk):
    faults = [SINK, "My bathroom fan is broken.", "My closet door is broken.", "My dishwasher won't drain."]
    people = [office.dana, office.omar, office.renter("Ivy Stone"), office.renter("Hal Moss")]
    for unit, (who, fault) in enumerate(zip(people, faults, strict=True), 101):
        reported(office, who, fault, str(unit)).reply("Tomorrow morning")
    assert "visit Tuesday, March 2" in office.sam.tells("What's open?").text
    before = len(asked_of(office.sam))
    office.until(3)
    assert len(asked_of(office.sam)) == before + 1
    digest = office.sam.last_mail()
    digest.reply("1: DONE\n2: Friday")
    assert "marked done" in phone(SAM).texts("#3 done")

    page = desk(office.sam).open("/repairs")
    assert page.titles == [faults[3], faults[1]] and "Overdue" in page.text
    assert page.press("Done").titles == [faults[1]]
    office.tick()
    assert ["as done" in who.last_mail().text for who in people] == [True, False, True, True]
    assert "time to done 47 h" in desk(office.priya).open("/scorecard").text
    assert not desk(office.leo).open("/repairs").titles

    office.until(8)
    assert "3 done this week, and 1 open" in office.priya.last_mail().text
    office.imports("staff", {"name": "Sam Reyes", "email": office.sam.address, "role": "maintenance", "active": "no"})
    office.tick()
    assert "The visit was set for Friday" in office.priya.last_mail().text
    digest = office.priya.last_mail()
    digest.reply("Fixed it this morning")
    assert not any(matter.unanswered for matter in office.matters)


def test_done_with_a_reference_needs_no_thread(office, phone, desk):
    things = ["bathroom fan", "closet door", "dishwasher", "microwave", "towel rack"]
    people = [office.renter(name) for name in ("Ivy Stone", "Hal Moss", "Bo Reed", "Cy Lund", "Di Fox")]
    for unit, (who, thing) in enumerate(zip(people, things, strict=True), 101):
        reported(office, who, f"My {thing} is broken.", str(unit))
    office.dana.emails("Is there bike storage?")

    def told():
        return [sum("as done" in mail.text for mail in who.mails) for who in people]

    for words in ("Is #1 done?", "#1 is not done", "#1 will be done Friday", "Apt #1 done", "DONE #1-#3"):
        office.sam.tells(words)
    office.sam.emails("DONE #1", proof="fail")
    assert "Was this you?" in office.sam.last_mail().subject
    assert "aren't on the roster" in office.leo.tells("DONE #1").text
    assert "no repair under #6 and #99" in office.sam.tells("DONE #6, #99").text
    assert told() == [0] * 5 and all(matter.unanswered for matter in office.matters)

    office.sam.tells("Hi Clara,\n\nDONE #1\n\nThanks,\nSam Reyes\nMaintenance | 303-555-0102")
    office.sam.emails("Fixed", subject="Repair #2", proof="pass")
    assert told() == [1, 1, 0, 0, 0]
    chat = desk(office.sam).open("/ask").press("Send", text="Tell Bo that the part has come")
    chat = chat.press("Send", text="#1 and #3 are done")
    assert "Bo Reed's repair is marked done" in chat.text
    chat.press("Send", text="DONE #4")
    assert "marked done" in phone(SAM).texts("DONE #5")
    assert told() == [1] * 5 and [matter.unanswered for matter in office.matters] == [False] * 5 + [True]


def test_the_household_may_follow_up_and_a_stranger_learns_nothing(office, phone, app):
    office.on_file(office.omar, phone=DANA)
    reported(office).reply("Tomorrow at 9")
    assert "Tuesday, March 2" in phone(DANA).texts("when is the plumber coming?")
    call = phone(DANA).calls()
    assert "Tuesday" not in call.says("When is the plumber coming?")

    visitor = Chatter(app)
    visitor.says("What's the status of repair #1?")
    office.tick()
    assert "Tuesday" not in " ".join(visitor.lines) and "I've heard of no change" in office.dana.last_mail().text

    office.until(2, 18)
    office.omar.emails("Nobody showed up today. Also, is there bike storage?")
    assert "Omar says that nobody came" in office.sam.last_mail().text
    assert "bike storage" in office.maya.last_mail().text
    office.sam.last_mail().reply("Thursday")
    assert all("Thursday, March 4" in who.last_mail().text for who in (office.dana, office.omar))


def test_a_visit_never_silences_the_laws_limit(office):
    request = reported(office, words="We have no hot water at all")
    request.reply("Friday")
    assert "after the law's limit" in office.sam.last_mail().text and office.sam.last_mail().cc == [
        office.priya.address
    ]
    office.until(1, 23)
    assert len(asked_of(office.sam)) == 2
    office.until(2, 10, 1)
    assert asked_of(office.sam)[-1].cc == [office.priya.address, office.ada.address]
    assert office.matter.breached_at and office.matter.state is State.SCHEDULED

    office.until(5, 16)
    office.dana.last_mail().reply("Nobody came. Now I smell gas.")
    assert [(matter.paging, matter.misses) for matter in office.matters] == [(False, 1), (True, 0)]


def test_a_repair_follows_its_own_work_order_and_no_other(office):
    def the_pms_says(*orders):
        names = ("number", "unit", "description", "status", "scheduled")
        office.imports(
            "work-orders", *({"property": "Juniper Court", **dict(zip(names, o, strict=True))} for o in orders)
        )
        office.tick()

    reported(office)
    reported(office, office.omar, "My bathroom fan is broken.", "112").reply("Tomorrow\nnote: WO 77")
    old = ("12", "204", "Sink leak", "Completed", "")
    the_pms_says(old, ("76", "204", "Kitchen faucet leak", "Open", "2027-03-04"), ("77", "112", "", "Open", ""))
    assert "Thursday, March 4" in office.dana.last_mail().text
    assert [matter.work_order for matter in office.matters] == ["76", "77"]

    office.until(2, 23)
    the_pms_says(("76", "204", "Kitchen faucet leak", "Cancelled", ""), ("77", "112", "", "Completed", ""))
    assert [matter.state for matter in office.matters] == [State.SCHEDULED, State.RESOLVED]
    assert "as done" not in office.omar.last_mail().text
    office.until(3)
    assert "as done" in office.omar.last_mail().text

    office.omar.emails("The fan is still broken")
    the_pms_says(("77", "112", "", "Closed", ""))
    assert office.matters[1].state is State.WAITING_ON_STAFF


def test_news_of_something_else_leaves_a_repair_alone(office):
    reported(office).reply("Thursday")
    office.dana.emails("Can I get a second parking spot?")
    office.maya.last_mail().reply("Hi Dana, yes, you can ask for one in the portal.")
    office.dana.last_mail().reply("All sorted, thanks")
    office.dana.emails("My fridge is still not cold")
    sink, _, fridge = office.matters
    assert (sink.state, sink.misses, fridge.owner.first_name) == (State.SCHEDULED, 0, "Sam")


def test_a_unit_that_the_records_lack_is_pointed_out(office):
    office.on_file(office.dana)
    office.omar.emails("The sink in unit 999 is leaking.")
    assert "no unit 999" in office.sam.last_mail().text and "Which apartment" not in office.omar.last_mail().text


def test_a_reply_to_the_daily_mail_that_listed_the_visit_is_about_that_repair(office):
    office.on_file(office.dana)
    office.dana.emails(SINK)
    office.sam.last_mail().reply("The plumber is coming Tuesday afternoon.")
    office.until(2, 15)
    assert office.sam.last_mail().subject.startswith("Nothing to do")
    office.sam.last_mail().reply("all fixed")
    assert office.matter.state is State.RESOLVED
