"""Maintenance staff are shown no balance, anywhere."""

import mimetypes
from email.message import EmailMessage

import pytest

from clara.records import Attachment, Message, Outgoing
from tests.office import BIKES, IN_THE_GARAGE, JUNIPER, Correspondent


def owner(office):
    return Correspondent(office, office.matter.owner.name, office.matter.owner.email)


def everything_at_the_desk(office, visitor):
    paths = ["/", "/?show=all", "/people", "/ask", "/waiting?show=stopped", "/waiting?show=skipped"]
    paths += [f"/matters/{matter.id}" for matter in office.matters]
    for message in office.all(Message):
        paths += [f"/messages/{message.id}", f"/messages/{message.id}/html", f"/people/{message.person_id}"]
    paths += [f"/sent/{row.id}/{page}" for row in office.all(Outgoing) for page in ("wrong", "case")]
    paths += ["/setup/export/messages.csv", "/setup/export/people.csv", "/api/v1/matters"]
    return " ".join(visitor.open(path).source for path in paths)


@pytest.mark.parametrize("question", ["What is my balance?", "¿Cuál es mi saldo?"])
def test_what_clara_told_from_the_record(office, desk, question):
    office.on_file(office.dana, balance="1234.50")
    office.dana.emails(question)
    assert "$1,234.50" in everything_at_the_desk(office, desk(office.maya))
    assert "$1,234.50" in office.maya.tells("What did you tell Dana?").text
    assert "1,234" not in office.sam.tells("What did you tell Dana?").text
    assert "1,234" not in everything_at_the_desk(office, desk(office.sam))


@pytest.mark.parametrize(
    ("question", "answer", "figure"),
    [
        ("What is my balance?", "It's 1875 as of today.", "1875"),
        ("What's the damage on my account?", "You're at $1,875.25.", "1,875"),
        ("Is my account up to date?", "You are 1875 dollars short.", "1875"),
        ("How far behind am I?", "Eighteen hundred and forty dollars, as of today.", "hundred and forty"),
        ("What is my balance?", "It's two thousand three hundred, as of today.", "two thousand"),
        ("¿Cuánto debo?", "Son mil quinientos dólares.", "mil quinientos"),
        ("¿Cuánto debo?", "Saldo:1.875,25", "875"),
        ("Why does the portal say that I owe $1,875.25?", "That is two months of rent.", "1,875"),
    ],
)
def test_what_people_wrote_in_their_own_words(office, desk, question, answer, figure):
    office.dana.emails(question)
    owner(office).last_mail().reply(answer)
    office.at_the_desk(office.priya, "write", office.matter, text=answer)
    assert figure in everything_at_the_desk(office, desk(office.maya))
    assert figure not in office.sam.tells("What did you tell Dana?").text
    assert figure not in everything_at_the_desk(office, desk(office.sam))


def test_a_mails_html_and_a_ledger(office, desk):
    office.arrives(
        b"From: dana@example.net\nTo: juniper@frontrange.example\nSubject: Hi\nContent-Type: text/html\n\n"
        b"<p>Why is my balance <b>$1,875.25</b>?</p>"
    )
    owner(office).last_mail().reply("See attached.", files=["march.pdf"])
    assert "1,875" not in everything_at_the_desk(office, desk(office.sam))
    ledger = f"/attachments/{office.all(Attachment)[0].id}"
    assert [desk(who).client.get(ledger).status_code for who in (office.maya, office.sam)] == [200, 403]


def test_only_the_files_of_their_own_work_open(office, desk):
    def sends(who, words, *names):
        mail = EmailMessage()
        mail["From"], mail["To"], mail["Subject"] = who.address, JUNIPER, "Hi"
        mail.set_content(words)
        for name in names:
            mail.add_attachment(name.encode(), *mimetypes.guess_type(name)[0].split("/"), filename=name)
        office.arrives(mail.as_bytes())

    def opened_by(colleague):
        client = desk(colleague).client
        return [
            file.name for file in office.all(Attachment) if client.get(f"/attachments/{file.id}").status_code == 200
        ]

    sends(office.dana, "Is this right?", "portal.png", "march.pdf")
    sends(office.omar, "My sink is leaking.", "sink.jpg", "balance.pdf")
    assert [mail.files for mail in office.sam.mails] == [["sink.jpg"]]
    sends(office.renter("Ivo Marsh"), "I smell gas in my kitchen", "stove.jpg")
    assert (opened_by(office.sam), len(opened_by(office.maya))) == (["sink.jpg", "stove.jpg"], 5)
    assert "portal.png (not for your role)" in desk(office.sam).open("/matters/1").text

    for colleague in (office.sam, office.priya):
        office.at_the_desk(office.priya, "reassign", office.matters[0], owner_id=office.id_of(colleague))
        assert opened_by(office.sam) == ["portal.png", "march.pdf", "sink.jpg", "stove.jpg"]


def test_search_does_not_find_a_hidden_figure(office, desk):
    office.dana.emails("Why do I owe $1,875.25 for unit 204?")
    assert desk(office.maya).open("/?q=875").titles and desk(office.sam).open("/?q=unit 204").titles
    assert not desk(office.sam).open("/?q=875").titles


def test_claras_mail_about_a_repair(office):
    office.on_file(office.dana, balance="1234.50")
    office.dana.emails("What is my balance?")
    office.dana.last_mail().reply("My sink in 204 is leaking.")
    assert "sink in 204" in office.sam.last_mail().text
    office.sam.last_mail().reply("What is her balance?")
    assert "isn't shown balances" in office.sam.last_mail().text
    assert not any("1,234" in mail.text for mail in office.sam.mails)


def test_prices_and_the_cost_of_a_repair_stay(office, desk):
    office.knows(BIKES, IN_THE_GARAGE)
    office.on_file(office.dana, balance="1234.50")
    for words in ("What is my balance?", BIKES, "My sink is leaking"):
        office.dana.emails(words)
    office.sam.last_mail().reply("A new faucet costs $85. I'll come at 10:30.")
    thread = desk(office.sam).open(f"/people/{office.matter.askers[0].person_id}").text
    assert all(kept in thread for kept in ("$10 a month", "$85", "10:30", "unit 204", "Your balance is [hidden]."))


def test_their_own_words_come_back_whole_in_a_refused_form(office, desk):
    office.dana.emails("My sink is leaking")
    form = desk(office.sam).open(f"/matters/{office.matter.id}")
    office.at_the_desk(office.priya, "take_over", office.matter)
    assert form.press("Send answer", text="You owe $40 for the key.").texts("//textarea") == [
        "You owe $40 for the key."
    ]
