import io
import zipfile
from datetime import date
from decimal import Decimal

import pytest

from clara.admin.importing import sheets
from clara.records import Person
from tests.admin.importing.files import counts, workbook


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_a_file_reads_the_same_however_excel_saved_it(files, encoding, separator):
    text = ' FULL NAME |E-Mail|Balance ($)\r\n"Peña, Lucía"|lucia@example.net|"$1,234.50"\r\n||\r\n'
    files.load("people", text.replace("|", separator).encode(encoding))
    person = files.at("lucia@example.net")
    assert (person.name, person.balance) == ("Lucía Peña", Decimal("1234.50"))


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
@pytest.mark.parametrize("text", ["José", "Zoë O’Neil", "¿Mañana? Sí – 70°, “½”", "Ángel Núñez", "É", "a\xa0b •"])
def test_a_few_accents_are_enough_to_tell_the_encoding(text, encoding):
    assert sheets.read("people", f'name\n"{text}"\n'.encode(encoding))[1].cells == [text]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("row", ["€5,a@b.example", "½", "£5", "Renée,charset=cp1252"])
def test_utf_8_is_never_taken_for_another_encoding(row, encoding):
    assert sheets.read("people", f"name\n{row}\n".encode(encoding))[1].cells == row.split(",")


def test_a_workbooks_dates_and_numbers_keep_their_meaning(files):
    people = [
        ["Tenant Directory"],
        ["As of", date(2027, 2, 26)],
        ["Name", "Phone", "Unit", "Lease To", "Balance"],
        ["Dana Ortiz", 3035550142, 204.0, date(2027, 6, 30), 0.1 + 0.2],
    ]
    files.load("people", workbook(Notes=[["Read me first"]], Sheet2=people))
    dana = files.at("+13035550142")
    assert (dana.unit, dana.lease_end, dana.balance) == ("204", date(2027, 6, 30), Decimal("0.30"))
    assert dana.as_of == date(2027, 2, 26)


def test_a_workbooks_empty_last_cell_clears_the_value(files):
    header = ["name", "email", "blockers"]
    files.load("people", workbook(A=[header, ["Dana Ortiz", "dana@example.net", "Photo ID"]]))
    files.load("people", workbook(A=[header, ["Dana Ortiz", "dana@example.net"]]))
    assert files.at("dana@example.net").blockers == []


def test_of_several_tables_in_a_workbook_the_one_named_for_the_kind_is_read(files):
    staff, tenants = [["name"], ["Maya Chen"]], [["name"], ["Dana Ortiz"]]
    assert '"A" and "B"' in files.refusal("people", workbook(A=staff, B=tenants))
    files.load("people", workbook(Staff=staff, Tenants=tenants))
    assert files.one(Person).name == "Dana Ortiz"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"%PDF-1.7", "save it as CSV or XLSX"),
        (b"PK\x03\x04 cut short", "damaged"),
        (bytes(range(256)) * 4, "not a table"),
        ("email,unit\ndana@example.net,204", 'No column is headed "name"'),
        ('name,unit\nDana,1\n"Omar,2\nLuis,3\n', "Line 3: a quote is not closed"),
        ("name,unit\nOrtiz, Dana,204\n", 'Line 2: "204" is past the last column'),
        ("name,unit,Unit\nDana,1,2\n", "two columns are headed"),
        ("name,balance\nDana,#REF!\n", "spreadsheet's error"),
        (f"name\n{'x' * 3000}", "longer than 2,000"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_file_that_cannot_be_read_says_why(files, content, cause):
    assert cause in files.refusal("people", content)


def test_a_header_alone_imports_nothing(files):
    assert counts(files.load("people", "name,email\n")) == (0, 0, 0)


def test_too_much_is_refused(files):
    assert "50 MB" in files.refusal("people", b"x" * (sheets.MAX_BYTES + 1))
    assert "200,000 rows" in files.refusal("people", b"name\n" + b"Dana\n" * 200_001)


def test_a_workbook_that_unpacks_to_far_more_than_its_size_is_not_opened(files):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * 30_000_000)
    assert "unpacks to 28 MB" in files.refusal("people", packed.getvalue())
