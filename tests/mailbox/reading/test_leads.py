import pytest

from clara.mailbox.reading import read
from clara.records.arrival import Writer
from tests.mailbox.reading.mails import DANA, MAYA, OUTLOOK, REQUEST, arrival, mail, quoted

BULK = {"Precedence": "bulk", "List_Unsubscribe": "<https://site.example/u>", "Auto_Submitted": "auto-generated"}
QUESTION = "Is the two-bedroom still available?"


@pytest.mark.parametrize("gap", [": ", "\n", ":\n\n", " ", "\t"])
def test_a_zillow_relay_gives_the_question_without_the_screening(gap):
    screening = {
        "Move in": "Mar 1, 2026",
        "Credit score": "620 to 659",
        "Income": "$48,000",
        "Pets": "Dog",
        "Lease Length": "12 months",
    }
    fields = "\n".join(label + gap + value for label, value in screening.items())
    subject = "Dana Ortiz is requesting information about 12 Elm St #2, Denver, CO"
    read = arrival(
        f"New message\n\nDana Ortiz says:\n\n{QUESTION}\n\n{fields}",
        sender="3kq9@convo.zillow.com",
        subject=subject,
        **BULK,
    )
    assert (read.kind, read.sender, read.text) == ("message", "3kq9@convo.zillow.com", QUESTION)
    assert read.lead == Writer(
        "3kq9@convo.zillow.com", "Dana Ortiz", "", QUESTION, subject, "12 Elm St #2, Denver, CO", "Zillow"
    )


def test_a_later_mail_through_the_relay_is_the_persons_own():
    read = arrival(
        f"Tuesday at 3?\n{OUTLOOK}{REQUEST}",
        sender="Dana Ortiz <3kq9@convo.zillow.com>",
        subject="Re: Dana is requesting a tour",
    )
    assert (read.text, read.lead.address) == ("Tuesday at 3?", "3kq9@convo.zillow.com")


def test_a_zillow_contact_in_html_is_reached_by_reply_to():
    html = f"""<h1>New Contact</h1><p><b>Dana Ortiz</b> says: "{QUESTION}"</p>
    <table><tr><td>Credit score</td><td>620</td></tr><tr><td>Gross monthly income</td><td>$4,000</td></tr></table>
    <p>dana@example.net</p><p>303.555.0123</p><p>Your listing</p><p>12 Elm St, Denver, CO 80202</p>"""
    lead = arrival(
        html=html,
        sender="rentalclientservices@zillowrentals.com",
        subject="New Zillow Group Rentals Contact: 12 Elm St",
        Reply_To="dana@example.net",
    ).lead
    assert (lead.address, lead.name, lead.phone, lead.text) == (
        "dana@example.net",
        "Dana Ortiz",
        "303.555.0123",
        QUESTION,
    )
    assert lead.place.startswith("12 Elm St")


@pytest.mark.parametrize("sender", ["lead@apartments.com", "noreply@some-listings.example"])
def test_a_table_of_fields_gives_the_person(sender):
    rows = {
        "Name:": "Dana Ortiz",
        "Phone:": "(303) 555-0123",
        "Email:": "Dana@example.net",
        "Beds/Baths:": "2/1",
        "Move Date:": "3/1/2026",
        "Comments:": QUESTION,
    }
    html = (
        "<table>"
        + "".join(f"<tr><td>{label}</td><td>{value}</td></tr>" for label, value in rows.items())
        + "</table><p>© 2026 Listings</p>"
    )
    lead = arrival(html=html, sender=sender, subject="Juniper Court", **BULK).lead
    assert (lead.address, lead.name, lead.phone, lead.text) == (
        "dana@example.net",
        "Dana Ortiz",
        "(303) 555-0123",
        QUESTION,
    )


def test_three_leads_under_one_subject_are_three_people_with_no_question():
    body = "You have a new lead for\n12 Elm St, Denver, CO 80202\n\nSign in to view it."
    leads = [
        arrival(
            body, sender="lead@apartments.com", subject="You've received a new lead!", Reply_To=f"{name}@example.net"
        )
        for name in ("dana", "omar", "lee")
    ]
    assert len({each.key for each in leads}) == len({each.lead.address for each in leads}) == 3
    assert {(each.text, each.lead.place) for each in leads} == {("", "12 Elm St, Denver, CO 80202")}


def test_appfolio_may_name_the_building_only_in_the_subject():
    lead = arrival(
        f"A guest card was created.\n\nI saw your ad. {QUESTION}",
        sender="guestcards@appfolio.com",
        subject="New Lead: Dana Ortiz interested in Juniper Court",
        Reply_To="dana@example.net",
    ).lead
    assert (lead.name, lead.place, lead.source, lead.text) == (
        "Dana Ortiz",
        "Juniper Court",
        "AppFolio",
        f"I saw your ad. {QUESTION}",
    )


