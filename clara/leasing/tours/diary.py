"""When a property can give a tour, and who would host it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from enum import StrEnum
from typing import NamedTuple

from clara import clock
from clara.escalation.calendar import Calendar
from clara.escalation.owners import Team, in_line
from clara.judges.tours import When
from clara.leasing.tours.calendars import Span, Unread
from clara.records import Role, Staff, Tour

LEAST_NOTICE, OFFERED_NOTICE = timedelta(hours=1), timedelta(hours=3)
FURTHEST = timedelta(days=60)
OFFERED = 3
APART = timedelta(hours=1)  # between two times in one offer
NEARBY = 10  # days either side of those asked for
SPREAD = (time(10), time(14), time(16))  # aimed at, when no hour was asked for


class Taken(NamedTuple):
    tour_id: int
    host_id: int
    starts_at: datetime
    ends_at: datetime


class Obstacle(StrEnum):
    PAST = "past"
    TOO_SOON = "too_soon"
    CLOSED = "closed"
    TAKEN = "taken"


@dataclass(frozen=True)
class Diary:
    """One property's tours, as one turn sees them."""

    calendar: Calendar  # its week is the days for tours
    hours: Mapping[int, Sequence[tuple[time, time]]]  # by weekday: there may be a break
    length: timedelta
    team: Team
    taken: Sequence[Taken]  # by its team, at any property
    feed: Callable[[str], list[Span]]  # fetches a colleague's busy times
    moving: Tour | None = None  # which stands in nobody's way
    unread: dict[Staff, str] = field(default_factory=dict)  # whose feed failed, and why
    _busy: dict[Staff, list[Span]] = field(default_factory=dict)

    def hosts_on(self, day: date) -> list[Staff]:
        """Its leasing colleagues who are in that day or, if none is, its managers. Nobody's tour changes hands idly."""
        hosts = self.in_on(day, Role.LEASING) or self.in_on(day, Role.MANAGER) or self.in_on(day, Role.ADMIN)[:1]
        return sorted(hosts, key=lambda staff: not (self.moving and staff.id == self.moving.host_id))

    def in_on(self, day: date, *roles: Role) -> list[Staff]:
        here = (s for s in self.team.everyone if s not in self.team.bouncing and not (s.back_on and s.back_on > day))
        return in_line(sorted(here, key=lambda staff: staff.everywhere), *roles)

    def host_at(self, start: datetime) -> Staff | Obstacle:
        now, day = clock.now(), self.calendar.day_of(start)
        if start < now + LEAST_NOTICE:
            return Obstacle.PAST if start < now else Obstacle.TOO_SOON
        if not any(opens <= start <= closes - self.length for opens, closes in self._open_on(day)):
            return Obstacle.CLOSED
        return next((host for host in self.hosts_on(day) if self.is_free(host, start)), Obstacle.TAKEN)

    def has_a_tour(self, host: Staff, start: datetime) -> bool:
        theirs = (t for t in self.taken if t.host_id == host.id and not (self.moving and t.tour_id == self.moving.id))
        return any(t.starts_at < start + self.length and t.ends_at > start for t in theirs)

    def is_free(self, host: Staff, start: datetime) -> bool:
        if self.has_a_tour(host, start):
            return False
        busy = self._busy_times(host)
        return host not in self.unread and not any(first < start + self.length and last > start for first, last in busy)

    def offer(self, wanted: Sequence[When], unwanted: Sequence[When]) -> list[datetime]:
        """Up to three free times, spread out, and as near as may be to those wanted."""
        today, zone = self.calendar.today, self.calendar.zone
        asked = sorted({day for when in wanted for day in when.days if day >= today})
        first = max(today, (asked[0] if asked else today) - timedelta(NEARBY))
        last = min(today + FURTHEST, (asked[-1] if asked else today) + timedelta(NEARBY))
        starts = (at for n in range((last - first).days + 1) for at in self._starts(first + timedelta(n)))
        free = [at.astimezone(zone) for at in starts if isinstance(self.host_at(at), Staff)]
        free = [at for at in free if not any(when.covers(at) for when in unwanted)]
        hours = [When(earliest=w.earliest, latest=w.latest) for w in wanted if w.earliest or w.latest]
        aim = next((when.at for when in wanted if when.at), None)
        chosen: list[datetime] = []

        def distance(at: datetime, hour: time) -> tuple[object, ...]:
            days_off = min(abs(at.date() - day) for day in asked or [today - timedelta(1)])
            in_hours = not hours or any(when.covers(at) for when in hours)
            hour = hour if in_hours else hours[0].earliest or hours[0].latest or hour
            that_day = sum(other.date() == at.date() for other in chosen)
            return bool(days_off), not in_hours, that_day, days_off, abs(at - datetime.combine(at, hour, zone)), at

        for hour in SPREAD[:OFFERED]:
            spaced = [at for at in free if all(abs(at - other) >= APART for other in chosen)]
            if left := spaced or [at for at in free if at not in chosen]:
                chosen.append(min((distance(at, aim or hour), at) for at in left)[1])
        return sorted(chosen)

    def _open_on(self, day: date) -> list[Span]:
        spans = self.hours[day.weekday()] if self.calendar.is_office_day(day) else ()
        return [(self.calendar.at(day, opens), self.calendar.at(day, closes)) for opens, closes in spans]

    def _starts(self, day: date) -> Iterator[datetime]:
        for opens, closes in self._open_on(day):
            every = (opens + n * self.length for n in range((closes - opens) // self.length))
            yield from (at for at in every if at >= clock.now() + OFFERED_NOTICE)

    def _busy_times(self, host: Staff) -> list[Span]:
        if host not in self._busy:
            try:
                spans = self.feed(host.calendar_url) if host.calendar_url else []
            except Unread as why:
                spans, self.unread[host] = [], str(why)
            if self.moving and self.moving.host_id == host.id:  # their feed shows the invitation that they accepted
                own = (self.moving.starts_at, self.moving.ends_at)
                spans = [span for n, span in enumerate(spans) if span != own or own in spans[:n]]
            self._busy[host] = spans
        return self._busy[host]
