"""How large a document may be, and what reading it may cost."""

from clara.errors import ClaraError

MB = 1024 * 1024
MAX_BYTES = 25 * MB
MAX_UNPACKED = 100 * MB
MAX_PAGES = 500
MAX_CHARACTERS = 2_000_000
MEMORY = 1024 * MB
SECONDS = 120


def check_length(characters: int) -> None:
    if characters > MAX_CHARACTERS:
        raise ClaraError(f"It has more than {MAX_CHARACTERS:,} characters of text. Split it into smaller files.")
