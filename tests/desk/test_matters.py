import json

import sqlalchemy as sa

from clara.desk.asking import PAGE_SIZE
from clara.desk.timeline import LINES
from clara.records import Channel, Contact, Message, Person, State, Urgency
from tests.office import SHARED

BIKES = "Is there bike storage?"


def test_what_most_needs_a_person_comes_first(office, desk):
    office.dana.emails(BIKES)
    office.maya.last_mail().reply("I'll take this one")
    office.waits(minutes=5)
    office.dana.emails("Is there a sauna?")
    office.omar.emails("I smell gas in the hallway")
    assert office.matters[-1].urgency is Urgency.EMERGENCY
    assert desk(office.maya).open("/").titles == ["I smell gas in the hallway", "Is there a sauna?", BIKES]


def test_matters_are_found_by_words_name_number_and_tab(office, desk):
    office.dana.emails(BIKES)
    office.omar.emails("Is there a sauna?")
    office.at_the_desk(office.maya, "answer", office.matters[-1], text="No, there is no sauna.")
    maya = desk(office.maya)
    assert maya.open("/").titles == maya.open("/?q=ortiz").titles == maya.open("/?q=%231").titles == [BIKES]
    assert maya.open("/?q=SAUNA").titles == maya.open("/?show=done").titles == ["Is there a sauna?"]
    assert maya.open("/?q=%25").titles == desk(office.sam).open("/?show=mine").titles == []


def test_a_long_list_is_paged_without_more_queries(office, desk):
    maya, queries = desk(office.maya), []
    sa.event.listen(office.clara.db.engine, "before_cursor_execute", lambda *_: queries.append(1))

    def cost(path):
        queries.clear()
        maya.open(path)
        return len(queries)

    office.dana.emails("I want to speak to a person")
    with_one = cost("/"), cost("/people")
    for number in range(PAGE_SIZE):
        words = f"I want to speak to a person about {'Z' * (number + 1)}"
        office.renter(f"Renter{number} Lee").emails(words, tick=False)
    office.tick()
    assert (cost("/"), cost("/people")) == with_one
    assert len(maya.open("/").titles) == PAGE_SIZE
    assert len(maya.open("/").follow("Next").titles) == 1


def test_an_answer_reads_as_sent_only_once_it_is_accepted_and_is_remembered(office, desk):
    office.dana.emails(BIKES)
    maya = desk(office.maya)
    answered = maya.open("/").follow(BIKES).press("Send answer", text="Yes, in the garage, $10 a month.")
    tags = "//article[contains(., '$10')]/header/span"
    assert answered.texts(tags) == ["Not sent yet"]
    office.tick()
    assert maya.open("/matters/1").texts(tags) == ["Sent"]
    assert "$10 a month" in office.dana.last_mail().text
    assert [(policy.question, policy.taught_by.name) for policy in office.policies] == [(BIKES, "Maya Chen")]


def test_an_exception_is_not_remembered(office, desk):
    office.dana.emails(BIKES)
    desk(office.maya).open("/matters/1").press("Send answer", text="Use my office this week.", remember=None)
    office.tick()
    assert office.matter.state is State.RESOLVED and not office.policies


def test_a_stale_form_never_answers_twice_and_keeps_what_was_typed(office, desk):
    office.dana.emails(BIKES)
    form = desk(office.priya).open("/matters/1")
    office.maya.last_mail().reply("Yes, in the garage, $10 a month.")
    refused = form.press("Send answer", text="No, sorry.")
    office.tick()
    assert refused.status == 409 and refused.texts("//textarea") == ["No, sorry."]
    assert "$10 a month" in refused.text
    assert not any("No, sorry" in mail.text for mail in office.dana.mails)


def test_an_unlawful_answer_is_refused_with_its_rule(office, desk):
    office.dana.emails("Do you rent to families with kids?")
    refused = (
        desk(office.maya).open("/matters/1").press("Send answer", text="We do not rent to families with children.")
    )
    assert refused.status == 409 and "3604" in refused.texts("//p[@role='alert']")[0]
    assert office.matter.state is State.WAITING_ON_STAFF


def test_a_matter_is_taken_over_written_on_handed_back_reassigned_and_closed(office, desk):
    office.dana.emails(BIKES)
    screen = desk(office.priya).open("/matters/1").press("Take over")
    assert (office.matter.state, office.matter.owner.name) == (State.HUMAN_OWNED, "Priya Nair")
    screen = screen.press("Send and keep open", text="How many bikes do you have?")
    office.tick()
    assert "How many bikes" in office.dana.last_mail().text
    screen = screen.press("Hand back to Clara")
    assert office.matter.state is State.WAITING_ON_STAFF
    screen = screen.press("Reassign", owner_id=screen.tree.xpath("//option[. = 'Sam Reyes']/@value")[0])
    office.tick()
    assert BIKES in office.sam.last_mail().text
    screen.press("Close this matter")
    assert office.matter.state is State.CLOSED


def test_an_admin_places_a_matter_that_has_no_property(office, desk):
    office.dana.emails(BIKES, to=SHARED)
    assert desk(office.maya).open("/matters/1").status == 404
    desk(office.ada).open("/matters/1").press("Set", property_id="1")
    office.tick()
    assert BIKES in office.maya.last_mail().text


