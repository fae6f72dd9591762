"""What a decision can do about an outage or an announcement. The appliers are in `clara.loop.appliers.outages`."""

from dataclasses import KW_ONLY
from datetime import datetime

from clara.decisions.actions import Action, JoinMatter, OpenMatter
from clara.escalation.drafts import Actor
from clara.escalation.unfinished import Unfinished
from clara.judges.readings import Ask
from clara.records import Property, Service
from clara.repairs.outages import KnownOutage
from clara.templates.sentences import Line


class MarkAsOutage(Action):
    """Let later reports of the same service join the repair that this one opens."""

    opening: OpenMatter
    service: Service


class JoinOutage(JoinMatter):
    _: KW_ONLY
    place: Property
    service: Service
    known: KnownOutage
    ask: Ask


class ReadBackAnnouncement(Action):
    """Show a manager the exact words, and how many would get them."""

    place: Property
    order: Unfinished
    cautions: list[Line]
    by: Actor


class Announce(Action):
    place: Property
    text: str
    service: Service | None
    starts_at: datetime
    stale_at: datetime
    by: Actor


class GoOnAnnouncing(Action):
    announcement_id: int
