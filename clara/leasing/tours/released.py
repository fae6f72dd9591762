"""Marks a colleague's words that may settle a tour, so that they are read once they have really gone."""

from clara.escalation import visitors
from clara.escalation.drafts import Draft
from clara.escalation.offers import Offer, TourWords
from clara.judges.commands.tours import names_a_tour
from clara.records import MatterKind, Person, Purpose, Stage

_MAY_ASK_FOR_ONE = (MatterKind.QUESTION, MatterKind.REQUEST, MatterKind.PERSONAL, MatterKind.HUMAN, MatterKind.DIRECT)


def mark(draft: Draft) -> None:
    person, proposal = draft.to, draft.proposal
    if draft.purpose not in (Purpose.RELEASE, Purpose.RELAY) or not (draft.statements and draft.matters):
        return
    matter, said = draft.matters[0], draft.statements[0]
    if not isinstance(person, Person) or person.stage is Stage.VENDOR or matter.kind not in _MAY_ASK_FOR_ONE:
        return
    asker = matter.asker(person)
    if asker and not said.policies and names_a_tour(said.question, said.text, asker.words, asker.message.subject):
        author_id = proposal.author_id if proposal and proposal.author_id else matter.owner.id
        words = TourWords(text=said.text, author_id=author_id, not_in_the_chat=visitors.withholds(draft))
        words.question = "" if asker.added or said.question in asker.message.words else said.question
        draft.offer = Offer(tour_words=words)
