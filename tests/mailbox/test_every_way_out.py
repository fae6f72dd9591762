"""What every connection that Clara sends through must do."""

import pytest

from clara.outbox.couriers import CutOff, Refused, TryLater
from clara.records.arrival import File
from tests.mailbox.ways import ADDRESS, DANA, ByGraph, over, parcel

every_way = over("maildir", "imap", "graph", "sendgrid")
servers = over("imap", "graph", "sendgrid")

MAYA = "maya@frontrange.example"


def turn_down(way, address):
    if hasattr(way.carrier, "refusals"):
        way.carrier.refusals[address] = f"550 5.1.1 <{address}>: no such user"
    else:
        way.carrier.invalid.add(address)


@every_way
def test_a_mail_arrives_as_it_was_written(way):
    sent = parcel(
        "Sí, $10 al mes.\n.\nhttps://frontrange.example/" + "tour" * 300 + "\n",
        subject="Re: ¿Hay dónde guardar bicis?",
        sender_name="Clara, Peña Homes",
        cc=(MAYA, DANA.upper(), MAYA),
        reply_to="leasing+token@frontrange.example",
        references=("<first@example.net>", "<second@example.net>"),
        prompted=True,
        files=(File("plano ñ.pdf", "application/pdf", b"%PDF\x00\xff"),),
    )
    way.courier.send(sent)

    [carried] = way.carried
    mail, [file] = carried.mail, carried.mail.iter_attachments()
    assert carried.recipients == [DANA, MAYA]
    assert mail.get_body(["plain"]).get_content() == sent.text
    assert (file.get_filename(), file.get_content()) == ("plano ñ.pdf", b"%PDF\x00\xff")
    assert [(each.display_name, each.addr_spec) for each in mail["From"].addresses] == [(sent.sender_name, ADDRESS)]
    assert mail["References"].split() == list(sent.references)
    expected = {
        "Subject": sent.subject,
        "Message-ID": sent.mail_id,
        "In-Reply-To": "<second@example.net>",
        "Reply-To": sent.reply_to,
        "X-Clara-Token": sent.token,
        "Auto-Submitted": "auto-replied",
        "X-Auto-Response-Suppress": "DR, RN, NRN",
        "x-ms-reactions": "disallow",
    }
    if isinstance(way, ByGraph):  # it drops these
        expected = {name: value for name, value in expected.items() if not name.lower().startswith(("x-", "auto-"))}
    assert {name: mail[name].strip() for name in expected} == expected


@every_way
def test_an_invitation_goes_with_its_mail(way):
    invitation = "BEGIN:VCALENDAR\r\nMETHOD:CANCEL\r\nX-WR-CALNAME:Peña\r\nEND:VCALENDAR\r\n"
    way.courier.send(parcel("Cancelled.\n", invitation=invitation))

    [carried] = way.carried
    [part] = (part for part in carried.mail.walk() if part.get_content_type() == "text/calendar")
    assert carried.mail.get_body(["plain"]).get_content() == "Cancelled.\n"
    assert part.get_payload(decode=True).decode().splitlines() == invitation.splitlines()
    assert part.get_param("method") == "CANCEL" or part.get_filename() == "invitation.ics"


@every_way
@pytest.mark.parametrize("words", ["Hi\r\nBcc: eve@example.org", "=?utf-8?q?Hi=0D=0ABcc:_eve@example.org?="])
def test_what_people_wrote_adds_no_header_and_no_recipient(way, words):
    files = (File(words, words, b"x"),)
    way.courier.send(parcel(subject=words, sender_name=words, references=(words,), cc=(words,), files=files))

    [carried] = way.carried
    assert carried.recipients == [DANA]
    assert not any("Bcc" in part for part in carried.mail.walk())
    assert "eve@example.org" in carried.mail["Subject"]
    assert "\n" not in carried.mail["Subject"]


