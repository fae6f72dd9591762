"""Each time that the property-management system was read, through its API or from a mailed report, and how it went."""

import re
from datetime import date, datetime
from enum import StrEnum

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from clara import clock
from clara.db import Table
from clara.settings import Settings


class ReadState(StrEnum):
    WAITING = "waiting"  # a mailed file that is still to be read
    STARTED = "started"  # a call to the API that is under way, or that a crash cut off
    HELD = "held"  # until a manager says yes or no
    ALLOWED = "allowed"  # a manager has said yes, and it is still to be imported
    DONE = "done"
    FAILED = "failed"
    REFUSED = "refused"  # it was doubted, and no manager let it through
    OUTDATED = "outdated"  # a newer one was imported first


class PmsRead(Table):
    __tablename__ = "pms_reads"
    __table_args__ = (sa.Index(None, "source", "at"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    source: Mapped[str]  # the system's name, or the address that mailed the report
    state: Mapped[ReadState] = mapped_column(index=True)
    at: Mapped[datetime] = mapped_column(default=clock.now)
    made_at: Mapped[datetime] = mapped_column(default=clock.now)  # a mail may be delivered late

    key: Mapped[str | None] = mapped_column(unique=True)  # the same for every delivery of a mailed file
    file_name: Mapped[str] = mapped_column(default="")
    subject: Mapped[str] = mapped_column(default="")
    forwarded: Mapped[bool] = mapped_column(default=False)  # so nobody vouches for who made it
    # The file while it waits; only the columns that Clara reads while it is held; and then nothing.
    content: Mapped[bytes] = mapped_column(default=b"", deferred=True)
    tries: Mapped[int] = mapped_column(default=0)

    shape: Mapped[str] = mapped_column(default="")  # the same for every run of one report
    ending: Mapped[int] = mapped_column(default=0)  # an `Ending`: how surely its file was whole
    last_status: Mapped[str] = mapped_column(default="")  # of its last row, such as "notice"
    as_of: Mapped[date | None]
    property_ids: Mapped[list[int]] = mapped_column(default=list)
    skipped: Mapped[list[str]] = mapped_column(default=list)  # the properties in it that Clara does not have

    reason: Mapped[str] = mapped_column(default="")  # why it changed nothing
    told: Mapped[bool] = mapped_column(default=False)  # that reason was mailed to a manager
    leaving_ids: Mapped[list[int]] = mapped_column(default=list)  # the residents that they were asked about
    allowed_by_id: Mapped[int | None] = mapped_column(sa.ForeignKey("staff.id"))

    def close(self, state: ReadState) -> None:
        self.state, self.content, self.leaving_ids = state, b"", []


def report_senders(settings: Settings) -> list[str]:
    """The addresses whose mailed reports are imported."""
    return list(dict.fromkeys(re.findall(r"[^\s,;<>]+", settings.reports_from.lower())))
