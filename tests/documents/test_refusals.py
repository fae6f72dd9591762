import io
import zipfile

import pytest
from reportlab.platypus import PageBreak

from clara.documents import MAX_BYTES, limits, read
from clara.errors import ClaraError
from tests.documents.handbooks import pdf, says


def archive(name, megabytes=0):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as zipped, zipped.open(name, "w") as member:
        for _ in range(megabytes):
            member.write(bytes(limits.MB))
    return file.getvalue()


REFUSED = {
    "locked.pdf": (lambda: pdf([says("Rent is due on the 1st.")], encrypt="secret"), "password"),
    "cut.pdf": (lambda: pdf([says("Rent is due on the 1st.")])[:300], "damaged"),
    "long.pdf": (lambda: pdf([part for _ in range(501) for part in (says("Hi"), PageBreak())]), "501 pages"),
    "old.doc": (lambda: b"\xd0\xcf\x11\xe0" + bytes(600), "save it as DOCX"),
    "locked.docx": (lambda: b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "password"),
    "broken.docx": (lambda: archive("word/document.xml"), "damaged"),
    "bomb.docx": (lambda: archive("word/document.xml", 101), "unpacks to more than 100 MB"),
    "rents.xlsx": (lambda: archive("xl/workbook.xml"), "PDF, DOCX, HTML"),
    "photo.png": (lambda: b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "PDF, DOCX, HTML"),
    "empty.txt": (lambda: b"", "empty"),
    "app.html": (lambda: b"<html><script>draw()</script></html>", "No text"),
    "huge.txt": (lambda: b"a" * (MAX_BYTES + 1), "25 MB"),
    "wordy.txt": (lambda: b"word " * 500_000, "2,000,000 characters"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_refusal_names_the_file_and_the_cause(name):
    make, cause = REFUSED[name]
    with pytest.raises(ClaraError, match=f"^{name} was not read.*{cause}"):
        read(name, make())


def test_reading_is_ended_when_time_is_up(monkeypatch):
    monkeypatch.setattr(limits, "SECONDS", 0)
    with pytest.raises(ClaraError, match="took more than"):
        read("rules.txt", b"Rent is due on the 1st.")


def test_a_file_that_needs_too_much_memory_harms_only_its_own_process(monkeypatch):
    monkeypatch.setattr(limits, "MEMORY", 150 * limits.MB)
    assert read("small.html", b"<p>Rent is due.</p>").passages
    with pytest.raises(ClaraError, match="memory"):
        read("large.html", b"<p>Rent is due.</p>" * 1_000_000)
