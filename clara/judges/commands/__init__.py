"""What a colleague says in fixed phrasings, which mean the same under both judges."""

from clara.judges.commands.instructions import read_instruction
from clara.judges.commands.verdicts import verdict

__all__ = ["read_instruction", "verdict"]
