"""With a key, what Claude rightly decides stands, and a second call checks each wording."""

import pytest

from clara.records.usage import Usage
from tests.doubles.anthropic import ask, lesson, reversed_answer, says, vouches
from tests.office import BIKES, IN_THE_GARAGE, PARKING

SMOKING, NO_SMOKING = "Is smoking allowed?", "No smoking anywhere."
FAILURES = [529, "refusal", "malformed"]


def heard_by(person):
    return "\n".join(mail.text for mail in person.mails)


def test_shorthand_that_claude_writes_out_goes_and_is_kept(api, office):
    question, tidy = "How do I reserve the clubhouse?", "Through the portal. The $200 deposit is refundable."
    office.dana.emails(question)
    api.script("read_reply", {"relay": tidy, "lesson": lesson(question, tidy)})
    office.maya.last_mail().reply("thru the portal, 200 dep refundable")
    assert tidy in office.dana.last_mail().text
    assert [policy.answer for policy in office.policies] == [tidy]


def test_a_rule_in_spanish_goes_and_is_kept_in_english(api, office):
    asked, general = "¿Puedo tener un perico?", "Are birds allowed?"
    api.script("read_message", {"language": "es", "asks": [ask(asked, general=general)]})
    office.dana.emails(asked)
    api.script("read_reply", {"lesson": lesson(general, "Caged birds are allowed.")})
    api.script("check_relay", vouches)
    office.maya.last_mail().reply("Sí, se permiten aves en jaula.")
    assert "Sí, se permiten aves en jaula." in office.dana.last_mail().text
    assert [policy.answer for policy in office.policies] == ["Caged birds are allowed."]


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("thanks", "All sorted, the dishwasher has stopped leaking. Who knew it was the hose?"),
        ("solicitation", "Is your roof leaking? Can we stop by on Tuesday with a free quote?"),
    ],
)
def test_what_claude_finds_to_need_nobody_troubles_nobody(api, office, kind, text):
    api.script("read_message", {"asks": [ask(text, kind)]})
    office.dana.emails(text)
    assert api.asked("read_message") and not office.matters
    assert not office.maya.mails and not office.sam.mails


@pytest.mark.parametrize(
    ("question", "policy", "worded"),
    [
        (
            "When is the deposit refunded?",
            "Deposits are refunded within 30 days.",
            "Your deposit will be refunded within 30 days.",
        ),
        ("Do you accept vouchers?", "We accept Section 8 vouchers.", "Yes, Section 8 vouchers are accepted."),
        ("Do you accept Section 8?", "Yes, all vouchers are welcome.", "Yes, Section 8 vouchers are welcome."),
        ("Where do vendors check in?", "Check in with Orrin.", "Vendors check in with Orrin."),
        ("Where do vendors check in?", "Check in with Sam Reyes.", "Vendors check in with Sam Reyes."),
    ],
)
def test_a_promise_a_figure_or_a_name_that_the_policy_gives_may_be_told(api, office, question, policy, worded):
    office.knows(question, policy)
    api.script("compose", says(worded))
    api.script("check_answers", vouches)
    office.dana.emails(question)
    assert worded in office.dana.last_mail().text
    assert policy in api.asked("compose")[0].text and not office.matters


@pytest.mark.parametrize(
    "play", [says("Yes, smoking is allowed anywhere."), says("No smoking, but vaping cannabis is fine.")]
)
def test_a_reversed_or_embroidered_answer_gives_way_to_the_policy(api, office, play):
    office.knows(SMOKING, NO_SMOKING)
    api.script("compose", play)
    office.dana.emails(SMOKING)
    assert NO_SMOKING in office.dana.last_mail().text
    assert play["answers"][0]["text"] not in heard_by(office.dana) and not office.matters


def test_a_reversed_reply_is_read_back_in_the_colleagues_words_and_teaches_nothing(api, office):
    office.dana.emails(SMOKING)
    api.script("read_reply", reversed_answer)
    office.maya.last_mail().reply(NO_SMOKING)
    assert NO_SMOKING in office.maya.last_mail().text and "anywhere" not in heard_by(office.dana)

    office.maya.last_mail().reply("SEND")
    assert NO_SMOKING in office.dana.last_mail().text
    assert not any("Yes, smoking" in mail.text for mail in office.outbox) and not office.policies


@pytest.mark.parametrize("failure", FAILURES)
def test_an_answer_that_could_not_be_checked_is_quoted(api, office, failure):
    office.knows(BIKES, IN_THE_GARAGE)
    api.script("compose", says("Bikes go in the garage for $10 a month."))
    api.script("check_answers", failure)
    office.dana.emails(BIKES)
    assert IN_THE_GARAGE in office.dana.last_mail().text and "Bikes go" not in heard_by(office.dana)


