"""The Event Webhook's batches, as receipts."""

from collections.abc import Iterator
from typing import Literal

from pydantic import BaseModel, Field, ValidationError

from clara.loop.receipts import Receipt
from clara.mailbox.servers import quoted

TOKEN_ARGUMENT = "clara_token"

_OUTCOMES: dict[str, Literal["delivered", "deferred", "failed"]] = {
    "delivered": "delivered",
    "deferred": "deferred",
    "bounce": "failed",
    "dropped": "failed",
}
_DROPPED_AS_DEAD = {"bounced address", "invalid"}


class Event(BaseModel):
    event: Literal["delivered", "deferred", "bounce", "dropped"]
    sg_event_id: str
    email: str
    sg_message_id: str | None = None
    token: str = Field("", alias=TOKEN_ARGUMENT)
    type: str | None = None  # of a bounce: "blocked" is about this mail, not the address
    reason: str | None = None
    response: str | None = None


def receipts_in(batch: list[object]) -> Iterator[Receipt]:
    for entry in batch:
        try:
            event = Event.model_validate(entry)
        except ValidationError:  # an open, a click or the like
            continue
        # The account may send other mail too. Only a late bounce comes with no mark of whose it is.
        if not event.token and (event.sg_message_id or event.event != "bounce"):
            continue
        reason = quoted(event.reason or event.response or "")
        hard_bounce = event.event == "bounce" and event.type != "blocked"
        yield Receipt(
            key=f"sendgrid:{event.sg_event_id}",
            outcome=_OUTCOMES[event.event],
            token=event.token,
            provider_id=(event.sg_message_id or "").partition(".")[0],
            address=event.email.lower(),
            reason=reason,
            dead_address=hard_bounce or (event.event == "dropped" and reason.lower() in _DROPPED_AS_DEAD),
        )
