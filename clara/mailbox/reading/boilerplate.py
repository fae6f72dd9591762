"""What servers and lawyers add to a mail: banners above, disclaimers and footers below."""

import re

from clara.mailbox.reading.phrases import Phrases

_PHRASES = Phrases("signatures")
# To the end of a sentence, across a wrapped line but never into a new sentence or paragraph.
_REST = r"(?:[^.!\n\]]|\.(?=\w)|\n(?-i:(?=[a-z<]))){0,400}+[.!]?[\]*]{0,3}"
_TAG = r"[\[*⚠️\t\x20]{0,6}%banner_tag%[\]*:!\s-]{1,8}"
_LABEL = (
    r"(?:[\[*]{1,3} ?%banner_label% ?[\]*]{1,3}:?"
    r"|(?!extern[oal]{1,2} ?:)%banner_label%(?: ?[:!]|(?=\n\n)|[.\s-]{1,3}(?=%banner_advice%)))"
)
_BANNER = _PHRASES.pattern(
    rf"(?m)^[\t\x20]{{0,8}}(?:{_TAG})?(?:{_LABEL}|\[?%banner%{_REST})(?: ?(?:%banner%|%banner_advice%){_REST}){{0,5}}"
)
# Proofpoint fences its banner in, under a preview that repeats the first words of the mail.
_WRAPPED_BANNER = re.compile(r"\A(?>.*?pfptBannerStart).*?pfptBannerEnd", re.DOTALL)
_SUBJECT_TAG = _PHRASES.pattern(r"\[(?:%banner_label%|ext)\]:? ?")
_CUE = _PHRASES.pattern(r"\b(?:%disclaimer_formula%|%disclaimer%)")
_FORMULA = _PHRASES.pattern(r"\b%disclaimer_formula%")
_ABOUT_MAIL = _PHRASES.pattern(r"\b%disclaimer%")
_FIRST_PERSON = _PHRASES.pattern(r"\b%first_person%\b")
_FOOTER = _PHRASES.pattern(r"\W{0,4}%footer%")
_HEADING = _PHRASES.pattern(r"\W{0,6}%disclaimer_heading%\W{0,6}")
_TOP = 3_000


def split_banners(text: str) -> tuple[str, str]:
    """The banners at the top, and the text without them."""
    top = _WRAPPED_BANNER.sub("", text[:_TOP])
    return "\n".join(_BANNER.findall(top)), _BANNER.sub("", top) + text[_TOP:]


def without_tag(subject: str) -> str:
    return _SUBJECT_TAG.sub("", subject)


def footers(lines: list[str]) -> set[int]:
    """The numbers of the lines that belong to a disclaimer or a footer."""
    found: set[int] = set()
    start = 0
    for end, line in enumerate([*lines, ""]):
        if not line.strip():
            if end > start:
                found.update(range(start + _footer_start(lines[start:end]), end))
            start = end + 1
    return found


def _footer_start(paragraph: list[str]) -> int:
    for number, line in enumerate(paragraph):
        if _FOOTER.match(line.strip()) or (len(paragraph) == 1 and _HEADING.fullmatch(line)):
            return number
    text = "\n".join(paragraph)
    if not 50 < len(text) < 4_000 or not _FORMULA.search(text) or not _ABOUT_MAIL.search(text):
        return len(paragraph)
    cues = list(_CUE.finditer(text))
    number = text.count("\n", 0, cues[0].start())
    start = text.rfind("\n", 0, cues[0].start()) + 1
    shares_a_line = re.search(r"[.?!]\s", text[start : cues[0].start()])
    if len(cues) < 3 or shares_a_line or _FIRST_PERSON.search(text, start):
        return len(paragraph)
    return number
