"""A tour that a colleague settles in their own mail to the prospect, which Clara sees by Cc or in the Sent folder."""

import pytest

from tests.office import JUNIPER
from tests.tours.diary import THURSDAY, booked, invitation, tours


def writes(colleague, person, text, **more):
    return colleague.emails(text, **{"to": person.address, "cc": [JUNIPER], "proof": "pass"} | more)


@pytest.mark.parametrize("judge", ["built-in", "claude"])
def test_it_is_recorded_moved_and_cancelled(office, request, judge):
    if judge == "claude":
        request.getfixturevalue("claude")
    office.sets(tour_hours="")
    dana, maya = office.dana, office.maya
    hers = dana.emails(THURSDAY)
    writes(maya, dana, "Hi Dana,\n\nYes, see you Thursday at 3!\n\nMaya", answering=hers)
    assert booked(office) == ["4 15:00 Maya"] and invitation(dana.last_mail())[::2] == ("REQUEST", 0)
    assert not office.matter.unanswered

    writes(maya, dana, "Your tour is confirmed for Friday at 2.", answering=hers)
    assert booked(office) == ["5 14:00 Maya"] and invitation(dana.last_mail())[::2] == ("REQUEST", 1)
    writes(maya, dana, "I'm sorry, we have to cancel your tour.", answering=hers)
    assert not booked(office) and invitation(dana.last_mail())[::2] == ("CANCEL", 2)


def test_from_the_sent_folder_or_in_reply_to_claras_request(office):
    office.sets(tour_hours="")
    hers = office.dana.emails(THURSDAY)
    office.shared_mailbox.emails("That works, see you then.", to=office.dana.address, answering=hers, folder="sent")
    office.omar.emails("Can I tour Friday at 11?")
    office.maya.last_mail().reply("Yes, see you Friday at 11.", cc=[office.omar.address], proof="pass")
    assert booked(office) == ["4 15:00 Maya", "5 11:00 Maya"]


def test_a_suggestion_another_visit_and_a_forgery_record_nothing(office):
    office.sets(tour_hours="")
    dana, maya = office.dana, office.maya
    hers = dana.emails(THURSDAY)
    writes(maya, dana, "Yes, see you Thursday at 3", answering=hers, proof="fail")
    writes(maya, dana, "Thursday is full. How about Friday at 2?", answering=hers)
    writes(maya, office.renter("Pete Plumber"), "Your visit is confirmed for Thursday at 3. See you then.")
    office.on_file(office.omar)
    writes(maya, office.omar, "The showing of your apartment is confirmed for Thursday at 3.")
    writes(office.leo, dana, "Your tour is confirmed for Thursday at 3.")  # he works at another property
    assert not tours(office)


def test_one_that_was_arranged_by_phone_is_not_stranded_in_silence(office):
    writes(office.maya, office.dana, "Good to talk to you. Your tour is confirmed for Thursday at 3.")
    assert booked(office) == ["4 15:00 Maya"]
    office.priya.tells("I'm away until Friday")
    office.maya.tells("I'm away until Friday")
    assert "nobody else who is free" in office.ada.last_mail().text and "in Cc" in office.ada.last_mail().text
