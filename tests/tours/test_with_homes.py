"""Homes, leads and tours in one conversation."""

import pytest

from clara.records import Lead, LeadEnd
from tests.leasing.shopping import has_homes, homes_in
from tests.tours.diary import booked, offered


@pytest.mark.parametrize(
    ("text", "homes", "tour"),
    [
        ("Hi,\n\nAny studios available? If so I'd love to tour Friday at 1pm.\n\nThanks!", ["101"], "5 13:00"),
        ("Necesito un departamento de una recámara. ¿Hay alguno? ¿Puedo verlo el jueves a las 11?", ["112"], "4 11:00"),
        ("Do you have any 2 bedrooms? Could I see a 2 bedroom on March 9 at 3pm?", ["210", "204", "208"], "9 15:00"),
    ],
)
def test_one_reply_tells_of_the_homes_and_books_the_tour(office, text, homes, tour):
    has_homes(office)
    office.dana.emails(text)
    (reply,) = office.dana.mails
    assert [name for name, _ in homes_in(reply.text)] == homes and "March 9, 2027" not in reply.text
    assert booked(office) == [f"{tour} Maya"] and not office.matters


def test_whoever_is_offered_times_is_a_lead_and_may_opt_out(office):
    for person in (office.dana, office.omar):
        person.emails("Can I schedule a tour?")
        assert len(offered(person.last_mail())) == 3
    office.omar.last_mail().reply("Please stop emailing me.")
    office.until(3, 12)
    assert [lead.ended for lead in office.all(Lead)] == [LeadEnd.FOLLOWED_UP, LeadEnd.OPTED_OUT]


def test_a_formal_inquiry_is_not_dropped_as_a_sales_pitch(office):
    has_homes(office)
    asks = "I saw your sign on Juniper St. What do you have open right now? My budget tops out at $1,500."
    office.dana.emails(f"Good morning,\n\n{asks}\n\nRegards,\nMartin Oyelaran\n(720) 555-0142", subject="Inquiry")
    assert homes_in(office.dana.last_mail().text) == [("101", "$1,250")]
