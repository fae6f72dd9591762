"""Pairs each outsider's mail with what colleagues wrote back, and finds the property that it was about."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from sqlalchemy.orm import Session

from clara.guards import privacy
from clara.loop import identity, which_property
from clara.mailbox.letters import topic
from clara.records import Message, Person, Property, Stage
from clara.records.arrival import Arrival, Proof
from clara.records.names import first_name
from clara.records.office import staff_at
from clara.records.people import person_at
from clara.runtime import Clara


@dataclass(eq=False)
class Thread:
    question: Arrival
    replies: list[Arrival] = field(default_factory=list)  # oldest first
    before: "Thread | None" = None  # the exchange that the question follows
    person: Person | None = None  # if they are on file
    place: Property | None = None

    @property
    def address(self) -> str:
        return (self.question.lead.address if self.question.lead else "") or self.question.sender

    @property
    def name(self) -> str:
        written = self.question.lead.name if self.question.lead else self.question.sender_name
        return written or (self.person.name if self.person else "")


def when(mail: Arrival) -> datetime:
    assert mail.written_at
    return mail.written_at


def answered(clara: Clara, session: Session, mails: Sequence[Arrival]) -> tuple[list[Thread], int]:
    """The answered threads, oldest first, and a count of the replies whose question was not found."""
    questions: list[Thread] = []
    replies: dict[str, Arrival] = {}
    for mail in sorted(mails, key=when):
        ours = staff_at(session, mail.sender) or identity.is_ours(clara, session, mail.sender)
        if mail.from_sent_folder or (ours and mail.proof is Proof.VOUCHED and not mail.lead):
            replies[mail.key] = mail
        elif mail.lead or not ours:
            questions.append(Thread(mail))
    by_id = {each.question.message_id: each for each in questions}
    by_subject = defaultdict(list)
    for each in questions:
        each.before = next((by_id[id_] for id_ in each.question.references if id_ in by_id), None)
        by_subject[each.address, topic(each.question.subject)].append(each)

    alone, own = 0, {each.message_id for each in replies.values()}
    for reply in replies.values():
        readers = (*reply.to, *reply.cc)
        if reply.references:
            # A reply to a mail that is gone must not be taken for the answer to an earlier one in its thread.
            thread = by_id.get(next((id_ for id_ in reply.references if id_ not in own), "-"))
        else:
            alike = (each for to in readers for each in reversed(by_subject[to, topic(reply.subject)]))
            thread = next((each for each in alike if when(each.question) <= when(reply)), None)
        if thread is None:
            alone += bool(reply.references) and not reply.tokens
        elif not {thread.address, thread.question.reply_to}.isdisjoint(readers):  # else it was passed to someone
            thread.replies.append(reply)
    found = [each for each in questions if each.replies]
    for each in found:
        each.person = person_at(session, each.address)
        each.place = _place(session, each) or (each.before.place if each.before else None)
    return found, alone


def _place(session: Session, thread: Thread) -> Property | None:
    """By the signs that new mail is placed by. Where a prospect last asked says nothing of where they asked then."""
    question, person = thread.question, thread.person
    as_a_message = Message(
        to=[*question.to, *(reply.sender for reply in thread.replies)],
        cc=list(question.cc),
        subject=question.subject,
        text="\n".join(mail.text for mail in (question, *thread.replies)),
        relayed_property=question.lead.place if question.lead else "",
        person=person if person and person.stage not in (Stage.PROSPECT, Stage.VENDOR) else None,
        trimmed=question.trimmed,
        forwarded_subject="",
        forwarded_text="",
        unseen_quote="",
    )
    return which_property.find(session, as_a_message)


def writer_of(reply: Arrival, names: dict[str, str]) -> str:
    """The colleague's name, from `names` by address. Mail from a shared address is known by how it is signed."""
    if reply.sender in names:
        return names[reply.sender]
    signed = "\n".join([reply.sender_name, reply.trimmed[:200], reply.text.rstrip().rpartition("\n")[2][:30]])
    signers = {name for name in names.values() if any(privacy.names_in(signed, first_name(name)))}
    return signers.pop() if len(signers) == 1 else ""