@pytest.mark.parametrize(
    ("sender", "body"),
    [
        (
            "wordpress@office.example",
            f"From: {DANA}\nSubject: Hello\n\nMessage Body:\n{QUESTION}\n\n-- \n"
            "This e-mail was sent from a contact form",
        ),
        ("leasing@office.example", f"Name: Dana Ortiz\nMessage: {QUESTION}\nTake-home income: $3,000"),
        ("no-reply@forms.example", QUESTION),
    ],
)
def test_a_web_forms_sender_is_reached_by_reply_to_but_gains_no_authority(sender, body):
    read = arrival(body, sender=sender, Reply_To=DANA)
    assert (read.kind, read.sender, read.text) == ("message", sender, QUESTION)
    assert (read.lead.address, read.lead.name, read.lead.source) == ("dana@example.net", "Dana Ortiz", "web form")


def test_a_line_of_the_question_that_starts_like_a_field_is_kept():
    question = "Two things.\n\nPets: may I bring two cats?\nParking: is it included?"
    assert arrival(f"Name: Dana\nMessage: {question}", sender="forms@office.example", Reply_To=DANA).text == question


def test_a_person_with_a_second_address_is_not_a_lead():
    assert (
        arrival("Name: Dana\nPets: one cat\nIs 2B free?", subject="Interested in 2B", Reply_To="dana@work.example").lead
        is None
    )


def test_the_writer_behind_a_groups_address_is_found():
    read = arrival(
        QUESTION,
        sender="'Dana Ortiz' via Leasing <leasing@office.example>",
        X_Original_From=DANA,
        Reply_To=DANA,
        X_Google_Group_Id="1",
        Precedence="list",
    )
    assert (read.kind, read.lead.address, read.text) == ("message", "dana@example.net", QUESTION)


HEADER = f"From: {DANA}\nDate: Mon, Jan 5, 2026 at 9:00 AM\nSubject: 2B\nTo: {MAYA}\n\n"


@pytest.mark.parametrize(
    "forward",
    [
        f"---------- Forwarded message ---------\n{HEADER}{QUESTION}\n\nThanks,\nDana",
        f"________________________________\n{HEADER}{QUESTION}",
        f"Begin forwarded message:\n\n{quoted(HEADER + QUESTION)}",
        f"-----Original Message-----\n{HEADER.replace(DANA, 'Dana Ortiz [mailto:dana@example.net]')}{QUESTION}",
    ],
)
def test_a_forward_keeps_the_two_writers_apart(forward):
    read = arrival(f"Please answer her.\n\n{forward}", sender=MAYA, subject="FW: 2B")
    assert read.text == "Please answer her."
    assert read.forwarded == Writer("dana@example.net", "Dana Ortiz", text=QUESTION, subject="2B")


def test_a_reply_to_a_forward_is_not_a_forward():
    assert arrival(f"Yes.\n{OUTLOOK}{REQUEST}", subject="RE: FW: 2B").forwarded is None


def test_content_only_in_an_attached_mail_is_read_with_its_files():
    inner = mail(QUESTION, subject="2B")
    inner.add_attachment(b"%PDF", maintype="application", subtype="pdf", filename="paystub.pdf")
    as_mail, as_file = mail(sender=MAYA), mail(sender=MAYA)
    as_mail.add_attachment(inner)
    as_file.add_attachment(bytes(inner), maintype="application", subtype="octet-stream", filename="2B.eml")
    for outer in (as_mail, as_file):
        forward = read(bytes(outer))
        assert (forward.text, forward.forwarded.address, forward.forwarded.text) == ("", "dana@example.net", QUESTION)
        assert [file.name for file in forward.files] == ["paystub.pdf"]


def test_a_forwarded_lead_is_the_person_and_not_the_site():
    lead = (
        HEADER.replace(DANA, "lead@apartments.com")
        + f"Name: Dana\nEmail: dana@example.net\nComments: {QUESTION}\nIncome: $1"
    )
    writer = arrival(lead, sender=MAYA, subject="Fwd: New lead").forwarded
    assert (writer.address, writer.text) == ("dana@example.net", QUESTION)


def test_fields_side_by_side_are_told_apart():
    body = f"Name: Dana Ortiz Email: dana@example.net Comments: {QUESTION} Credit Score: 700"
    lead = arrival(body, sender="lead@apartments.com").lead
    assert (lead.address, lead.name, lead.text) == ("dana@example.net", "Dana Ortiz", QUESTION)
