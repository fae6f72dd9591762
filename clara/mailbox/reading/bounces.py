"""A server's report that our mail did not arrive: to whom, for good or not, and which mail."""

import re

from clara.mailbox.reading.automatic import has_no_return_path
from clara.mailbox.reading.charsets import decode
from clara.mailbox.reading.headers import ADDRESS, Address
from clara.mailbox.reading.mime import Part
from clara.mailbox.reading.phrases import Phrases
from clara.records.arrival import Bounce

_PHRASES = Phrases("automatic")
_DAEMON = _PHRASES.pattern("%daemon%")
_POSTMASTER = _PHRASES.pattern("%postmaster%")
_SUBJECT = _PHRASES.pattern(r"(?:\[[^\]]{1,30}\] ?)?(?:\w{1,12} )?%bounce_subject%")
_DELAY = _PHRASES.pattern("%delay%")
_RETURNED = _PHRASES.pattern(r"(?m)^(?:[^\w\n]{0,20}|-[^\n]{0,40}|below this line is a )%returned_mail%")
_STATUS_FIELD = re.compile(
    r"^((?:final|original)-recipient|action|status|diagnostic-code) ?:(.*(?:\n[ \t].*){0,5})", re.I | re.M
)
_SERVER_SAID = re.compile(r"\b(?:[45]\d\d[ -]|[45]\.\d\.\d{1,3}\b).{0,200}")
_OTHER_HEADER = re.compile(r"^\W{0,8}(?:from|sender|message-id|reply-to|references):.*", re.I | re.M)
_MESSAGE_ID = re.compile(r"^[> ]{0,8}message-id:\s{0,8}(<[^<>\s]{1,998}>)", re.I | re.M)
_LONGEST = 60_000


def bounce_in(mail: Part, sender: Address, subject: str, text: str) -> Bounce | None:
    statuses = [part for part in mail.leaves() if part.type.endswith("delivery-status")]
    if not _is_report(mail, sender, subject, bool(statuses)):
        return None
    notice = _RETURNED.split(text, maxsplit=1)[0][:_LONGEST]
    recipients = _recipients(decode(statuses[0].content[:_LONGEST]) if statuses else text[:_LONGEST])
    failed = [each for each in recipients if each.get("action", "").startswith("fail")]
    delayed = [each for each in recipients if each.get("action", "").startswith("delay")]
    if recipients and not failed and not delayed and all("action" in each for each in recipients):
        return None  # a report of success
    reported = failed or delayed or recipients
    named = [each.get("original-recipient") or each.get("final-recipient", "") for each in reported]
    addresses = ADDRESS.findall(" ".join(named)) or ADDRESS.findall(mail.headers.all("x-failed-recipients"))
    said = _SERVER_SAID.search(notice)
    reason = (reported[0].get("diagnostic-code", "").split(";", 1)[-1] or reported[0].get("status")) if reported else ""
    return Bounce(
        addresses=tuple(dict.fromkeys(each.lower() for each in addresses or _named_in(notice, mail, text))),
        permanent=bool(failed) or not (delayed or _DELAY.search(f"{subject.partition(':')[0]}: {notice}")),
        reason=" ".join((reason or (said[0] if said else subject)).split())[:300],
    )


def returned(mail: Part, text: str) -> tuple[str, list[str]]:
    """The start of the mail that a report is about, and the ids that it gives for it."""
    parts = [part for part in mail.leaves() if part.type.startswith("message/") or "rfc822" in part.type]
    copy = "\n".join([*(decode(part.content[:_LONGEST]) for part in parts[:3]), text])
    return copy, _MESSAGE_ID.findall(copy)[:20]


def _is_report(mail: Part, sender: Address, subject: str, has_status: bool) -> bool:
    if mail.type == "multipart/report":
        return has_status or mail.parameters.get("report-type", "").lower() == "delivery-status"
    if _DAEMON.fullmatch(sender.mailbox) or "x-failed-recipients" in mail.headers:
        return True
    machine = has_no_return_path(mail.headers) or not sender.address or _POSTMASTER.fullmatch(sender.mailbox)
    return bool(machine and (has_status or _SUBJECT.match(subject)))


def _recipients(status: str) -> list[dict[str, str]]:
    """RFC 3464's fields, one group for each recipient."""
    groups = (
        {name.lower(): value.strip() for name, value in _STATUS_FIELD.findall(block)}
        for block in re.split(r"\n\r?\n", status)
    )
    groups_with_address = (each for each in groups if "final-recipient" in each or "original-recipient" in each)
    return [{**each, "action": each["action"].lower()} if "action" in each else each for each in groups_with_address]


def _named_in(notice: str, mail: Part, text: str) -> list[str]:
    """Where the report is only prose: the first address that is neither ours nor the server's.

    One at most, since a wrong guess stops mail to somebody who can be reached.
    """
    ours = {each.address for each in mail.headers.addresses("to", "from")}
    addressed = re.findall(r"(?im)^to:.{0,500}", returned(mail, text)[0])
    for address in ADDRESS.findall(" ".join([_OTHER_HEADER.sub("", notice), *addressed[:1]])):
        mailbox = address.partition("@")[0]
        if address.lower() not in ours and not _DAEMON.fullmatch(mailbox) and not _POSTMASTER.fullmatch(mailbox):
            return [address]
    return []
