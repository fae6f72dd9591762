import io

import pytest
from PIL import Image as Picture
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Image, PageBreak, Table

from clara.documents import read
from clara.errors import ClaraError
from tests.documents.handbooks import BODY, CELL, JUSTIFIED, chapter, everything, one, pdf, says, storage_rule

GRID = [("GRID", (0, 0), (-1, -1), 0.5, "black")]


def scanned_page():
    file = io.BytesIO()
    Picture.new("L", (85, 110), 230).save(file, "PNG")
    return Image(file, 440, 600)


def test_a_handbook_loses_its_margins_and_contents_and_keeps_its_rules():
    story = [
        chapter("Contents"),
        *(says(f"{name} {'.' * 60} {page}") for name, page in (("Pets", 2), ("Parking", 2), ("Moving out", 3))),
        PageBreak(),
        chapter("Pets"),
        says("<b>Fees</b>"),
        says("The pet deposit is $300, and pet rent is $35 a month."),
        says("This does not apply to assistance animals."),
        says("<b>Leashes.</b> Dogs are kept on a leash of 6 feet or less."),
        chapter("Parking"),
        says("The garage does not admit:"),
        *(says(f"<bullet>•</bullet>{item}") for item in ("boats", "trailers", "vans over 7 feet")),
        says("<b>CARS IN THE FIRE LANE WILL BE TOWED</b>"),
        PageBreak(),
        chapter("Moving out"),
        says('Give notice on <a href="https://juniper.example/notice">our form</a>.'),
        says("“The best building that I have ever lived in!” – Dana O."),
        says("Resident signature: ____________________ Date: __________"),
    ]
    passages = read("handbook.pdf", pdf(story)).passages

    assert [(each.page, each.heading, each.text) for each in passages] == [
        (
            2,
            "Pets > Fees",
            "The pet deposit is $300, and pet rent is $35 a month.\nThis does not apply to assistance animals.",
        ),
        (2, "Pets > Fees > Leashes", "Dogs are kept on a leash of 6 feet or less."),
        (2, "Parking", "The garage does not admit:\n- boats\n- trailers\n- vans over 7 feet"),
        (2, "Parking", "CARS IN THE FIRE LANE WILL BE TOWED"),
        (3, "Moving out", "Give notice on our form (https://juniper.example/notice)."),
        (3, "Moving out", "“The best building that I have ever lived in!” – Dana O."),
    ]
    assert passages[-1].kind == "quotation"


@pytest.mark.parametrize("columns", [1, 2, 3])
@pytest.mark.parametrize("style", [BODY, JUSTIFIED], ids=["ragged", "justified"])
def test_paragraphs_come_whole_across_columns_and_pages(columns, style):
    story = [part for n in range(40) for part in (says(f"<b>Locker {n}</b>"), says(storage_rule(n), style))]
    passages = read("lockers.pdf", pdf(story, columns)).passages
    assert [(each.heading, each.text) for each in passages] == [(f"Locker {n}", storage_rule(n)) for n in range(40)]


@pytest.mark.parametrize("rules", [GRID, []], ids=["ruled", "unruled"])
@pytest.mark.parametrize("set_to", ["TOP", "MIDDLE", "BOTTOM"])
def test_each_row_of_a_table_over_three_pages_carries_its_column_names(rules, set_to):
    when = "Due with the next month of rent after the office sends a written notice"
    rows = [[f"Key {n}", f"${n + 10}.50", says(when if n % 3 else "At once", CELL)] for n in range(60)]
    style = [*rules, ("VALIGN", (0, 0), (-1, -1), set_to), ("FONT", (0, 0), (-1, 0), "Helvetica-Bold")]
    table = Table([["Item", "Amount", "When"], *rows], [120, 80, 180], style=style, repeatRows=1)
    passages = read("fees.pdf", pdf([chapter("Charges"), table, says("Ask the office about anything else.")])).passages

    assert [(each.heading, each.text) for each in passages[:-1]] == [
        (f"Charges > Key {n}", f"Item: Key {n}; Amount: ${n + 10}.50; When: {when if n % 3 else 'At once'}")
        for n in range(60)
    ]
    assert passages[-1].text == "Ask the office about anything else."


def test_fees_led_by_dots_are_no_table_of_contents():
    fees = (("Lockout", "$45"), ("Guests at the pool", "2"), ("Lost fob", "$60"))
    passages = read("fees.pdf", pdf([chapter("Fees"), *(says(f"{a} {'.' * 50} {b}") for a, b in fees)])).passages
    assert [each.text for each in passages] == ["Lockout: $45", "Guests at the pool: 2", "Lost fob: $60"]


def test_a_divided_word_is_mended_but_a_compound_or_a_phone_number_keeps_its_hyphen():
    file = io.BytesIO()
    canvas = Canvas(file)
    lines = [
        "The cleaning charge of $150 is non-",
        "refundable. It is paid to the mainte-",
        "nance desk, on 303-555-",
        "0142.",
    ]
    for at, line in enumerate(lines):
        canvas.drawString(72, 600 - 14 * at, line)
    canvas.rotate(45)
    canvas.drawString(450, 350, "DRAFT")
    canvas.save()
    assert [each.text for each in read("a.pdf", file.getvalue()).passages] == [
        "The cleaning charge of $150 is non-refundable. It is paid to the maintenance desk, on 303-555-0142."
    ]


def test_numbered_clauses_are_headed_by_their_titles():
    story = [
        says("<b>4. LATE CHARGES.</b> Rent paid after the 5th day carries a charge of $50."),
        says("A returned check costs $35."),
        says("5. Guests. No guest may stay longer than 14 nights in a year."),
    ]
    passages = read("lease.pdf", pdf(story)).passages
    assert one(passages, "$50").heading == one(passages, "$35").heading == "LATE CHARGES"
    assert one(passages, "14 nights").heading.endswith("Guests")


def test_scanned_pages_among_others_are_reported():
    story = [says(storage_rule(1)), PageBreak(), scanned_page(), PageBreak(), scanned_page()]
    reading = read("handbook.pdf", pdf(story))
    assert "$101" in everything(reading.passages)
    assert "Pages 2-3 look scanned" in reading.notes[0]


def test_a_scan_is_refused_even_with_a_stamp_on_each_page():
    with pytest.raises(ClaraError, match=r"scan.*OCR"):
        read("scan.pdf", pdf([scanned_page(), PageBreak(), scanned_page()]))


def test_a_label_set_to_the_middle_of_its_row_keeps_its_lines():
    text = "Use the portal for anything that can wait. We answer within two business days, and enter only with notice."
    rows = [[label, says(text, CELL)] for label in ("Repairs", "Pests")]
    table = Table(rows, [80, 300], style=[*GRID, ("VALIGN", (0, 0), (-1, -1), "MIDDLE")])
    passages = read("calls.pdf", pdf([chapter("Who to call"), table])).passages
    assert [each.text for each in passages] == [f"Repairs: {text}", f"Pests: {text}"]


def test_bullets_drawn_as_shapes_make_a_list():
    file = io.BytesIO()
    canvas = Canvas(file)
    canvas.drawString(72, 600, "You can pay:")
    for y, item in ((580, "Online"), (560, "In the drop box")):
        canvas.circle(84, y + 4, 2, fill=1, stroke=0)
        canvas.drawString(94, y, item)
    canvas.drawString(72, 530, "Cash is not accepted at the office on any day of the month, or by any member of staff.")
    canvas.save()
    assert read("a.pdf", file.getvalue()).passages[0].text == "You can pay:\n- Online\n- In the drop box"
