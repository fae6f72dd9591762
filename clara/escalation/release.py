"""A colleague's words go to the people who are waiting for them."""

from collections.abc import Sequence

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara import clock
from clara.escalation import lessons, matters, states, visitors
from clara.escalation.drafts import Actor, Draft, Statement, to_asker, to_staff
from clara.escalation.offers import Offer, Proposal
from clara.guards import privacy
from clara.records import Asker, Audience, Event, Matter, MatterKind, Person, PolicyVersion, Purpose, Staff, State
from clara.teaching import writer
from clara.teaching.recall import as_known
from clara.templates.sentences import Line, say
from clara.text import wording

FEW_WORDS = 3


def carry_out(session: Session, matter: Matter, proposal: Proposal, by: Actor) -> list[Draft]:
    if matter.paging and proposal.does != "ask":  # whoever sends an answer has taken it on
        matters.take_over(session, matter, by.staff)
    if proposal.does != "correct" and not matter.unanswered:  # it had only been passed on
        states.move(session, matter, Event.REOPENED, "a colleague replied", by.staff)
    chosen = next((asker for asker in matter.askers if asker.id == proposal.asker_id), None)
    others = [] if proposal.to_all or proposal.does == "correct" else matters.leave_with(session, matter, chosen)
    matter.proposal, matter.draft = None, ""
    matter.first_reply_at = matter.first_reply_at or clock.now()
    if proposal.does in ("ask", "update"):
        return _keeping_it_open(session, matter, proposal, by) + others

    askers = matter.askers if proposal.to_all else [chosen] if chosen else matter.askers[:1]
    amends = proposal.does == "correct" and bool(matter.answer)
    template = "addition" if proposal.adds else "correction" if amends else "release"
    releases = [_release(session, asker, template, proposal) for asker in askers]
    if proposal.does == "correct" and not proposal.adds and matter.property_id:
        writer.drop_wording(session, matter.property_id, matter.question)  # these words had found the wrong answer
    learned = lessons.consider(session, matter, proposal, by.staff)
    author = session.get_one(Staff, proposal.author_id or by.staff.id)
    lines = [*_mailed_only(releases), *learned.lines]
    if len(askers) == 1 and visitors.withholds(releases[0]) and not askers[0].person.stated_email:
        # It cannot go yet, so the matter will reopen. SEND sends these words once they have given an address.
        matter.proposal = proposal.model_copy(update={"does": "answer", "lesson": None}).dump()
    lines += [say("receipt.also_wrote", asker=asker) for asker in askers if asker.added and not asker.reported]

    if proposal.remaining:
        _keep_the_rest(session, matter, proposal.remaining, author)
        lines.append(say("receipt.remaining", matter=matter))
    else:
        overruled = matter.answered_by if proposal.does == "correct" and not proposal.adds else None
        matter.answer = f"{matter.answer}\n{proposal.text}" if proposal.adds else proposal.text
        matter.answered_by = author
        if proposal.does == "correct":
            matter.version += 1
            states.record(session, matter, Event.CORRECTED, by=author)
        else:
            states.move(session, matter, Event.ANSWERED, by=author)
        if overruled and overruled is not author:
            others.append(to_staff(overruled, matter, Purpose.NOTE, say("reply.overruled", matter=matter)))

    if proposal.left_out and proposal.unseen_changes:
        learned.offer.version = matter.version
        learned.offer.left_out = Proposal(text="\n".join(proposal.left_out), does="correct", adds=True)
    sent = say("receipt.sent", askers=list(askers), proposal=proposal)
    receipt = _receipt(by, releases[0], proposal, sent, *lines, offer=learned.offer)
    return [*releases, *receipt, *others, *learned.drafts, *spread(session, learned.versions, by.staff)]


def spread(session: Session, versions: Sequence[PolicyVersion], by: Staff | None) -> list[Draft]:
    """A new public policy also answers whoever is still waiting on that very question."""
    drafts = []
    for version in versions:
        if version.audience is not Audience.PUBLIC:
            continue
        for matter in matters.asking_the_same(session, version.policy.place, version.question):
            proposal = Proposal(text=version.answer, version_ids=[version.id])
            drafts += [_release(session, asker, "release", proposal) for asker in matter.askers]
            matter.answer, matter.answered_by, matter.policy_id = version.answer, by, version.policy_id
            states.move(session, matter, Event.ANSWERED, "by a new policy", by)
    return drafts


