"""What colleagues do about tours: confirm, move, cancel, list them, go away, and use the desk."""

import pytest

from clara.records import Mode, TourState
from tests.desk.visitor import Visitor
from tests.tours.diary import THURSDAY, booked, invitation, tours


@pytest.mark.parametrize("judge", ["built-in", "claude"])
def test_a_time_that_a_colleague_confirms_is_recorded_once_the_words_have_gone(office, request, judge):
    if judge == "claude":
        request.getfixturevalue("claude")
    office.sets(tour_hours="")
    dana, maya = office.dana, office.maya
    dana.emails(THURSDAY)
    maya.last_mail().reply("Yes, see you Thursday at 3", cc=["someone@else.example"], proof="pass")
    assert "SEND" in maya.last_mail().text and not tours(office)
    maya.last_mail().reply("SEND")
    assert booked(office) == ["4 15:00 Maya"] and "see you Thursday at 3" in dana.mails[-2].text
    assert invitation(dana.last_mail()) in [invitation(mail) for mail in maya.mails if mail.subject.startswith("Tour,")]


def test_only_a_time_that_both_have_agreed_to_is_recorded(office):
    office.sets(mode=Mode.SUPERVISED)

    def asks(name, words, answer):
        office.renter(name).emails(words)
        office.maya.last_mail().reply(answer)
        if "SEND" in office.maya.last_mail().text and office.maya.last_mail().subject.startswith("Re:"):
            office.maya.last_mail().reply("SEND")

    asks("Ann Lee", THURSDAY, "Thursday is full. How about Friday at 2?")
    asks("Bo Diaz", "I toured last week. Can I pick up the keys Thursday at 3?", "Yes, see you Thursday at 3")
    assert not tours(office)
    asks("Cy Park", "Could I tour tomorrow at 11?", "That works")
    assert booked(office) == ["2 11:00 Maya"]
    asks("Di Moss", "Is a showing possible Tuesday at 11:15?", "Yes, see you Tuesday at 11:15")
    assert len(tours(office)) == 1 and any("haven't recorded" in mail.text for mail in office.maya.mails)


def test_a_host_moves_lists_and_cancels_by_reply(office):
    dana, maya = office.dana, office.maya
    dana.emails(THURSDAY)
    office.omar.emails("Can I tour Friday at 11?")
    hers = maya.mails[0]
    hers.reply("Cancel the tour", by=office.renter("Maya Chen"))  # from an address that is not on the roster
    for words, answer in [("Move it to Friday at 11", "is another tour"), ("Can Leo take it?", "changed nothing")]:
        hers.reply(words)
        assert answer in maya.last_mail().text
    hers.reply("I have the dentist, ugh. Move it to Friday at 6pm.")
    assert booked(office) == ["5 18:00 Maya", "5 11:00 Maya"] and invitation(dana.last_mail())[2] == 1
    assert "has had to move your tour" in dana.last_mail().text and "dentist" not in dana.last_mail().text

    listed = maya.tells("What tours do I have this week?").text
    assert listed.index("11:00 AM, Juniper Court: Omar Haddad") < listed.index("6:00 PM, Juniper Court: Dana Ortiz")
    assert "no tours on Tuesday, March 2" in maya.tells("Any tours tomorrow?").text
    assert "Your colleagues have 2 tours" in office.priya.tells("What tours do I have this week?").text
    assert "Dana" not in office.leo.tells("What tours do we have this week?").text
    maya.emails("What tours do I have next week?")
    assert "Was this you?" in maya.last_mail().subject

    hers.reply("Cancel the tour")
    assert invitation(dana.last_mail())[::2] == invitation(maya.last_mail())[::2] == ("CANCEL", 2)
    assert booked(office) == ["5 11:00 Maya"]


def test_a_host_who_goes_away_or_leaves_strands_no_tour(office):
    dana, maya, priya = office.dana, office.maya, office.priya
    dana.emails(THURSDAY)
    maya.tells("I'm away until Friday")
    assert booked(office) == ["4 15:00 Priya"] and len(dana.mails) == 1
    assert (invitation(maya.last_mail())[::2], invitation(priya.last_mail())[::2]) == (("CANCEL", 1), ("REQUEST", 1))
    office.omar.emails("Can I tour Friday at 11?")
    assert booked(office)[1] == "5 11:00 Maya"

    office.hires("Priya Nair", "manager", "Juniper Court", active="no")
    office.tick()
    assert "nobody else who is free" in office.ada.last_mail().text
    office.ada.last_mail().reply("See you Thursday at 3")
    assert booked(office)[0] == "4 15:00 Ada"


def test_the_desk_shows_the_weeks_tours_at_their_own_properties(office, app):
    office.dana.emails(THURSDAY)
    office.omar.emails("Can I tour tomorrow at 11?")
    office.tess.emails("Can I tour Friday at 11?")
    maya = Visitor(app).signed_in(office.maya.address)
    page = maya.open("/").follow("Tours")
    assert page.texts("//main//h2") == ["Tuesday, March 2", "Thursday, March 4"] and "Tess" not in page.text
    assert maya.post(f"/tours/{tours(office)[2].id}", state="cancelled", version=0).status_code == 404

    office.omar.last_mail().reply("Can I move it to 12?")
    assert "has changed" in page.press("Cancel tour").text
    office.until(2, 13)
    maya.open("/tours").press("No-show").press("Cancel tour")
    office.tick()
    assert [tour.state for tour in tours(office)] == [TourState.CANCELLED, TourState.NO_SHOW, TourState.BOOKED]
    assert "has had to cancel" in office.dana.last_mail().text
