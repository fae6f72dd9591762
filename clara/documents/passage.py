"""What reading a document gives."""

from dataclasses import dataclass
from typing import Literal

Kind = Literal["text", "quotation"]


@dataclass(frozen=True)
class Passage:
    """A few of a document's sentences about one thing, a list with its introduction, or one row of a table."""

    text: str
    heading: str = ""  # the nearest headings, outermost first: "Pets > Fees"
    page: int | None = None  # where it starts in a PDF, counting from 1
    kind: Kind = "text"


@dataclass(frozen=True)
class Reading:
    passages: list[Passage]
    notes: list[str]  # what could not be read, in sentences for whoever sent the file
