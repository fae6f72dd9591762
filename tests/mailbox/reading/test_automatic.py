import pytest

from clara.mailbox.reading import read
from tests.mailbox.reading.mails import GMAIL, OUTLOOK, REQUEST, TOKEN, arrival, mail, quoted, reply

GROUP = {
    "Precedence": "list",
    "List_Id": "<leasing.office.example>",
    "List_Unsubscribe": "<mailto:u@office.example>",
    "X_Google_Group_Id": "1",
}


def report(action):
    return f"""\
From: Mail Delivery System <MAILER-DAEMON@mx.example.net>
To: clara@office.example
Subject: Delivery Status Notification
Content-Type: multipart/report; report-type=delivery-status; boundary=b

--b

About your mail.
--b
Content-Type: message/delivery-status

Reporting-MTA: dns; mx.example.net

Final-Recipient: rfc822; sam@office.example
Action: delivered

Final-Recipient: rfc822; Maya@office.example
Action: {action}
Diagnostic-Code: smtp; 550 5.1.1 no such
 user
--b
Content-Type: text/rfc822-headers

Message-ID: <sent@office.example>
Reply-To: clara+{TOKEN}@office.example
--b--
""".encode()


@pytest.mark.parametrize(
    "details",
    [
        {"Auto_Submitted": "auto-replied"},
        {"X_Autoreply": "yes"},
        {"Precedence": "auto_reply"},
        {"subject": "Automatic reply: Decision needed"},
        {"subject": "Respuesta automática: Decision needed"},
        {"subject": "Out of Office Re: Decision needed", "In_Reply_To": "<1@office.example>"},
        {"Auto_Submitted": "auto-generated", "In_Reply_To": "<1@office.example>"},
    ],
)
def test_an_out_of_office_is_never_an_answer_and_keeps_its_text(details):
    read = arrival("I am away until Monday.", **details)
    assert (read.kind, read.text) == ("auto_reply", "I am away until Monday.")


@pytest.mark.parametrize(
    ("text", "details"),
    [
        ("I'm away until Monday.", {"subject": "Out of office"}),
        ("Are you back yet?", {"subject": "Re: Automatic reply: Keys"}),
        ("My parcel came back.", {"subject": "Undeliverable: my parcel"}),
        ("It said 550 5.1.1 user unknown.", {"subject": "Re: Delivery Status Notification (Failure)"}),
        (
            "The gate is stuck.",
            {"subject": "Read: important", "Auto_Submitted": "no", "X_Auto_Response_Suppress": "All"},
        ),
        ("She never reacted to your message", {}),
        ('Loved "the loft" and want to apply', {}),
        (
            "Is 2B free?\n\n-- \nYou received this message because you are subscribed to a group.\n"
            "To unsubscribe from this group, write to us.",
            GROUP,
        ),
        ("Is 2B free?", {"Precedence": "bulk", "List_Post": "<mailto:leasing@office.example>"}),
        ("Tuesday works.", {"List_Unsubscribe": "<https://crm.example/u>", "In_Reply_To": "<1@office.example>"}),
        (
            "Is 2B free?",
            {
                "Auto_Submitted": "auto-generated",
                "X_MS_Exchange_Inbox_Rules_Loop": "a@office.example",
                "Resent_From": "a@office.example",
            },
        ),
    ],
)
def test_a_person_is_never_mistaken_for_a_machine(text, details):
    read = arrival(text, **details)
    assert (read.kind, read.lead) == ("message", None)


@pytest.mark.parametrize(
    "text",
    [
        f"[like]\tMaya Chen reacted to your message:\n{OUTLOOK}{REQUEST}",
        f"👍\n\nMaya Chen reacted via Gmail\n<https://www.google.example/gmail>\n\n{GMAIL}{quoted(REQUEST)}",
        "Liked “What should I tell Dana?”",
        "Reacted 👍 to “What should I tell Dana?”",
        "Removed a like from “What should I tell Dana?”",
    ],
)
def test_a_reaction_is_not_a_message(text):
    assert reply(text).kind == "reaction"


def test_gmails_reaction_part_is_enough():
    message = mail("👍")
    message.add_alternative('{"version":1,"emoji":"👍"}', subtype="vnd.google.email-reaction+json")
    assert read(bytes(message)).kind == "reaction"


@pytest.mark.parametrize(
    "details",
    [
        {"List_Unsubscribe": "<https://news.example/u>"},
        {"Precedence": "bulk"},
        {"Auto_Submitted": "auto-generated"},
        {"sender": "no-reply@bank.example"},
        {"sender": "noreply@shop.example", "Reply_To": "support@help.example"},
        GROUP,
        {"sender": "news@zillow.com", "subject": "New lead tools", "List_Unsubscribe": "<https://news.example/u>"},
        {
            "sender": "noreply@mailer.example",
            "Reply_To": "jo@paint.example",
            "List_Unsubscribe": "<https://news.example/u>",
        },
    ],
)
def test_mass_mail_is_bulk_and_keeps_its_text(details):
    read = arrival("Ready for spring?\n\nUnsubscribe", **details)
    assert read.kind == "bulk"
    assert "spring" in read.text


def test_a_bounce_names_the_failed_address_and_our_mail():
    bounced = read(report("failed"))
    assert (bounced.kind, bounced.tokens, bounced.references) == ("bounce", (TOKEN,), ("<sent@office.example>",))
    assert bounced.bounce.addresses == ("maya@office.example",)
    assert (bounced.bounce.permanent, bounced.bounce.reason) == (True, "550 5.1.1 no such user")


def test_a_warning_of_delay_is_not_permanent():
    assert not read(report("delayed")).bounce.permanent
    prose = arrival(
        "Delivery to dana@example.net has been delayed. We will keep trying.", sender="mailer-daemon@mx.example"
    )
    assert (prose.bounce.addresses, prose.bounce.permanent) == (("dana@example.net",), False)


def test_a_report_of_success_is_a_receipt():
    assert read(report("relayed")).kind == "receipt"
    assert arrival("Your message was read on Monday.", subject="Read: Keys").kind == "receipt"