def _receipt(
    by: Actor, about: Draft, proposal: Proposal, sent: Line, *news: Line, offer: Offer | None = None
) -> list[Draft]:
    """Words that went as their writer knew them, and taught nothing, earn only a line in the next daily mail."""
    matter = about.matters[0]
    at_once = news or proposal.unseen_changes or proposal.does == "correct"
    quiet = [] if at_once else by.mention(matter, say("daily.sent", matter=matter, proposal=proposal), about=about)
    return quiet or by.tell(matter, sent, *news, purpose=Purpose.RECEIPT, offer=offer, about=about)


def _release(session: Session, asker: Asker, template: str, proposal: Proposal) -> Draft:
    versions = [as_known(session.get_one(PolicyVersion, id_)) for id_ in proposal.version_ids]
    # The text may have been worded in the first asker's language. The lesson is the same answer in English.
    other_language = asker.person.current.language != asker.matter.askers[0].person.current.language
    text = proposal.lesson.answer if proposal.lesson and other_language else proposal.text
    lines = [say(template, asker=asker, answer=text, name_it=_needs_its_question(session, asker, text))]
    if proposal.remaining:
        lines.append(say("rest_to_come"))
    statement = Statement(asker.matter.question, text, versions)
    return to_asker(
        asker, Purpose.RELEASE, *lines, statements=[statement], proposal=proposal, file_ids=proposal.file_ids
    )


def _needs_its_question(session: Session, asker: Asker, text: str) -> bool:
    """Whether the reader could not tell what it answers: it is only a word or two, or they have asked other things."""
    if wording.related(text, asker.matter.question):
        return False
    others = sa.select(Asker.id).join(Matter).where(Asker.person_id == asker.person_id, Asker.id != asker.id)
    return len(text.split()) <= FEW_WORDS or bool(session.scalar(others.where(Matter.state != State.CLOSED).limit(1)))


def _mailed_only(drafts: Sequence[Draft]) -> list[Line]:
    readers = (draft.to for draft in drafts if visitors.withholds(draft))
    return [say("receipt.not_in_the_chat", person=to) for to in readers if isinstance(to, Person) and to.stated_email]


def _keep_the_rest(session: Session, matter: Matter, remaining: str, by: Staff) -> None:
    person = matter.askers[0].person
    personal = matter.kind is not MatterKind.QUESTION or privacy.personal_in(
        remaining, name=person.name, unit=person.unit
    )
    matter.question, matter.general = remaining, None if personal or privacy.unfit_to_repeat(remaining) else remaining
    matter.key = matter.general and wording.key(matter.general)
    matter.policy_id = None
    matter.suggestions, matter.part_answered = [], True
    if matter.kind is not MatterKind.EMERGENCY:  # it stays with the colleague who took it, and paging stays stopped
        states.move(session, matter, Event.HANDED_BACK, "answered in part", by)


def _keeping_it_open(session: Session, matter: Matter, proposal: Proposal, by: Actor) -> list[Draft]:
    """A question for the person, or word that an answer is on its way."""
    asks, statements = proposal.does == "ask", [Statement(matter.question, proposal.text)]
    line = say("team_asks", question=proposal.text) if asks else say("team_writes", text=proposal.text)
    drafts = [
        to_asker(a, Purpose.RELAY, line, statements=statements, file_ids=proposal.file_ids) for a in matter.askers
    ]
    if asks and matter.kind is not MatterKind.EMERGENCY:  # an emergency stays with the colleague who took it
        matter.asked_of_person = proposal.text
        if matter.state is not State.SCHEDULED:  # a visit stands, whether or not they reply
            states.move(session, matter, Event.ASKED_PERSON, by=by.staff)
    elif not asks:
        matter.version += 1
        states.record(session, matter, Event.NOTED, "told them that it is in hand", by.staff)
    sent = say("receipt.asked" if asks else "receipt.sent", matter=matter, askers=matter.askers, proposal=proposal)
    return drafts + _receipt(by, drafts[0], proposal, sent, *_mailed_only(drafts))
