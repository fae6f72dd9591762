"""What calendar programs send when a button on the invitation is pressed."""

from email.message import EmailMessage

from tests.office import OUR_SERVER, SHARED
from tests.tours.diary import booked, invitation, offered


def presses(who, uid, status, *lines):
    mail = EmailMessage()
    mail["From"], mail["To"], mail["Subject"] = who.address, SHARED, f"{status.title()}: Tour"
    mail["Message-ID"] = f"<{status}{len(lines)}.{who.address}>"
    mail["Authentication-Results"] = f"{OUR_SERVER}; dmarc=pass header.from={who.address.partition('@')[2]}"
    mail.set_content(f"{who.name} has {status.lower()} this invitation.\n\nTour\nWhen: Thursday Mar 4, 3pm")
    event = ["BEGIN:VEVENT", f"UID:{uid}", f"ATTENDEE;PARTSTAT={status}:mailto:{who.address}", *lines, "END:VEVENT"]
    calendar = "\r\n".join(["BEGIN:VCALENDAR", "METHOD:REPLY", *event, "END:VCALENDAR"])
    mail.add_alternative(calendar, "calendar", params={"method": "REPLY"})
    who.office.arrives(mail.as_bytes())


def test_accepting_troubles_nobody_and_declining_or_a_note_is_heard(office):
    dana, maya = office.dana, office.maya
    dana.emails("Can I tour Thursday at 3pm?")
    _, uid, _, _ = invitation(dana.last_mail())
    presses(dana, uid, "ACCEPTED")
    presses(maya, uid, "ACCEPTED")
    assert (len(dana.mails), len(maya.mails), office.matters) == (1, 1, [])

    presses(maya, uid, "DECLINED")
    assert "is still on Thursday" in maya.last_mail().text and len(dana.mails) == 1

    presses(dana, uid, "DECLINED")
    assert len(offered(dana.last_mail())) == 3 and "can't make it" in maya.last_mail().text
    assert booked(office) == ["4 15:00 Maya"]

    presses(dana, uid, "ACCEPTED", "COMMENT:Where do I park?")
    assert "Where do I park?" in maya.last_mail().text
