"""A form that was kept filled in goes when its person is erased, with every copy of it."""

import base64
import io
import zlib
from email.message import EmailMessage

import docx

from clara.admin import erasure
from clara.records import Attachment, Message, PolicyForm, PolicyVersion
from clara.teaching import forms
from tests.admin.test_erasure import remains
from tests.documents.handbooks import pdf, says
from tests.office import SHARED

RULE = "Every pet must be registered with the office before it moves in."


def word(body, header=""):
    document, file = docx.Document(), io.BytesIO()
    document.add_paragraph(body)
    document.sections[0].header.paragraphs[0].text = header
    document.save(file)
    return file.getvalue()


def test_a_form_that_names_her_goes_and_a_blank_one_stays(office):
    typed_in = b"stream\n" + zlib.compress(b"<< /FT /Tx /V (" + "Dana Ortiz".encode("utf-16-be") + b") >>" * 9)
    files = {
        "pets.pdf": pdf([says(RULE), says("The owner is Dana Ortiz, and the pet is a cat.")]),
        "parking.docx": word(RULE, header="Prepared for dana@example.net"),
        "storage.pdf": pdf([says(RULE)]) + typed_in,
        "Dana_Ortiz.jpg": b"\xff\xd8\xff\0 her scan",
        "blank.docx": word(RULE),
        "map.jpg": b"\xff\xd8\xff\0 a map",
    }
    topics = ["pet", "parking", "storage", "key", "guest", "site"]
    office.on_file(office.dana)
    for number, (name, content) in enumerate(files.items(), 1):
        office.knows(f"Where is the {topics.pop(0)} form?", "Here it is.")
        with office.clara.db.write() as session:
            forms.attach(session, [session.get_one(PolicyVersion, number)], name, "application/pdf", content)
    mail = EmailMessage()
    mail["From"], mail["To"], mail["Subject"] = office.maya.address, SHARED, "For the files"
    mail.set_content("Thanks!")
    mail.add_attachment(files["pets.pdf"], "application", "pdf", filename="pets.pdf")
    office.arrives(mail.as_bytes())
    office.omar.emails("Where is the pet form?")
    encoded = base64.encodebytes(files["pets.pdf"]).decode().splitlines()[3].lower()
    assert office.omar.last_mail().files == ["pets.pdf"] and office.all(Attachment) and remains(office, encoded)

    erased = erasure.erase(office.clara, office.dana.address)
    assert (erased.without_form, erased.form_unread) == ([1, 2, 3, 4], [6])
    assert [form.name for form in office.all(PolicyForm, PolicyForm.content != b"")] == ["blank.docx", "map.jpg"]
    assert not office.all(Attachment, Attachment.content != b"") and remains(office, encoded, "ortiz") == []
    with office.clara.db.read() as session:
        assert not session.get_one(Message, 1).raw
    office.renter("Pat Kim").emails("Where is the pet form?")
    assert "Here it is." in office.outbox[-1].text and not office.outbox[-1].files
