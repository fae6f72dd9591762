"""Plain comparisons of two texts, for where no judge is needed."""

import re
import unicodedata


def key(text: str) -> str:
    """The same for two texts that differ only in case, accents, spacing or punctuation."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))
    return " ".join(re.findall(r"\w+", re.sub("['’]", "", bare)))
