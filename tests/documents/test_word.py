import io

import docx
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from clara.documents import read
from tests.documents.handbooks import everything, one


def passages_in(document):
    file = io.BytesIO()
    document.save(file)
    return read("rules.docx", file.getvalue()).passages


def test_headings_lists_and_tables():
    document = docx.Document()
    document.add_heading("Aspen Flats Resident Guide", 0)
    document.sections[0].footer.paragraphs[0].text = "Printed on recycled paper"
    document.add_heading("Trash", 1)
    document.add_paragraph("The chute does not take:")
    for item in ("cardboard", "cat litter"):
        document.add_paragraph(item, "List Bullet")
    document.add_paragraph().add_run("Large items").bold = True
    document.add_paragraph("A sofa costs $75 to haul away.")
    document.add_heading("Parking", 1)
    table = document.add_table(3, 3)
    for row, texts in zip(table.rows, ("Place|Kind|Monthly", "Garage|Compact|$80", "|Full size|$110"), strict=True):
        for cell, text in zip(row.cells, texts.split("|"), strict=True):
            cell.text = text
    table.cell(1, 0).merge(table.cell(2, 0))
    document.add_heading("Keys", 1)
    document.add_paragraph("Mailbox key\t$15")
    document.add_paragraph("Door fob\t\t$60")

    assert [(each.heading, each.text) for each in passages_in(document)] == [
        ("Trash", "The chute does not take:\n- cardboard\n- cat litter"),
        ("Trash > Large items", "A sofa costs $75 to haul away."),
        ("Parking > Garage", "Place: Garage; Kind: Compact; Monthly: $80"),
        ("Parking > Garage", "Place: Garage; Kind: Full size; Monthly: $110"),
        ("Keys > Mailbox key", "Mailbox key: $15"),
        ("Keys > Door fob", "Door fob: $60"),
    ]


def test_tracked_changes_are_accepted_and_comments_and_hidden_words_left_out():
    document = docx.Document()
    paragraph = document.add_paragraph("The late fee is ")
    link = document.part.relate_to("https://aspen.example/pay", RELATIONSHIP_TYPE.HYPERLINK, is_external=True)
    for xml in (
        "<w:del {}><w:r><w:delText>$40</w:delText></w:r></w:del>",
        "<w:moveFrom {}><w:r><w:t>$45</w:t></w:r></w:moveFrom>",
        '<w:ins {}><w:r><w:t xml:space="preserve">$65, paid </w:t></w:r></w:ins>',
        f'<w:hyperlink {{}} r:id="{link}"><w:r><w:t>online</w:t></w:r></w:hyperlink>',
    ):
        paragraph._p.append(parse_xml(xml.format(nsdecls("w", "r"))))
    paragraph.add_run(" unless they complain").font.hidden = True
    document.add_comment(paragraph.add_run("."), "Can we charge $90?")

    passages = passages_in(document)
    assert one(passages, "late fee").text == "The late fee is $65, paid online (https://aspen.example/pay)."
    assert "$90" not in everything(passages)
