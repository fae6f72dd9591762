"""The person and the question behind a listing site's lead, a web form or a group's address."""

import re

from clara.mailbox.reading import quotes
from clara.mailbox.reading.automatic import through_group
from clara.mailbox.reading.closings import PHONE
from clara.mailbox.reading.forms import fields_of
from clara.mailbox.reading.headers import ADDRESS, Address, Headers
from clara.mailbox.reading.new_words import new_words, tidy
from clara.mailbox.reading.phrases import Phrases
from clara.records import tokens
from clara.records.arrival import WEB_FORM, Writer
from clara.text.no_reply import takes_no_replies

_PHRASES = Phrases("leads")
_SITES, _RELAYS = _PHRASES.table("sites"), _PHRASES.words("relays")
_SUBJECT = _PHRASES.pattern("%subject%")
_FORM_SENDER = _PHRASES.pattern("%form_sender%")
_ROLE = _PHRASES.pattern("%role%")
_PLACE = _PHRASES.pattern(r"%place_in_subject% (.{3,200})")
_NAME = _PHRASES.pattern(r"(?:[^:]{1,30}: )?(.{2,60}?) %name_in_subject%")
_FIRST_PERSON = _PHRASES.pattern(r"\b%first_person%\b")
_ASKS = _PHRASES.pattern(r"\b%first_person%\b|\?(?!\S)")
_PAPERWORK = _PHRASES.pattern(r"\b%paperwork%\b")
_STREET = re.compile(r"\b\d{1,6} [^\n]{3,80}, [A-Z]{2}\b(?:,? \d{5})?")
_TOP = 5_000


def lead_in(
    text: str, subject: str, sender: Address, reply_to: Address, *, listed: bool = False, automatic: bool = False
) -> Writer | None:
    """`listed` says that it has a mailing list's headers, as leads and newsletters both may, and `automatic` that it
    is a machine's mail if it is no lead."""
    site = _SITES.get(".".join(sender.domain.split(".")[-2:]), "")
    relay = sender.domain in _RELAYS
    robot = bool(site) or _is_robot(sender)
    reached = reply_to if reply_to.address != sender.address and not _is_robot(reply_to) else Address()
    in_thread = quotes.REPLY_SUBJECT.match(subject) or quotes.FORWARD_SUBJECT.match(subject)
    if tokens.found_in(reply_to.address):  # a copy of Clara's own mail
        return None
    if not robot and (in_thread or not (reached.address or automatic)):
        return None

    if quotes.REPLY_SUBJECT.match(subject):
        text = new_words(text, sender, replying=True).text
    fields = fields_of(text)
    written = ADDRESS.search(fields["email"] or fields["name"])
    personal = bool(reached.address) and not _ROLE.fullmatch(reached.mailbox)
    if written and not personal and not relay:
        reached = Address("", written[0].lower())
    address = reached.address or (sender.address if relay else "")
    announced = bool(_SUBJECT.search(subject[:300])) and (personal or bool(written))
    filled_in = bool(fields["question"] and (fields["name"] or written))
    # An invoice or a signing request also names a person in Reply-To, but asks nothing.
    question = _FIRST_PERSON if listed or _PAPERWORK.search(subject[:300]) else _ASKS
    asks = _FORM_SENDER.fullmatch(sender.mailbox) or ((site or not listed) and question.search(text))
    passed_on = (robot or _ROLE.fullmatch(sender.mailbox)) and personal and reached.domain != sender.domain and asks
    if not address or not (relay or announced or filled_in or passed_on):
        return None

    named, place = _NAME.match(subject), _PLACE.search(subject[:500])
    name = f"{fields['name'].partition('<')[0].strip()} {fields['surname']}".strip()
    name = max("" if "@" in name else name, named[1] if named else "", key=len)
    street = _STREET.search(text[:_TOP]) if site else None
    phone = PHONE.search(fields["phone"] or (f"{fields['question']}\n{fields['unlabelled']}"[:_TOP] if name else ""))
    framed = bool(site and _SUBJECT.search(subject[:300])) and not in_thread
    return Writer(
        address=address,
        name=name or reached.name or (sender.name if relay else ""),
        phone=phone[0] if phone else "",
        text=tidy(fields["question"]) or _unlabelled(fields, Address(name, address), framed),
        subject=subject,
        place=fields["place"] or (place[1] if place else street[0] if street else ""),
        source=site or WEB_FORM,
        stated_email=written[0].lower() if written and written[0].lower() != address else "",
    )


def behind_group(headers: Headers, sender: Address) -> Address:
    """The real writer of a mail on which a mailing list has put its own address in From."""
    if through_group(headers) and " via " in sender.name:
        return headers.address("x-original-from", "x-original-sender", "reply-to")
    return Address()


def personal_reply_to(headers: Headers) -> str:
    """Another address at which a person asks for replies: not a program's, a department's or a list's."""
    asked = headers.address("reply-to")
    in_the_mail = asked.address in (each.address for each in headers.addresses("from", "to"))
    impersonal = _is_robot(asked) or _ROLE.fullmatch(asked.mailbox) or tokens.found_in(asked.address)
    return "" if in_the_mail or impersonal or through_group(headers) else asked.address


def _is_robot(sender: Address) -> bool:
    return takes_no_replies(sender.address) or bool(_FORM_SENDER.fullmatch(sender.mailbox))


def _unlabelled(fields: dict[str, str], writer: Address, among_sites_words: bool) -> str:
    words = new_words(fields["unlabelled"], writer, replying=True).text
    if among_sites_words:
        return "\n\n".join(filter(_FIRST_PERSON.search, words.split("\n\n")))
    return words
