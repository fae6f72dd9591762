"""Takes off what is addressed to Clara: the greeting, the sign-off, "tell her", and words that steer her."""

import re
import unicodedata

from clara.judges.commands import phrases

# Mail clients wrap near 72 columns, so a line this long was probably not ended by its writer.
_WRAPPED = 58
_BULLET = re.compile(r"(?:[-*•]|\d{1,2}[.)]) ")
_JOINTS = " \n,;:-–—"


def body(text: str, writer: str) -> str:
    """The text on its writer's own lines, without a greeting or a sign-off."""
    text = _unwrap(text)
    if greeting := phrases.opens("greeting", text):
        text = text[greeting.end() :].lstrip(_JOINTS + ".!")
    text = phrases.without("vocative", text)
    lines = text.split("\n")
    for number, line in enumerate(lines):
        if _signs(line, writer, initials=number > 0) and all(
            _in_signature(later, writer) for later in lines[number + 1 :]
        ):
            lines = lines[:number]
            break
    text = "\n".join(lines)
    for joint in re.finditer(r"(?<=[.!?,]) | [-–—~]+ ?| (?=(?i:thanks|thx|ty)\b)", text):
        ending = text[joint.end() :]
        # "Ask Sam, Maya" is signed, but "Jan 5, M" would only look so.
        if len(ending) < 50 and _signs(ending, writer, initials=joint[0] != " "):
            return text[: joint.start()].rstrip(_JOINTS)
    return text.strip()


def unsteered(text: str) -> str:
    """The text without directions to Clara, such as "just this once" and "for all my properties"."""
    bare = phrases.without("steering", text)
    if bare == text:
        return text
    bare = re.sub(r"\( *\)|\"\"", "", bare)
    bare = re.sub(r"(?m)(^|[.!?] )[ ,;:.!–—-]+", r"\1", bare)
    bare = re.sub(r"[ ,;:–—-]{1,20}(?=[.!]( |$)|[,;] |$)", "", bare, flags=re.MULTILINE)
    bare = re.sub(" +", " ", bare).strip()
    return capitalised(bare) if phrases.find("correcting", text) else bare


def tidy(text: str) -> str:
    """The text without enclosing quotes, or the punctuation that a cut leaves at its ends."""
    text = text.strip(" \n,;:–—").removesuffix(" -")
    return text[1:-1] if re.fullmatch(r"[\"“][^\"“”]*[\"”]", text) else text


def capitalised(text: str) -> str:
    first = text.split(" ")[0]
    return text[:1].upper() + text[1:] if re.fullmatch(r"[a-zá-ú'’]+[,.!]?", first) else text


def _unwrap(text: str) -> str:
    visible = "".join(c for c in unicodedata.normalize("NFC", text) if unicodedata.category(c) != "Cf")
    lines: list[str] = []
    runs_on = False
    for raw in visible.splitlines():
        line = " ".join(raw.split())
        if line and runs_on and not _BULLET.match(line):
            lines[-1] += " " + line
        elif line:
            lines.append(line)
        runs_on = len(line) >= _WRAPPED and line[-1] not in ".!?:" and not _BULLET.match(line)
    return "\n".join(lines)


def _signs(line: str, writer: str, *, initials: bool = True) -> bool:
    names = phrases.words(writer)
    if initials and names:
        names += [names[0][0], names[-1][0], "".join(name[0] for name in names)]
    rest = phrases.words(phrases.without("sign_off", line))
    if rest != phrases.words(line) and len(rest) == 1 and re.search(r"[,-] ?[A-Z][a-z]+$", line):
        return True  # "Thanks, Liz", from Elizabeth
    if re.fullmatch(r"[-–—~]+[A-Z][A-Za-z]*", line):
        return True
    return bool(phrases.words(line)) and all(word in names for word in rest)


def _in_signature(line: str, writer: str) -> bool:
    titled = len(line.split()) <= 6 and all(word[0].isupper() for word in re.findall(r"[^\W\d]{4,}", line))
    return _signs(line, writer) or bool(phrases.find("contact", line)) or (titled and "$" not in line)
