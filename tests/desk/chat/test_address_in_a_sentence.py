"""A visitor gives their address in their own words."""

import pytest

from clara.records import Person, State
from clara.text import own_address
from tests.office import BIKES, IN_THE_GARAGE, PARKING

JO = "jo@example.org"


@pytest.mark.parametrize("words", [f"Sure, my email is {JO}", f"Claro, mi correo es {JO}. Gracias"])
def test_it_is_saved_and_confirmed_and_opens_nothing(office, chatter, words):
    visitor = chatter().says(BIKES).says(words)
    assert office.all(Person)[0].stated_email == JO and JO in visitor.lines[-1] and "Clara:" in visitor.lines[-1]
    assert office.matter.askers[0].added == ""
    office.tick()
    office.maya.last_mail().reply(IN_THE_GARAGE)
    assert any(mail.to == [JO] and IN_THE_GARAGE in mail.text for mail in office.outbox)


def test_a_question_beside_it_is_still_answered(office, chatter):
    office.knows(PARKING, "It is $50 a month.")
    reply = chatter().says(f"You can reach me at {JO}. {PARKING}").lines[-1]
    assert "$50" in reply and JO in reply and not office.matters


def test_an_emergency_beside_it_is_still_heard(office, chatter):
    assert "911" in " ".join(chatter().says(f"I smell gas in my kitchen, my email is {JO}").lines)
    assert office.matter.hazard


def test_somebody_elses_is_not_taken(office, chatter):
    chatter().says(f"Do you need a reference? My landlord's is {JO}")
    assert office.all(Person)[0].stated_email == "" and JO in office.matter.askers[0].words


def test_a_colleague_who_asked_for_it_gets_it(office, chatter):
    visitor = chatter().says(BIKES)
    office.tick()
    office.maya.last_mail().reply("What is your email address?")
    visitor.reload().says(f"It's {JO}")
    assert office.matter.state is State.WAITING_ON_STAFF and JO in office.matter.askers[0].added


@pytest.mark.parametrize(
    ("words", "rest"),
    [
        (f"ok it's {JO} thanks!", ""),
        (f"Email:{JO.upper()}", ""),
        (f"please send the answer to <{JO}>", ""),
        (f"My name is Jo Bell and my e-mail address is {JO}.", ""),
        (f"Can you email me at {JO}?", ""),
        (f"Sí, escríbame a {JO} por favor", ""),
        (f"my email is {JO} and my sink is leaking", "my sink is leaking"),
        (f"I'm locked out, my email is {JO}", "I'm locked out"),
        (f"Mi correo es {JO}, ¿aceptan gatos?", "¿aceptan gatos?"),
        (f"Please email me the application at {JO}", f"Please email me the application at {JO}"),
        (f"Mine is {JO}. My landlord's is bo@example.org", "My landlord's is bo@example.org"),
    ],
)
def test_wordings_of_ones_own(words, rest):
    assert own_address.given_in(words, prompted=False) == (JO, rest)


@pytest.mark.parametrize("prompted", [False, True])
@pytest.mark.parametrize(
    "words",
    [
        f"my landlord's is {JO}",
        f"My landlord's email is {JO}",
        f"Please ask my employer, the email is {JO}",
        f"El correo de mi casero es {JO}",
        f"Is {JO} the address?",
        f"I got a strange mail from {JO}",
        f"Don't email me at {JO}",
        f"My old email was {JO}",
        f"my email is {JO} or bo@example.org",
    ],
)
def test_wordings_of_any_other(words, prompted):
    assert own_address.given_in(words, prompted=prompted) is None


def test_a_bare_address_beside_a_question_is_theirs_only_if_clara_asked():
    assert own_address.given_in(f"{JO}. {PARKING}", prompted=True) == (JO, PARKING)
    assert own_address.given_in(f"{JO}. {PARKING}", prompted=False) is None
