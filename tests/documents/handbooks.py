"""Invented documents, made as an office's own programs would make them."""

import io

from reportlab.lib.pagesizes import letter
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import BaseDocTemplate, Frame, PageTemplate, Paragraph

BODY = ParagraphStyle("body", fontName="Times-Roman", fontSize=11, leading=14, spaceAfter=7)
JUSTIFIED = ParagraphStyle("justified", BODY, alignment=4)
CELL = ParagraphStyle("cell", BODY, fontSize=10, leading=12, spaceAfter=0)
CHAPTER = ParagraphStyle("chapter", BODY, fontName="Helvetica-Bold", fontSize=16, leading=20, spaceBefore=10)


def says(text, style=BODY):
    return Paragraph(text, style)


def chapter(text):
    return Paragraph(text, CHAPTER)


def pdf(story, columns=1, **options):
    """Every page has a running header and a numbered footer."""

    def margins(canvas, document):
        canvas.setFont("Helvetica", 8)
        canvas.drawString(72, 755, "Juniper Court Resident Handbook")
        canvas.drawString(72, 36, "Revised March 2027")
        canvas.drawRightString(540, 36, f"Page {document.page}")

    width = 468 / columns
    frames = [Frame(72 + at * width, 72, width, 648, leftPadding=8, rightPadding=8) for at in range(columns)]
    file = io.BytesIO()
    templates = [PageTemplate(frames=frames, onPage=margins)]
    BaseDocTemplate(file, pagesize=letter, pageTemplates=templates, **options).build(story)
    return file.getvalue()


def storage_rule(number):
    return (
        f"Locker {number} is on the lower level beside the laundry room and rents for ${number + 100} a month, which "
        f"is billed with the rent and may be ended on thirty days of written notice. However, locker {number} is free "
        "to anyone who has lived in the building for five years or longer."
    )


def one(passages, words):
    """The only passage that has these words."""
    found = [passage for passage in passages if words in passage.text]
    assert len(found) == 1, "\n".join(map(repr, found or passages))
    return found[0]


def everything(passages):
    return "\n".join(f"{passage.heading} | {passage.text}" for passage in passages)
