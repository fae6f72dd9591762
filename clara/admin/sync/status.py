"""When each source of records was last read, and whether it is overdue or failing."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import pairwise

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara import clock
from clara.records import PmsRead, ReadState
from clara.records.pms_reads import report_senders
from clara.settings import Settings

SLACK = timedelta(hours=12)
NIGHTLY = timedelta(days=1)
WEEKLY = timedelta(days=7)  # what is expected of mailed reports until they have shown their rhythm
_RHYTHM_OVER = timedelta(days=70)
_FORGOTTEN_AFTER = timedelta(days=30)
_SETTLED = (ReadState.DONE, ReadState.FAILED, ReadState.REFUSED)


@dataclass(frozen=True)
class Status:
    name: str
    by_mail: bool
    read_at: datetime | None = None
    overdue: bool = False
    problem: str = ""  # why the latest read changed nothing
    skipped: list[str] = field(default_factory=list)

    @property
    def warning(self) -> str:
        if self.problem:
            return f"The latest read changed nothing. {self.problem}"
        mend = "check that the report is still scheduled" if self.by_mail else "run `clara sync` to see why"
        return f"It is overdue: {mend}." if self.overdue else ""


def of_all(session: Session, settings: Settings) -> list[Status]:
    """A system whose settings have been removed is still listed for a month, since its records now grow old."""
    lately = PmsRead.key.is_(None), PmsRead.at > clock.now() - _FORGOTTEN_AFTER
    systems = session.scalars(sa.select(PmsRead.source).where(*lately).distinct()).all()
    names = systems or ["Buildium"] * bool(settings.buildium_client_id)
    nightly = [_of(session, name, by_mail=False) for name in names]
    return nightly + [_of(session, address, by_mail=True) for address in report_senders(settings)]


def _of(session: Session, source: str, *, by_mail: bool) -> Status:
    def latest(*states: ReadState) -> PmsRead | None:
        its = sa.select(PmsRead).where(PmsRead.source == source, PmsRead.state.in_(states))
        return session.scalar(its.order_by(PmsRead.at.desc(), PmsRead.id.desc()).limit(1))

    good, held, settled = latest(ReadState.DONE), latest(ReadState.HELD), latest(*_SETTLED)
    problem = f"{held.reason} A manager has been asked by mail." if held else settled.reason if settled else ""
    if good is None:
        return Status(source, by_mail, problem=problem)
    overdue = clock.now() - good.at > (_usual_gap(session, good) if by_mail else NIGHTLY) + SLACK
    return Status(source, by_mail, good.at, overdue, problem, good.skipped)


def _usual_gap(session: Session, last: PmsRead) -> timedelta:
    """The longest of late, so that a weekend without a report is not taken for a fault."""
    lately = sa.select(PmsRead.at).filter_by(source=last.source, state=ReadState.DONE)
    times = session.scalars(lately.where(PmsRead.at > last.at - _RHYTHM_OVER).order_by(PmsRead.at)).all()
    longest = max((later - earlier for earlier, later in pairwise(times)), default=WEEKLY)
    return max(longest, NIGHTLY if last.at - times[0] >= WEEKLY else WEEKLY)
