"""Keeping balances from colleagues whose role may not see them, in Clara's mail and in the threads that she shows."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal

from sqlalchemy.orm import Session

from clara.escalation import lessons
from clara.escalation.drafts import Draft
from clara.guards import balances
from clara.records import Attachment, Matter, MatterKind, Message, Outgoing, Person, PolicyVersion, Staff
from clara.templates.sentences import Line

WORK = (MatterKind.REPAIR, MatterKind.EMERGENCY)


@dataclass
class Amounts:
    """The figures in some conversations. A sum is hidden unless it is known to be a price."""

    prices: set[Decimal] = field(default_factory=set)
    owed: set[Decimal] = field(default_factory=set)

    def read_policies(self, versions: Iterable[PolicyVersion]) -> None:
        self.prices |= _prices_in(versions)

    def read(self, session: Session, row: Message | Outgoing) -> None:
        matter = session.get(Matter, row.matter_id) if row.matter_id else None
        used = row.version_ids if isinstance(row, Outgoing) else ()
        taught = lessons.policy_of(session, matter) if matter else None
        quoted = _prices_in([*(session.get_one(PolicyVersion, id_) for id_ in used), *filter(None, [taught])])
        # A figure in a policy, and the cost of a repair, are nobody's balance.
        self.prices |= quoted | (balances.sums(row.text) if matter and matter.kind in WORK else set())
        self.owed |= balances.found_in(row.text, _asked_before(matter)) - quoted
        self.owed |= _on_record([row.person, *(asker.person for asker in (matter.askers if matter else ()))])

    def hide_in(self, text: str) -> str:
        return balances.without(text, self.owed | ((balances.sums(text) | balances.found_in(text)) - self.prices))


def shown_to(session: Session, staff: Staff, row: Message | Outgoing, text: str) -> str:
    """Hidden by that row's figures alone, so that what is left says nothing of any other row."""
    if staff.sees_balances:
        return text
    amounts = Amounts()
    amounts.read(session, row)
    return amounts.hide_in(text)


def may_be_a_ledger(session: Session, file: Attachment) -> bool:
    """Clara cannot hide a figure inside a file. A photo of the fault is needed whatever else came with it."""
    message = session.get_one(Message, file.message_id)
    matter = session.get(Matter, message.matter_id) if message.matter_id else None
    about = " ".join((file.name.replace("_", " "), message.subject, message.text, _asked_before(matter)))
    return not file.content_type.startswith("image/") and balances.speaks_of_one(about)


def _asked_before(matter: Matter | None) -> str:
    """The question that may make a bare figure in this matter a balance."""
    return matter.question if matter and matter.kind not in WORK else ""


def hide_in_mail(draft: Draft, line: Line, text: str) -> str:
    """One line of a mail with its balances hidden. Policy stays whole, as do figures that the reader wrote."""
    if line.values.keys() & {"version", "versions", "lesson"}:
        return text
    owed = balances.found_in(text, "\n".join(map(_asked_before, draft.matters)))
    owed |= _on_record(asker.person for matter in draft.matters for asker in matter.askers)
    if any(matter.kind in WORK for matter in draft.matters):  # a bare number may say which door to go to
        owed &= balances.sums(text)
    if draft.replies_to and draft.replies_to.staff is draft.to:
        owed -= balances.amounts(draft.replies_to.text)
    return balances.without(text, owed)


def _prices_in(versions: Iterable[PolicyVersion]) -> set[Decimal]:
    return {amount for version in versions for amount in balances.amounts(version.answer)}


def _on_record(people: Iterable[Person | None]) -> set[Decimal]:
    return {abs(person.current.balance) for person in people if person and person.current.balance}
