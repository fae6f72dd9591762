import pytest

from clara.mailbox.reading import learn_signature, read
from tests.mailbox.reading.mails import arrival, mail, reply

CARD = (
    "Maya Chen\nLeasing Manager\nJuniper Court\n12 Elm St, Portland, ME 04101\nO: (303) 555-0100 | www.office.example"
)
DISCLAIMER = (
    "CONFIDENTIALITY NOTICE: This e-mail may contain confidential information. If you are not\n"
    "the intended recipient, please notify the sender and delete it."
)


@pytest.mark.parametrize(
    "closing",
    [
        "\n\nThanks,\nMaya", "\nBest regards,\n\nMaya Chen", "\n-Maya", "\n\nmaya", " Thanks, Maya", " -Maya",
        f"\n\n{CARD}", f"\n\nThank you!\n\n{CARD}\n\n{DISCLAIMER}", f"\n{DISCLAIMER}",
        f"\n--\n{CARD}\nWe love our residents!",
        "\n\nBest,\nMaya Chen\nLeasing Manager\nLove where you live!\n303-555-0100",
        "\n\nUn saludo,\nMaya\n\nEnviado desde mi teléfono Samsung Galaxy",
        "\n\nSent from my T-Mobile 5G Device\nGet Outlook for Android<https://aka.example/x>",
        "\n\nSent via the Samsung Galaxy S22, an AT&T 5G smartphone",
    ],
)  # fmt: skip
def test_a_signature_is_cut(closing):
    read = reply(f"Yes, $10 a month.{closing}")
    assert (read.text, read.doubtful) == ("Yes, $10 a month.", False)


def test_a_reply_that_is_only_a_signature_says_nothing():
    assert reply(f"\n\n{CARD}").text == ""
    assert reply(f"Best,\n{CARD}").text == ""


@pytest.mark.parametrize(
    "text",
    [
        "Thanks", "Thanks, Clara", "Thanks,\nSEND", "Thanks!\nApproved", "Hi Clara,\nThanks!\nFriday",
        "Have her call the plumber.\n\nJoe Smith\n303-555-0199",
        "We use these people.\n\nAcme Towing\n303-555-0199",
        "Checks go to:\n\nMaya Chen\nLeasing Manager\n12 Elm St",
        "Strictly prohibited.",
        "The lounge is intended only for residents, and smoking there is strictly prohibited. So is vaping.",
        "Sent via mail",
        "External: $20\nInternal: $10",
        "Caution: do not open the boiler room door.",
        "Two options\n---\nCovered Parking\nStreet Parking",
    ],
)  # fmt: skip
def test_an_answer_that_looks_like_a_signature_is_kept(text):
    assert reply(text).text == text


def test_a_name_that_is_also_a_verb_is_not_a_signature():
    assert read(bytes(mail("Her fault.\n\nBill her", sender="Bill Ross <bill@office.example>"))).text.endswith(
        "Bill her"
    )


@pytest.mark.parametrize(
    "after",
    [
        "note: she was late twice",
        "P.S. No Cats",
        "Also the heater is broken.",
        "Can you come today?",
        "I cannot pay rent online",
    ],
)
def test_words_after_the_signature_are_kept(after):
    assert reply(f"Yes.\n\nThanks,\n{CARD}\n\n{after}").text == f"Yes.\n\n{after}"


@pytest.mark.parametrize(
    "text",
    [
        "Dana Ortiz\nUnit 204\n303-555-0123",
        "Here is my info\nDana Ortiz\n303-555-0123",
        "This email is confidential and intended only for the manager: my ex has a key and I am afraid.",
        "I got this message in error. I am not the intended recipient.",
    ],
)
def test_a_renters_own_details_are_kept(text):
    assert arrival(text).text == text


def test_what_is_cut_can_still_be_read_for_life_safety():
    read = arrival("Please come by.\n\n-- \nDana\nUnit 204, gas smell in the hall")
    assert (read.text, read.trimmed) == ("Please come by.", "Dana\nUnit 204, gas smell in the hall")


@pytest.mark.parametrize(
    "banner",
    [
        "CAUTION: This email originated from outside of the organization. Do not click links or open\n"
        "attachments unless you recognize the sender and know the content is safe.",
        "[You don't often get email from dana@example.net. Learn why this is important at https://aka.example/Learn ]",
        "*** EXTERNAL EMAIL ***",
        "EXTERNAL SENDER: Use caution with links and attachments.",
        "PRECAUCIÓN: Este correo se originó fuera de la organización. No haga clic en enlaces ni abra adjuntos.",
        "Do not open the\nZjQcmQRYFpfptBannerStart\nThis Message Is From an External Sender\nZjQcmQRYFpfptBannerEnd",
    ],
)
def test_a_banner_is_cut_and_the_warning_under_it_is_not(banner):
    read = arrival(f"{banner}\n\nDo not open the door, I smell gas.", subject="[EXTERNAL] Help")
    assert (read.subject, read.text) == ("Help", "Do not open the door, I smell gas.")


def test_a_learned_signature_is_cut_even_when_it_reads_like_a_sentence():
    motto = "Come home to Juniper, where you belong!\nAsk me about our referral bonus."
    signature = learn_signature([f"{answer}\n\n{motto}" for answer in ("Yes.", "By Friday.", "It is $40.")])
    assert signature == motto
    assert reply(f"No grills.\n\nBest,\n{motto}", signature=signature).text == "No grills."
    assert (
        reply(f"No grills.\n\n{motto}\nP.S. Or smokers.", signature=signature).text == "No grills.\n\nP.S. Or smokers."
    )


@pytest.mark.parametrize(
    "earlier",
    [
        [],
        ["Yes.", "Yes.", "Yes."],
        ["SEND", "SEND", "SEND"],
        ["Hi Clara,\nThat works for me", "Hi Clara,\nThat works for me", "Hi Clara,\nThat works for me"],
        ["Hi,\nSounds Good", "Hello,\nSounds Good", "Clara,\nSounds Good"],
        ["Waive it.\nJust this once", "Fine.\nJust this once", "Sure.\nJust this once"],
        ["Yes.\nCall the office to book", "Sure.\nCall the office to book", "No.", "It is $40."],
    ],
)
def test_a_repeated_answer_is_never_learned_as_a_signature(earlier):
    assert learn_signature(earlier) == ""


def test_a_signature_stays_learned_once_it_is_being_cut():
    earlier = []
    for number in range(12):
        signature = learn_signature(earlier[-5:])
        read = reply(f"It is in bay {number}.\n\n{CARD}\nYou are home at Juniper!", signature=signature)
        earlier.append(f"{read.text}\n{read.trimmed}")
        assert number < 3 or read.text == f"It is in bay {number}."


@pytest.mark.parametrize("text", ["I'll call her tomorrow.", "See below.", "Tell her to email me."])
def test_the_senders_own_card_is_cut_whatever_stands_above_it(text):
    assert reply(f"{text}\n\n{CARD}\nPay your rent online at our portal!").text == text


def test_a_roommates_details_in_a_first_mail_are_kept():
    text = "Can my roommate be added?\n\nOmar Haddad\n303-555-0111"
    assert arrival(text, sender="dana@example.net").text == text