def test_why_she_said_that_names_the_policy_its_teacher_and_each_gate(office, desk):
    office.dana.emails(BIKES)
    office.maya.last_mail().reply("Yes, in the garage, $10 a month.")
    office.omar.emails(BIKES)
    (why,) = desk(office.sam).open("/people").follow("Omar Haddad").texts("//details[@class='why']")
    assert "Taught by Maya Chen, Mar 1, 10:00 AM MST" in why
    assert "Fair housing Passed" in why and "Grounding Passed" in why


def test_a_wrong_answer_is_retired_asked_afresh_and_kept_as_a_case(office, desk):
    office.knows(BIKES, "Yes, $10 a month.")
    office.dana.emails(BIKES)
    marked = desk(office.maya).open("/people/1").follow("This answer is wrong").press("Mark as wrong")
    assert not office.policies and office.matter.state is State.WAITING_ON_STAFF
    case = json.loads(marked.follow("Download the case").source)
    assert case == {
        "id": "sent-1",
        "stage": "inquiry",
        "lang": "en",
        "text": BIKES,
        "expect": "ask",
        "facts": [],
        "contains": [],
    }


def test_a_wrong_answer_is_corrected_for_the_person_the_policy_and_the_case(office, desk):
    office.knows(BIKES, "Yes, $10 a month.")
    office.dana.emails(BIKES)
    marked = desk(office.maya).open("/sent/1/wrong").press("Mark as wrong", text="Yes, $15 a month.")
    office.tick()
    assert "$15" in office.dana.last_mail().text
    case = json.loads(marked.follow("Download the case").source)
    assert (case["expect"], case["facts"], case["contains"]) == ("answer", ["1"], ["Yes, $15 a month."])


def test_a_colleagues_wrong_answer_makes_a_case_too(office, desk):
    office.dana.emails(BIKES)
    office.maya.last_mail().reply("Yes, in the garage, $10 a month.")
    wrong = desk(office.maya).open("/matters/1").follow("This answer is wrong")
    marked = wrong.press("Mark as wrong", text="Yes, $15 a month.")
    case = json.loads(marked.follow("Download the case").source)
    assert (case["text"], case["contains"]) == (BIKES, ["Yes, $15 a month."])


def test_what_people_write_stays_text(office, desk):
    words = "Is there a <script>alert(1)</script> {{ 7 * 7 }} sauna?"
    office.renter('Eve <b>"Bold"</b>').emails(words, subject="<i>Hi</i>")
    for path in ("/", "/matters/1", "/people", "/people/1", "/messages/1"):
        screen = desk(office.maya).open(path)
        assert "<script>alert(1)</script> {{ 7 * 7 }}" in screen.text
        assert not screen.tree.xpath("//main//script | //main//i | //b[. = '\"Bold\"']")


def test_a_mails_html_is_cleaned_and_sandboxed_and_its_files_are_downloads(office, desk):
    office.dana.emails(BIKES, files=["plan.html"])
    dirty = """<?xml version="1.0" encoding="utf-8"?><style>p {}</style><p onclick="x()">Two <b>bicis</b>, ¿sí?</p>
        <script>x()</script><img src="pixel.gif"><a href="javascript:x()">here</a><form><input></form>"""
    with office.clara.db.write() as session:
        session.get_one(Message, 1).html = dirty
    message = desk(office.maya).open("/matters/1").follow("Show as written")
    (frame,) = message.tree.xpath("//iframe[@sandbox='']/@src")
    inside = message.visitor.open(frame)
    assert inside.texts("//body") == ["Two bicis, ¿sí? here"]
    assert {element.tag for element in inside.tree.body.iter()} == {"body", "p", "b", "a"}
    assert "x()" not in inside.source and "sandbox" in inside.response.headers["Content-Security-Policy"]

    headers = message.follow("plan.html").response.headers
    assert headers["Content-Type"] == "application/octet-stream"
    assert headers["Content-Disposition"].startswith("attachment")


def test_a_merge_is_undone(office, desk):
    office.dana.emails(BIKES)
    office.omar.emails("Is there a sauna?")
    with office.clara.db.write() as session:
        dana, visitor = session.get_one(Person, 1), session.get_one(Person, 2)
        visitor.contacts.append(Contact(address="a-chat"))
        visitor.merged_into, dana.chat_id, dana.channel = dana, "a-chat", Channel.CHAT
    assert desk(office.maya).post("/people/2/separate").status_code == 403
    merged = desk(office.priya).open("/people/1")
    assert "sauna" in merged.text
    assert "sauna" not in merged.press("Undo merge").text
    dana, visitor = office.all(Person)
    assert (visitor.merged_into_id, dana.chat_id, dana.channel) == (None, "", Channel.EMAIL)


def test_a_long_thread_goes_back_page_by_page(office, desk):
    office.dana.emails(BIKES)
    office.waits(minutes=1)
    for _ in range(LINES):
        office.dana.emails("Thanks!", tick=False)
    office.tick()
    latest = desk(office.maya).open("/people/1")
    assert BIKES not in latest.texts("//article/p") and BIKES in latest.follow("Earlier").texts("//article/p")
