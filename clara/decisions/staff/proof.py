"""Mail under a colleague's name that is not proven to be theirs. Nothing happens but "Was this you?"."""

from collections.abc import Sequence

from clara.decisions.actions import Action, AskIfItWasThem, Skip
from clara.decisions.snapshots import StaffSnapshot
from clara.escalation import clocks
from clara.judges import commands as fixed
from clara.records import Awaited, Matter, Message, State
from clara.records.arrival import Proof
from clara.records.matters import ERASED

UNPROVEN = "the sender could not be confirmed"


def is_vouched(message: Message) -> bool:
    return message.proof is Proof.VOUCHED or message.from_sent_folder


def is_closed(matter: Matter, message: Message) -> bool:
    """After Clara has been stopped, mail is read before the clock that closes a resolved matter strikes.

    An erased matter needs no proof: a reply to it sends and teaches nothing, and asking would quote it again.
    """
    if matter.question == ERASED:
        return False
    overdue = matter.state is State.RESOLVED and message.at >= matter.state_since + clocks.CLOSE_AFTER
    return overdue or matter.state is State.CLOSED


def says_yes(text: str) -> bool:
    """A plain yes is as good as SEND. "OK" and "Confirmed" are not: a responder may say those to any mail."""
    return fixed.is_plain_yes(text)


def ask_if_it_was_them(seen: StaffSnapshot, about: Sequence[Matter], doubted: Message | None = None) -> list[Action]:
    """Set an unproven mail aside, and ask the colleague whether they sent it.

    `doubted` is an earlier message that this one failed to confirm. They are shown that one again.
    """
    message, staff = seen.message, seen.message.staff
    assert staff
    skip = Skip(message, UNPROVEN, until=Awaited.CONFIRMATION)
    # Mail to a person matters only if they have an open matter, which Clara would otherwise go on chasing.
    if message.hazards or (message.direct and not seen.in_hand):
        return [skip]
    matter = about[0] if len(about) == 1 and staff.may_see(about[0].property_id) else None
    return [AskIfItWasThem(message, doubted or message, matter), skip]