@pytest.mark.parametrize("failure", FAILURES)
def test_a_reply_that_could_not_be_checked_is_read_back(api, office, failure):
    office.dana.emails(BIKES)
    api.script("read_reply", {"relay": "Bikes go in the garage for $10 a month."})
    api.script("check_relay", failure)
    office.maya.last_mail().reply(f"{IN_THE_GARAGE} Between us, she is a nightmare.")
    assert "$10" not in heard_by(office.dana) and "I left out" in office.maya.last_mail().text

    office.maya.last_mail().reply("SEND")
    assert IN_THE_GARAGE in office.dana.last_mail().text
    assert "nightmare" not in heard_by(office.dana) and not office.policies


@pytest.mark.parametrize("scope", ["personal", "general"])
def test_an_exception_in_spanish_until_a_date_is_not_stored_if_either_reader_sees_it(api, office, scope):
    asked, general = "¿Puedo estacionar en visitas?", "May residents use visitor parking?"
    api.script("read_message", {"language": "es", "asks": [ask(asked, general=general)]})
    office.dana.emails(asked)
    relay, last_day = "Sí, puede hasta el 15 de marzo.", {"words": "15 de marzo", "on": "2027-03-15"}
    taught = lesson(general, "Yes, until March 15.", last_day=last_day)
    api.script("read_reply", {"relay": relay, "scope": scope, "lesson": taught})
    api.script("check_relay", {"relay_is_faithful": True, "lesson_is_faithful": True})
    office.maya.last_mail().reply("Sí, solo para ella, puede hasta el 15 de marzo.")
    assert relay in office.dana.last_mail().text and not office.policies


def teach_about_parking(api, office, comparison):
    office.knows("What does a space cost?", "$40 a month.")
    office.dana.emails(PARKING)
    api.script("compare", comparison)
    office.maya.last_mail().reply("Parking is $55 a month.")
    return sorted(policy.answer for policy in office.policies)


def names_it_under(field):
    return lambda request: {field: [request.data["policies"][0]["id"]]}


def test_a_lesson_replaces_the_policy_that_claude_names_and_the_colleague_is_told(api, office):
    assert teach_about_parking(api, office, names_it_under("replaces")) == ["Parking is $55 a month."]
    assert "$40 a month." in office.maya.last_mail().text


def test_a_policy_that_claude_finds_contradicted_stands_until_the_colleague_says(api, office):
    assert teach_about_parking(api, office, names_it_under("contradicts")) == [
        "$40 a month.",
        "Parking is $55 a month.",
    ]
    assert "$40 a month." in office.maya.last_mail().text
    office.maya.last_mail().reply("REPLACE")
    assert [policy.answer for policy in office.policies] == ["Parking is $55 a month."]


@pytest.mark.parametrize("comparison", [{}, {"replaces": [999], "contradicts": [998]}])
def test_a_policy_that_claude_does_not_name_is_left_alone(api, office, comparison):
    assert len(teach_about_parking(api, office, comparison)) == 2
    assert api.asked("compare") and "$40" not in office.maya.last_mail().text


def ask_for_a_tour(api, office, draft):
    text = "Could I see a one bedroom on Wednesday at 4?"
    api.script("read_message", {"asks": [ask(text, "request")], "draft": draft})
    office.dana.emails(text)
    return office.maya.last_mail()


def test_a_request_carries_a_draft_which_only_send_sends(api, office):
    request = ask_for_a_tour(api, office, draft := "Wednesday at 4 works for us.")
    assert draft in request.text and draft not in heard_by(office.dana)
    request.reply("SEND")
    answer, invitation = office.dana.mails[1:]
    assert draft in answer.text and "calendar invitation" in invitation.text
    assert not office.matter.unanswered and not office.policies


def test_a_colleagues_own_words_go_in_place_of_the_draft(api, office):
    ask_for_a_tour(api, office, "Wednesday at 4 works for us.").reply("Thursday at 10 is the first opening.")
    assert "Thursday at 10" in office.dana.last_mail().text and "works for us" not in heard_by(office.dana)


@pytest.mark.parametrize(
    "draft", ["Come by, and bring the $975 fee.", "Come by. No children allowed.", "Come by, the gate code is maple."]
)
def test_a_draft_with_an_invented_figure_an_unlawful_word_or_a_secret_is_not_offered(api, office, draft):
    ask_for_a_tour(api, office, draft).reply("SEND")
    assert not any("Come by" in mail.text for mail in office.outbox)


def test_a_draft_takes_no_figure_from_an_expired_policy(api, office):
    office.knows("Is there a special?", "$500 off.", expires="2027-03-02")
    office.until(4)
    assert "Come by" not in ask_for_a_tour(api, office, "Come by, and get $500 off.").text


def test_the_tokens_of_every_call_are_recorded(api, office):
    teach_about_parking(api, office, {})
    office.omar.emails(PARKING)
    office.maya.tells("anything piling up over there?")
    office.maya.tells("Remember: the pool closes at 9")
    used = office.all(Usage)
    assert [row.job for row in used] == [request.job for request in api.requests]
    assert len({row.job for row in used}) == 8  # all but the second look at an alarm
    assert all(row.input_tokens > 0 < row.output_tokens for row in used)
