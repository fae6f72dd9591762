import re
from datetime import timedelta
from urllib.parse import urlsplit

import pytest

from clara.records import Contact, Message, Person
from tests.office import BIKES, IN_THE_GARAGE, SHARED

LEASE = "When does my lease end?"


def link_for(office, who, visitor):
    visitor.press("Email me a link", email=who.address)
    office.tick()
    return urlsplit(re.search(r"http\S+/prove/\S+", who.last_mail().text)[0]).path


@pytest.mark.parametrize(
    "gives",
    [lambda visitor: visitor.press("Save", email=" Dana@Example.net"), lambda v: v.says("Dana@example.net.")],
    ids=["in the form", "as a message"],
)
def test_a_typed_address_gets_the_answer_and_proves_nothing(office, chatter, gives):
    office.on_file(office.dana, lease_end="2027-08-31")
    visitor = gives(chatter().says(BIKES))
    assert "Answers will also go to dana@example.net" in visitor.screen.text
    assert len(office.all(Message)) == 1
    office.tick()
    office.maya.last_mail().reply(IN_THE_GARAGE)
    assert IN_THE_GARAGE in office.dana.last_mail().text
    assert "August" not in visitor.says(LEASE).screen.text


def test_an_address_that_staff_asked_for_also_reaches_them(office, chatter):
    visitor = chatter().says(BIKES)
    assert office.at_the_desk(office.maya, "write", office.matter, text="What is your email address?") == ""
    visitor.reload().says("dana@example.net")
    assert office.all(Message)[-1].text == "dana@example.net"


def test_what_is_not_an_address_is_refused(office, chatter):
    assert "not an email address" in chatter().press("Save", email="dana@example.net\nBcc: x@example.net").notice
    assert office.all(Person) == []


def test_the_link_survives_a_scanner_and_then_opens_their_record_once(office, chatter, stranger):
    office.on_file(office.dana, lease_end="2027-08-31")
    office.dana.emails("Is there a sauna?")
    visitor = chatter().says(BIKES)
    link = link_for(office, office.dana, visitor)
    assert stranger.open(link).status == 200

    assert "chatting as dana@example.net" in visitor.follows(link).screen.text
    assert "August 31, 2027" in visitor.says(LEASE).lines[-1]
    assert "sauna" not in visitor.screen.text
    assert stranger.open(link).status == 410


def test_an_answer_to_what_they_asked_before_proving_reaches_the_chat_and_the_address(office, chatter):
    office.on_file(office.dana)
    visitor = chatter().says(BIKES)
    visitor.follows(link_for(office, office.dana, visitor))
    office.maya.last_mail().reply(IN_THE_GARAGE)
    assert IN_THE_GARAGE in visitor.reload().lines[-1] and IN_THE_GARAGE in office.dana.last_mail().text


def test_the_link_proves_nothing_for_the_browser_that_only_asked_for_it(office, chatter):
    office.on_file(office.dana, lease_end="2027-08-31")
    asker, dana = chatter(), chatter()
    dana.follows(link_for(office, office.dana, asker))
    assert "August" in dana.says(LEASE).screen.text
    assert "August" not in asker.says(LEASE).screen.text


def test_an_address_that_is_not_on_file_becomes_the_visitors_own(office, chatter):
    visitor = chatter()
    visitor.follows(link_for(office, office.omar, visitor))
    (person,) = office.all(Person)
    assert person.email == office.omar.address
    assert office.all(Contact, Contact.address == office.omar.address)[0].person_id == person.id


def test_two_people_who_share_a_browser_stay_two(office, chatter):
    office.on_file(office.dana, lease_end="2027-08-31")
    office.on_file(office.omar, unit="112", lease_end="2027-05-31")
    shared = chatter()
    for_dana, for_omar = (link_for(office, who, shared) for who in (office.dana, office.omar))
    shared.follows(for_dana).says(LEASE).follows(for_omar).says(LEASE)
    assert "May 31" in shared.screen.text and "August" not in shared.screen.text
    assert not any(person.merged_into_id for person in office.all(Person, Person.name != ""))


def test_every_address_gets_the_same_page_and_the_offices_own_get_no_link(office, chatter):
    office.on_file(office.dana)
    addresses = (office.dana.address, office.omar.address, office.maya.address, SHARED)
    pages = {chatter().press("Email me a link", email=a).screen.text.replace(a, "") for a in addresses}
    office.tick()
    assert len(pages) == 1
    assert [mail.to for mail in office.outbox] == [[office.dana.address], [office.omar.address]]


def test_a_link_is_dead_after_an_hour_or_once_its_address_is_a_colleagues(office, chatter):
    visitor = chatter()
    for_dana, for_omar = (link_for(office, who, visitor) for who in (office.dana, office.omar))
    office.imports("staff", {"name": "Omar Haddad", "email": office.omar.address, "role": "leasing"})
    assert visitor.follows(for_omar).screen.status == 410
    office.traveller.shift(timedelta(minutes=61))
    assert visitor.open(for_dana).status == 410


def test_one_address_cannot_be_flooded_with_links(office, chatter):
    for _ in range(5):
        chatter().press("Email me a link", email=office.dana.address)
    office.tick()
    assert len(office.dana.mails) == 3
