"""What a decision may know of a home's repairs, and what it can do about one that is under way."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

from clara.decisions.actions import Action
from clara.escalation.drafts import Actor
from clara.judges.readings import Ask
from clara.judges.repairs import News, Progress
from clara.records import Matter, Message


@dataclass(frozen=True)
class HomeRepairs:
    theirs: Sequence[Matter] = ()  # not yet closed: their own and, if they are proven, their household's
    quoted: Matter | None = None  # the repair whose reference they give, whoever's it is
    visits_on_record: Sequence[str] = ()  # what each open work order for their home with a day ahead is about


class AdvanceRepair(Action):
    """Act on what a colleague says of a repair, without passing their words on."""

    matter: Matter
    progress: Progress
    by: Actor
    _: KW_ONLY
    tell: bool = True  # the resident, in Clara's own words
    receipt: bool = True


class LinkWorkOrder(Action):
    matter: Matter
    number: str


class TakeRepairBack(Action):
    """Return a scheduled or finished repair to its colleague."""

    matter: Matter
    message: Message
    news: News
    stated: Ask  # for its urgency, and permission to enter


class PassAlong(Action):
    """Add the sender to their household's repair, and show its owner what they wrote."""

    matter: Matter
    message: Message


class MarkFixed(Action):
    """The resident says that it is."""

    matter: Matter
    message: Message
