"""People who are shopping for a home, and the one follow-up that each may get."""

from datetime import datetime
from enum import StrEnum

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from clara.db import Table


class LeadEnd(StrEnum):
    """Why no follow-up is still to come."""

    FOLLOWED_UP = "followed_up"
    EARLIER = "earlier"  # they wrote before Clara followed anybody up
    TOUR = "tour"
    APPLIED = "applied"
    DECLINED = "declined"
    OPTED_OUT = "opted_out"
    WITH_STAFF = "with_staff"
    NOT_SHOPPING = "not_shopping"  # or that is in doubt
    UNREACHABLE = "unreachable"
    TOO_LATE = "too_late"


class Lead(Table):
    """One address of a prospect's. Those that state the same email or phone are one lead, kept on the first's row.

    They are never merged into one `Person`: anybody can state an address, and would then be shown its owner's thread.
    """

    __tablename__ = "leads"

    person_id: Mapped[int] = mapped_column(sa.ForeignKey("people.id"), primary_key=True, autoincrement=False)
    first_id: Mapped[int] = mapped_column(sa.ForeignKey("people.id"), index=True)  # their own, if they are the first
    email: Mapped[str] = mapped_column(default="", index=True)  # as stated, in lower case
    phone: Mapped[str] = mapped_column(default="", index=True)  # as stated, in E.164

    property_id: Mapped[int | None] = mapped_column(sa.ForeignKey("properties.id"))  # where they first shopped
    shopping_since: Mapped[datetime | None] = mapped_column(index=True)
    due_at: Mapped[datetime | None] = mapped_column(index=True)  # the next look at whether to follow up
    ended: Mapped[LeadEnd | None]
    followed_message_id: Mapped[int | None]  # their last before the follow-up, in whose thread that went
