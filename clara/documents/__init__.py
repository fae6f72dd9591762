"""Turns a handbook, a lease or a web page into short passages that stand alone, in the document's own words.

`reading` runs `child` in a process of its own. There `formats` picks a reader (`pdf`, `word`, `web` or `plain`), which
gives `blocks`. `outline` finds their headings, `tables` spells out each row, and `cutting` makes the passages.
"""

from clara.documents.limits import MAX_BYTES
from clara.documents.passage import Passage, Reading
from clara.documents.plain import passages_of
from clara.documents.reading import read
from clara.documents.sentences import rules_of

__all__ = ["MAX_BYTES", "Passage", "Reading", "passages_of", "read", "rules_of"]
