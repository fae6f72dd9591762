"""The person and the question behind a listing site's lead or a web form."""

import re
from collections import defaultdict

from clara.mailbox.reading import quotes
from clara.mailbox.reading.automatic import NO_REPLY
from clara.mailbox.reading.headers import ADDRESS, Address
from clara.mailbox.reading.new_words import new_words, tidy
from clara.mailbox.reading.phrases import Phrases
from clara.mailbox.reading.signatures import PHONE
from clara.records.arrival import Writer

_PHRASES = Phrases("leads")
_SITES, _RELAYS = _PHRASES.table("sites"), _PHRASES.table("relays")
_FIELDS = {label: name for name, labels in _PHRASES.table("labels").items() for label in labels}
_SUBJECT = _PHRASES.pattern("%subject%")
_ROBOT = _PHRASES.pattern("%robot%")
_ROLE = _PHRASES.pattern("%role%")
_PLACE = _PHRASES.pattern(r"%place_in_subject% (.{3,200})")
_NAME = _PHRASES.pattern(r"(?:[^:]{1,30}: )?(.{2,60}?) %name_in_subject%")
_SAYS = _PHRASES.pattern(r"(?:new contact )?([^:\n@]{1,60}?) %says%: ?")
_FURNITURE = _PHRASES.pattern("%furniture%")
_LABELLED = re.compile(r"[-*•\s]{0,4}([^:*\t]{2,30}?)[*?]{0,2} ?(?:[:\t]\*{0,2}|$)")
_TABLE_ROW = re.compile(rf"({'|'.join(sorted(map(re.escape, _FIELDS), key=len, reverse=True))}) (?=(?-i:[^a-z]))", re.I)
_STREET = re.compile(r"\d{1,6} [^\n]{3,80}, [A-Z]{2}(?:,? \d{5})?")


def lead_in(text: str, subject: str, sender: Address, reply_to: Address, *, mass_mail: bool) -> Writer | None:
    site = _SITES.get(".".join(sender.domain.split(".")[-2:]), "")
    relay = sender.domain in _RELAYS
    robot = bool(site) or _is_robot(sender)
    reached = reply_to if reply_to.address != sender.address and not _is_robot(reply_to) else Address()
    if not robot and (not reached.address or quotes.REPLY_SUBJECT.match(subject)):
        return None
    fields = _fields(text)
    written = ADDRESS.search(fields["email"] or fields["name"])
    address = reached.address or (sender.address if relay else written[0].lower() if written else "")
    announced = bool(_SUBJECT.search(subject[:300]))
    form = bool(fields["question"] and (fields["name"] or written))
    personal = bool(reached.address) and reached.domain != sender.domain and not _ROLE.fullmatch(reached.mailbox)
    if not address or not (
        relay
        or form
        or (announced and (personal or written) and (robot or not mass_mail))
        or (personal and robot and not mass_mail)
    ):
        return None
    named, place = _NAME.match(subject), _PLACE.search(subject[:500])
    name = f"{fields['name'].partition('<')[0].strip()} {fields['surname']}".strip()
    street = _STREET.search(text[:5_000]) if site else None
    phone = PHONE.search(fields["phone"] or (text[:5_000] if site and (name or form) else ""))
    return Writer(
        address=address,
        name=max(name, named[1] if named else "", key=len) or reached.name or (sender.name if relay else ""),
        phone=phone[0] if phone else "",
        text=_question(fields, Address(name, address), free=relay or not site),
        subject=subject,
        place=fields["place"] or (place[1] if place else street[0] if street else ""),
        source=site or "web form",
    )


def _is_robot(sender: Address) -> bool:
    return bool(NO_REPLY.search(sender.mailbox) or _ROBOT.fullmatch(sender.mailbox))


def _question(fields: dict[str, str], writer: Address, *, free: bool) -> str:
    """A form or a relay may give the person's words with no label. A site's unlabelled words are its own."""
    question = fields["question"] or (fields["unlabelled"] if free else "")
    if question[:1] in '"“' and question[-1:] in '"”':
        question = question[1:-1]
    return tidy(question) if fields["question"] else new_words(question, writer, replying=True).text


def _fields(text: str) -> dict[str, str]:
    """Values by field. A value follows its label, or stands on the next line; a question may run on."""
    found: dict[str, list[str]] = defaultdict(list)
    field = "unlabelled"
    for line in map(str.strip, text.split("\n")):
        asking = field == "question"
        asked = found["question"]
        if label := _label(line, found, asking):
            field, line = label
            if field == "says":
                found["name"], field, line = (
                    found["name"] or [line.partition("\n")[0]],
                    "question",
                    line.partition("\n")[2],
                )
        elif _FURNITURE.match(line) or quotes.RULE.fullmatch(line):
            field = "other" if asked or not quotes.RULE.fullmatch(line) else field
            continue
        if line or field in {"question", "unlabelled"}:
            found[field].append(line)
            quotation = "".join(asked[:3])[:1] in '"“' and line.endswith(('"', "”"))
            if field not in {"question", "unlabelled"}:
                field = "other" if any(asked) else "unlabelled"
            elif field == "question" and quotation:
                field = "other"
    running = {name: "\n".join(found.pop(name, ())).strip() for name in ("question", "unlabelled")}
    return defaultdict(str, {name: lines[0][:200] for name, lines in found.items() if lines} | running)


def _label(line: str, found: dict[str, list[str]], asking: bool) -> tuple[str, str] | None:
    if not asking and not found["question"] and (says := _SAYS.match(line)):
        return "says", f"{says[1]}\n{line[says.end() :]}"
    for label in (_LABELLED.match(line), _TABLE_ROW.match(line)):
        field = label and _FIELDS.get(label[1].lower())
        if not label or not field:
            continue
        value = line[label.end() :].strip()
        # Inside the question, a line that only starts like a label is the person's own.
        own = label.re is _TABLE_ROW and field != "question" and (len(value.split()) > 8 or "?" in value)
        if not own and not (
            asking and field in {"other", "place"} and label.re is _TABLE_ROW and not value[:1].isdigit()
        ):
            return field, value
    return None
