"""Letting a doubted read through, or dropping it. The import itself is slow work, done by `admin.sync`."""

from clara.decisions.actions import DecideHeldRead
from clara.escalation.drafts import Draft
from clara.loop.appliers.applying import Applying, apply
from clara.records import PmsRead, ReadState
from clara.templates.sentences import say


@apply.register
def decide_held_read(action: DecideHeldRead, turn: Applying) -> list[Draft]:
    read = turn.session.get_one(PmsRead, action.read_id, with_for_update=True)
    if read.state is not ReadState.HELD:
        return action.by.tell(None, say("sync.settled", read=read))
    if action.yes:
        read.state, read.allowed_by_id, read.tries = ReadState.ALLOWED, action.by.staff.id, 0
        return []  # they hear once it is imported
    read.close(ReadState.REFUSED)
    return action.by.tell(None, say("sync.dropped"))
