"""What means the same under both judges: a colleague's fixed phrasings, and closed vocabularies such as times."""

from clara.judges.commands.instructions import consists_of, day_back, read_instruction
from clara.judges.commands.verdicts import is_plain_yes, verdict

__all__ = ["consists_of", "day_back", "is_plain_yes", "read_instruction", "verdict"]
