"""A manager's yes or no to a read of the property-management system that Clara doubted."""

from clara.decisions.actions import Action, DecideHeldRead, tell
from clara.decisions.snapshots import StaffSnapshot
from clara.decisions.staff import instructions, proof
from clara.escalation.drafts import Actor
from clara.escalation.offers import Offer
from clara.judges import commands as fixed
from clara.templates.sentences import say


def decide(seen: StaffSnapshot, text: str, by: Actor) -> list[Action]:
    """Nothing if the reply is about something else."""
    read_id, yes = seen.offer.held_read, proof.says_yes(text)
    if read_id is None or seen.answered is None or seen.message.hazards:
        return []
    plain = yes or fixed.verdict(text) is False
    if not plain and (instructions.is_new_subject(seen) or instructions.is_thanks(seen)):
        return []
    if not (by.staff.manages and (by.staff.everywhere or by.staff.id == seen.answered.staff_id)):
        return tell(by, None, say("sync.not_yours"))
    if not plain:
        return tell(by, None, say("sync.yes_or_no"), offer=Offer(held_read=read_id))
    return [DecideHeldRead(read_id, yes, by)]
