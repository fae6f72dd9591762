"""Documents that a manager mails to Clara, and APPROVE in reply to what she proposes from them."""

from collections.abc import Sequence

from clara.decisions.actions import Action, ApproveProposals, QueueDocuments, tell
from clara.decisions.snapshots import StaffSnapshot
from clara.decisions.staff import proof, taking
from clara.escalation.drafts import Actor
from clara.escalation.offers import Offer
from clara.escalation.unfinished import Unfinished
from clara.judges.readings import InstructionKind
from clara.records import Attachment, Channel, Message, Property
from clara.templates.sentences import say

# What mail programs attach by themselves: logos, cards, invitations and signatures.
_NO_DOCUMENT = ("image/", "audio/", "video/", "message/", "calendar", "/ics", "vcard", "signature", "ms-tnef")
_COVERING_NOTES = (InstructionKind.UNKNOWN, InstructionKind.THANKS, InstructionKind.WHAT_IS_POLICY)
_APPROVE = {"approve", "approved"}


def attached_to(message: Message) -> list[Attachment]:
    return [file for file in message.files if not any(kind in file.content_type for kind in _NO_DOCUMENT)]


def are_to_be_read(seen: StaffSnapshot, kind: InstructionKind, *, headed: bool) -> bool:
    """Not if the mail gives some other instruction. "Remember this" is none, unlike the `headed` "Remember: ..."."""
    return _brings_some(seen) and (kind in _COVERING_NOTES or (kind is InstructionKind.REMEMBER and not headed))


def left_unread(seen: StaffSnapshot, by: Actor) -> list[Action]:
    """For a mail that raised an alarm. Its files may tell of that emergency, and hold no policy."""
    if not (by.staff.manages and _brings_some(seen)):
        return []
    return tell(by, None, say("documents.alarmed", names=[file.name for file in attached_to(seen.message)]))


def _brings_some(seen: StaffSnapshot) -> bool:
    message = seen.message
    if message.channel is not Channel.EMAIL or seen.about or seen.only_copied or message.forwarded_from == "":
        return False
    return bool(attached_to(message))


def read(by: Actor, order: Unfinished, places: Sequence[Property]) -> list[Action]:
    if not by.staff.manages:
        return tell(by, None, say("documents.managers_only"))
    if len(places) != 1:
        return tell(by, None, say("colleague.which_property", places=places), offer=order)
    return [QueueDocuments(order.message_id, places[0], by)]


def approve(seen: StaffSnapshot, text: str, by: Actor) -> list[Action]:
    """Nothing if the reply is about something else. "Approve all but 2" is asked about, never guessed at."""
    listed = seen.offer.approve
    first, *named = taking.words_in(text, by.staff.name) or [""]
    tries = first.isdigit() or first in ("all", "send", "reject") or proof.says_yes(text)
    if not tries and _APPROVE.isdisjoint([first, *named]):
        return []
    named = [] if named in (["all"], ["everything"]) else named
    if first not in _APPROVE or "?" in text or not set(named) <= {str(n + 1) for n in range(len(listed))}:
        return tell(by, None, say("documents.which", count=len(listed)), offer=Offer(approve=listed))
    return [ApproveProposals(sorted(set(map(int, named))), listed, by)]
