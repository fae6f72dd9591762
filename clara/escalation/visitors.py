"""What a chat visitor who has proven no address may read in the chat. All else goes only to the address typed."""

import re

from clara.escalation.drafts import Draft
from clara.escalation.offers import Offer, Proposal
from clara.guards import balances, privacy
from clara.judges.readings import Scope
from clara.records import Audience, Matter, MatterKind, Person, Purpose
from clara.text import wording

_STATES_SOMETHING = re.compile(r"[.!:;,]\s|[\n\d]")


def is_unproven(person: Person) -> bool:
    return bool(person.chat_id) and not (person.email or person.phone or person.as_of)


def may_read(person: Person, matter: Matter, proposal: Proposal) -> bool:
    """Whether a colleague's words may appear in this person's chat. In doubt they may not."""
    return not is_unproven(person) or is_for_anyone(matter, proposal) or _only_asks(person, matter, proposal)


def withholds(draft: Draft) -> bool:
    """Whether a draft holds a colleague's words that must stay out of its reader's chat."""
    if draft.purpose not in (Purpose.RELEASE, Purpose.RELAY) or not isinstance(draft.to, Person):
        return False
    words = "\n".join(statement.text for statement in draft.statements)
    proposal = draft.proposal or Proposal(text=words, file_ids=list(draft.file_ids))
    return not may_read(draft.to, draft.matters[0], proposal) if draft.matters else is_unproven(draft.to)


def is_for_anyone(matter: Matter, proposal: Proposal) -> bool:
    lesson, text = proposal.lesson, proposal.text
    if proposal.file_ids or (lesson and lesson.audience is not Audience.PUBLIC):
        return False
    is_the_lesson = lesson is not None and wording.key(text) == wording.key(lesson.answer)
    # The audience gate stops a stored policy that is not public.
    if proposal.version_ids or proposal.from_the_units or (is_the_lesson and proposal.scope is Scope.GENERAL):
        return True
    # An answer that waited on the person's reply may hold for them alone.
    general = proposal.scope is Scope.GENERAL or (is_the_lesson and not matter.asked_of_person)
    return (general or matter.kind is MatterKind.EMERGENCY) and not _shows_signs(matter, text)


def has_another_address(matter: Matter, answered: Offer) -> bool:
    """Whether the visitor has given an address since the mail that a colleague is answering was written."""
    return bool((answered.version or 0) < matter.readdressed_in)


def _only_asks(person: Person, matter: Matter, proposal: Proposal) -> bool:
    """With no address, the chat is the one way to ask "Which apartment?", and staff have nobody's file in mind."""
    text = proposal.text.strip()
    bare = text.endswith("?") and not (_STATES_SOMETHING.search(text) or proposal.file_ids)
    impersonal = matter.general is not None or matter.kind is MatterKind.REPAIR
    return bare and impersonal and not person.stated_email and not _shows_signs(matter, text)


def _shows_signs(matter: Matter, text: str) -> bool:
    return bool(
        privacy.personal_in(text) or privacy.holds_secret(matter.question, text) or balances.speaks_of_one(text)
    )
