"""Showing a manager what was proposed from the documents that they mailed, and approving what they were shown."""

from clara.decisions import actions
from clara.escalation import release
from clara.escalation.drafts import Actor, Draft
from clara.escalation.offers import Offer
from clara.loop.appliers.applying import Applying, apply
from clara.loop.slow_work import ShowProposals
from clara.records import Message, PolicyVersion, Property, Standing, Wake, WakeKind
from clara.teaching import approving
from clara.teaching.approving import is_ready, seal
from clara.templates.sentences import say

MOST_READY, MOST_APART = 40, 20  # in one mail


@apply.register
def queue_documents(action: actions.QueueDocuments, turn: Applying) -> None:
    assert action.by.message
    payload = {"property_id": action.place.id, "asked_in_id": action.by.message.id}
    turn.session.add(Wake(kind=WakeKind.DOCUMENTS, lane="documents", subject_id=action.message_id, payload=payload))


@apply.register
def show_proposals(action: ShowProposals, turn: Applying) -> list[Draft]:
    """All that waits from these documents, so that a second copy, or a second try, gets the list too."""
    session = turn.session
    message, place = session.get(Message, action.asked.asked_in_id), session.get_one(Property, action.asked.property_id)
    if not (message and message.staff and action.documents):
        return []
    names = {document.name for document in action.documents if document.outcome}
    waiting = [each for each in approving.waiting(session, [place.id]) if each.document in names]
    ready = [each for each in waiting if is_ready(each)][:MOST_READY]
    apart = [each for each in waiting if not is_ready(each)][:MOST_APART]
    lines = [say("documents.read", document=document, place=place) for document in action.documents]
    lines += [say("documents.unread", count=action.unread)] * bool(action.unread)
    if waiting:
        more = len(waiting) - len(ready) - len(apart)
        lines.append(say("documents.how", ready=ready, more=more, place=place))
        lines += [say("documents.proposal", number=n, version=each) for n, each in enumerate(ready, 1)]
        lines += [say("documents.apart")] * bool(apart)
        lines += [say("documents.proposal", number=n, version=each) for n, each in enumerate(apart, len(ready) + 1)]
    offer = Offer(approve=[(each.id, seal(each)) for each in (*ready, *apart)])
    return Actor(message.staff, message).tell(None, *lines, offer=offer)


@apply.register
def approve_proposals(action: actions.ApproveProposals, turn: Applying) -> list[Draft]:
    session, by, listed = turn.session, action.by, list(action.listed)
    numbers = action.numbers or range(1, len(listed) + 1)
    named = {n: version for n in numbers if (version := session.get(PolicyVersion, listed[n - 1][0]))}
    if not (by.staff.manages and all(by.staff.may_see(each.property_id) for each in named.values())):
        return by.tell(None, say("documents.managers_only"))
    as_shown = [each.id for n, each in named.items() if seal(each) == listed[n - 1][1]]
    live = approving.approve(session, as_shown, by.staff, only_ready=not action.numbers).live

    approved = [n for n, each in named.items() if each in live]
    left = {n: each for n, each in named.items() if each.standing is Standing.PROPOSED}
    decided = [n for n in numbers if n not in approved and n not in left]
    lines = [say("documents.approved", numbers=approved, place=live[0].policy.place if live else None)]
    lines += [say("documents.decided", numbers=decided)] * bool(decided)
    lines += [say("documents.left")] * bool(left)
    for number, version in left.items():  # shown as it now stands, so that its number approves it next time
        lines.append(say("documents.proposal", number=number, version=version))
        listed[number - 1] = version.id, seal(version)
    if named:
        place = next(iter(named.values())).policy.place
        if count := len(approving.waiting(session, [place.id])):
            lines.append(say("documents.waiting", count=count, place=place))
    return [*by.tell(None, *lines, offer=Offer(approve=listed)), *release.spread(session, live, by.staff)]
