"""Whether each figure, date and address in a text stands in one of its sources.

`figures` finds them, and `numbers` reads digits and spelled-out numbers. Format may differ; value and unit may not.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence

from clara.judgment.grounding.figures import Figure, Kind, figures, implied

# The kinds in a source that can stand for each kind in a text, besides its own. Staff often leave the
# unit out ("35 a month", "closes at 9"), and a reply may do the same.
ALSO: dict[Kind, set[Kind]] = {
    Kind.LOOSE: {Kind.COUNT, Kind.MONEY, Kind.MEASURE, Kind.ORDINAL, Kind.LABEL, Kind.HOUR},
    Kind.HOUR: {Kind.LOOSE, Kind.COUNT},
    Kind.COUNT: {Kind.LOOSE, Kind.LABEL},
    Kind.LABEL: {Kind.LOOSE, Kind.COUNT, Kind.ORDINAL},
    Kind.MONEY: {Kind.LOOSE},
    Kind.MEASURE: {Kind.LOOSE},
    Kind.ORDINAL: {Kind.LOOSE, Kind.LABEL},
}
_SENTENCES = re.compile(r"(?<=[.!?])\s+(?=[A-Z¿¡])|\n")


def ungrounded(text: str, sources: Sequence[str]) -> list[str]:
    """Each figure of the text that no source has, as written, once."""
    text = unicodedata.normalize("NFC", text)
    sources = [unicodedata.normalize("NFC", source) for source in sources]
    claimed = figures(text)
    if not claimed:
        return []
    known: dict[object, list[Figure]] = defaultdict(list)
    for source in sources:
        for figure in implied(source):
            known[figure.value].append(figure)
    missing = [claim for claim in claimed if not any(_supports(held, claim) for held in known[claim.value])]
    if not missing:
        return []
    # A quote that is cut short can read differently from the whole, and is grounded all the same.
    quotable = "\n".join(" ".join(source.split()) for source in sources)
    unquoted = "\n".join(part for part in _SENTENCES.split(text) if not _quoted(part, quotable))
    written = (text[claim.start : claim.end] for claim in missing)
    return [each for each in dict.fromkeys(written) if each.split()[0] in unquoted]


def _supports(held: Figure, claim: Figure) -> bool:
    if held.kind is not claim.kind and held.kind not in ALSO.get(claim.kind, ()):
        return False
    # A source that is silent on the period or on am and pm contradicts neither, but a year must be stated.
    return not claim.unit or held.unit == claim.unit or (not held.unit and claim.kind is not Kind.DATE)


def _quoted(sentence: str, quotable: str) -> bool:
    words = " ".join(sentence.split())
    if not words or words not in quotable:
        return False
    return bool(re.search(rf"(?<![\w@/-])(?<!\w[.,:]){re.escape(words)}(?![\w@/-]|[.,:]\w)", quotable))
