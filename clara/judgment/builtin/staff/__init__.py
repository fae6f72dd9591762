"""How the built-in judge reads what staff write. It cuts and sorts their words, and adds none of its own.

A reply is trimmed (`trimming`), split into clauses that each get a part to play (`clauses`), and read as a
whole (`reply`). `allow_list` decides whether it may go unattended, and `lessons` what it teaches.
Mail outside any matter is read by `instructions`. Every phrase is data, in `words/`.
"""

from clara.judgment.builtin.staff.instructions import read_instruction
from clara.judgment.builtin.staff.reply import read_reply
from clara.judgment.builtin.staff.verdicts import verdict

__all__ = ["read_instruction", "read_reply", "verdict"]
