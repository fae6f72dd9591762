"""The mail inside a forward, whether pasted in or attached."""

from collections.abc import Collection
from dataclasses import dataclass

from clara.mailbox.reading import quotes
from clara.mailbox.reading.body import body_of
from clara.mailbox.reading.headers import ADDRESS, Address, addresses
from clara.mailbox.reading.leads import lead_in
from clara.mailbox.reading.mime import Part
from clara.mailbox.reading.new_words import new_words, scrubbed
from clara.records.arrival import Writer

MOST_HANDS = 5  # colleagues who passed it on, one after another


@dataclass(frozen=True)
class Forward:
    text: str  # all of it, with whatever it quotes in turn
    subject: str
    sender: Address
    reply_to: Address
    mail: Part | None = None  # if it was attached

    def read(self) -> tuple[Writer, str]:
        """Its writer with their own words, and the earlier mail that they quote or forward."""
        subject = scrubbed(self.subject)
        if lead := lead_in(self.text, subject, self.sender, self.reply_to):
            return lead, ""
        words = new_words(self.text, self.sender, replying=bool(quotes.REPLY_SUBJECT.match(subject)))
        writer = Writer(self.sender.address, self.sender.name, text=words.text or words.trimmed, subject=subject)
        return writer, words.quoted if words.text or not words.trimmed else ""


def pasted(text: str, subject: str) -> Forward | None:
    """The mail that is pasted into a forward. In Outlook, only the subject tells a forward from a reply."""
    lines = quotes.lines_of(text)
    first = next(quotes.introductions(lines, replying=True), None)
    if not first or not (first.forwards or quotes.FORWARD_SUBJECT.match(subject)):
        return None
    if any(line.depth and line.text.strip() for line in lines[: first.start]):
        return None
    below = quotes.next_written(lines, first.end)
    depth = lines[below].depth if below < len(lines) else 0
    inner = "\n".join("> " * (line.depth - depth) + line.text for line in lines[first.end :] if line.depth >= depth)
    fields = first.fields
    return Forward(
        inner,
        fields.get("subject") or quotes.FORWARD_SUBJECT.sub("", subject, count=1),
        _person(fields.get("from", "")),
        _person(fields.get("reply-to", "")),
    )


def attached(mail: Part) -> Forward | None:
    """The first mail that is attached to this one."""
    inner = next((part.children[0] for part in mail.leaves() if part.children), None)
    if inner is None:
        return None
    headers = inner.headers
    return Forward(
        body_of(inner).text, headers.text("subject"), headers.address("from"), headers.address("reply-to"), inner
    )


def chain_from(forward: Forward, colleagues: Collection[str]) -> list[Forward]:
    """This forward and, for as long as a colleague only passed it on, the one inside it."""
    chain = [forward]
    while forward.sender.address in colleagues and len(chain) <= MOST_HANDS:
        inner = pasted(forward.text, forward.subject) or (attached(forward.mail) if forward.mail else None)
        if inner is None:
            break
        chain.append(forward := inner)
    return chain


def _person(value: str) -> Address:
    """`Dana <dana@example.net>`, `Dana [mailto:dana@example.net]`, or only a name."""
    value = value.replace("[mailto:", "<").replace("[", "<").replace("]", ">").strip("* ")
    if found := addresses(value):
        return found[0] if not any(map(str.isdigit, found[0].name)) else Address("", found[0].address)
    address = ADDRESS.search(value)
    return Address("", address[0].lower()) if address else Address(value.strip('"'))
