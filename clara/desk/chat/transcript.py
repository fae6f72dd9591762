"""What one visitor may see: the lines that they typed, and those that were sent to them."""

from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara.records import Channel, Message, Outgoing, Purpose
from clara.records.outbox import GONE

LATEST = 100  # of each side


@dataclass(frozen=True)
class Transcript:
    lines: list[Message | Outgoing]

    @property
    def awaiting_reply(self) -> Outgoing | None:
        """Clara's last line, if they have said nothing since."""
        return last if self.lines and isinstance(last := self.lines[-1], Outgoing) else None

    @property
    def suggestions(self) -> list[dict[str, Any]]:
        return self.awaiting_reply.did_you_mean if self.awaiting_reply else []

    @property
    def asks_for_email(self) -> bool:
        return any(isinstance(line, Outgoing) and line.asks_for_email for line in self.lines)

    @property
    def just_asked_for_email(self) -> bool:
        """Clara did, or a colleague may have."""
        return self.staff_await_reply or (self.awaiting_reply is not None and self.awaiting_reply.asks_for_email)

    @property
    def staff_await_reply(self) -> bool:
        return self.awaiting_reply is not None and self.awaiting_reply.purpose in (Purpose.RELAY, Purpose.CHECK_IN)


def of(session: Session, visitor_id: str) -> Transcript:
    theirs = sa.select(Message).filter_by(sender=visitor_id, channel=Channel.CHAT).order_by(Message.id.desc())
    hers = sa.select(Outgoing).filter_by(to=visitor_id).where(GONE).order_by(Outgoing.id.desc())
    lines: list[Message | Outgoing] = [*session.scalars(theirs.limit(LATEST)), *session.scalars(hers.limit(LATEST))]
    return Transcript(sorted(lines, key=_position))


def _position(line: Message | Outgoing) -> tuple[object, ...]:
    """Within one tick of the clock, a reply stands under what it answers."""
    return (line.at, line.id, 0) if isinstance(line, Message) else (line.at, line.replies_to_id or 0, line.id)
