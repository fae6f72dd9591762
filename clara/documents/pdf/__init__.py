"""Reads a PDF, which says only where each letter stands.

`pages` gathers letters into lines, `margins` drops running headers, `columns` puts the lines in reading order,
`grids` finds the tables among them, and `paragraphs` joins the rest.
"""

from clara.documents.pdf.document import LOCKED, parts_of

__all__ = ["LOCKED", "parts_of"]
