"""What a colleague says in fixed phrasings, which mean the same under both judges."""

from clara.judges.commands.instructions import consists_of, day_back, read_instruction
from clara.judges.commands.verdicts import is_plain_yes, verdict

__all__ = ["consists_of", "day_back", "is_plain_yes", "read_instruction", "verdict"]