@every_way
@pytest.mark.parametrize("address", ["dana@example.net, eve@example.org", "dana@example.net\r\nDATA", "dana"])
def test_what_is_not_one_address_is_refused(way, address):
    with pytest.raises(Refused):
        way.courier.send(parcel(to=address))
    assert way.carried == []


@every_way
def test_a_domain_with_accents_is_reached(way):
    way.courier.send(parcel(to="dana@peña.example"))
    assert way.carried[0].recipients == ["dana@xn--pea-8ma.example"]


@over("maildir", "imap")
@pytest.mark.parametrize(
    ("address", "written"),
    [("josé@example.net", "josé@example.net"), ("अजय्@peña.example", "अजय्@xn--pea-8ma.example")],
)
def test_an_address_with_accents_is_reached(way, address, written):
    way.courier.send(parcel("Salga ya, José.", to=address, subject="¿Gas?"))
    [carried] = way.carried
    assert carried.recipients == [written] and f"To: {written}".encode() in carried.raw
    assert (carried.mail["Subject"], carried.mail.get_content().strip()) == ("¿Gas?", "Salga ya, José.")


@over("imap", "sendgrid")
def test_without_smtputf8_an_address_with_accents_is_refused_plainly_and_is_not_dead(way):
    way.carrier.stop()
    way.carrier.utf8 = False
    way.carrier.start()
    with pytest.raises(Refused, match="an address with accents") as refusal:
        way.courier.send(parcel(to="josé@example.net"))
    assert not refusal.value.dead_address

    way.courier.send(parcel(to="dana@peña.example", cc=("josé@example.net", MAYA)))
    assert [each.recipients for each in way.carried] == [["dana@xn--pea-8ma.example", MAYA]]


@servers
def test_a_server_that_is_down_means_later(way):
    way.carrier.stop()
    with pytest.raises(TryLater, match="refuses connections") as later:
        way.courier.send(parcel())
    assert later.value.everything

    way.carrier.start()
    way.courier.send(parcel())
    assert len(way.carried) == 1


@servers
def test_a_server_that_goes_down_after_a_batch_means_later(way):
    way.courier.send(parcel())
    way.courier.close()
    way.carrier.stop()
    with pytest.raises(TryLater):
        way.courier.send(parcel())


@servers
def test_a_mail_that_was_taken_without_an_answer_is_not_sent_again(way):
    way.carrier.cut_off = 1
    with pytest.raises(CutOff):
        way.courier.send(sent := parcel())

    assert way.courier.has_sent(sent) is None
    way.courier.send(parcel())
    assert len(way.carried) == 2


@servers
def test_a_dead_address_is_refused_for_good_and_the_next_mail_goes(way):
    turn_down(way, DANA)
    with pytest.raises(Refused) as refusal:
        way.courier.send(parcel(cc=(MAYA,)))
    assert refusal.value.dead_address
    assert DANA not in str(refusal.value)

    way.courier.send(parcel(to=MAYA))
    assert [each.recipients for each in way.carried] == [[MAYA]]


@servers
def test_a_refused_cc_does_not_fail_the_to(way):
    turn_down(way, MAYA)
    way.courier.send(parcel(cc=(MAYA,)))
    assert [each.recipients for each in way.carried] == [[DANA]]


@servers
def test_a_wrong_secret_means_later_and_names_the_setting(way):
    way.reconnect(mail_password="wrong", microsoft_client_secret="wrong", sendgrid_api_key="wrong")
    with pytest.raises(TryLater, match=r"CLARA_(MAIL_PASSWORD|MICROSOFT_CLIENT_SECRET|SENDGRID_API_KEY)") as later:
        way.courier.send(parcel())
    assert later.value.everything


@servers
def test_an_untrusted_certificate_is_sent_nothing(way, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE")
    with pytest.raises(TryLater, match="not trusted"):
        way.courier.send(parcel())
    assert way.carried == []
