"""Opens a PDF, reads it page by page, and says which pages could not be read."""

from itertools import groupby

import pypdfium2
from pypdfium2 import raw

from clara.documents import limits
from clara.documents.blocks import Part
from clara.documents.pdf import columns, margins, pages, paragraphs
from clara.errors import ClaraError

LOCKED = "It is locked with a password. Save a copy without the password, and send that."
_REMEDY = "Send the original document, or run text recognition (OCR) on this one."
FEW_CHARACTERS = 150  # a scanner's stamp or a page number may be all the text on a picture of a page


def parts_of(content: bytes) -> tuple[list[Part], list[str]]:
    try:
        document = pypdfium2.PdfDocument(content)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise ClaraError(LOCKED) from error
        raise
    with document:
        count = len(document)
        if count > limits.MAX_PAGES:
            raise ClaraError(f"It has {count} pages, and the limit is {limits.MAX_PAGES}. Split it into smaller files.")
        read, characters = [], 0
        for index in range(count):
            read.append(pages.read(document[index], index + 1))
            characters += read[-1].characters
            limits.check_length(characters)
        is_form = document.get_formtype() != raw.FORMTYPE_NONE
    margins.trim(read)
    unread = [page.number for page in read if _is_picture(page)]
    lines = [line for page in read for line in columns.in_order(page)]
    if unread and (not lines or (len(unread) == count and characters < 40 * count)):
        raise ClaraError(f"It is a scan, with no text that can be read. {_REMEDY}")
    notes = []
    if unread:
        which = f"Pages {_ranges(unread)} look" if len(unread) > 1 else f"Page {unread[0]} looks"
        notes.append(f"{which} scanned, and words within pictures were not read. {_REMEDY}")
    if is_form:
        notes.append("Anything typed into its form fields was not read. To include that, print it to a new PDF.")
    return paragraphs.parts_of(lines), notes


def _is_picture(page: pages.Page) -> bool:
    return page.drawn_over > 0.3 and page.characters < FEW_CHARACTERS


def _ranges(numbers: list[int]) -> str:
    runs = ([number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]))
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
