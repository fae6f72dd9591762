"""The applier for words that a colleague had Clara send to a person."""

from clara.decisions import actions
from clara.escalation import staff_mail, states
from clara.escalation.drafts import Draft, Statement
from clara.loop.appliers.applying import Applying, Changed, apply
from clara.outbox import routing
from clara.records import Channel, Event, Message, Purpose, tokens
from clara.records.people import why_suppressed
from clara.templates.sentences import say


@apply.register
def send_words(action: actions.SendWords, turn: Applying) -> list[Draft]:
    session, person, by = turn.session, action.person, action.by
    if person.on_hold:
        raise Changed
    line, statements = say("team_writes", text=action.text), [Statement(action.question, action.text)]
    draft = Draft(Purpose.RELAY, person, [line], action.place, statements=statements)
    routes = routing.to_person(turn.clara, session, draft, person)
    if not any(address and not why_suppressed(session, address) for _, address in routes):
        return by.tell(None, say("writing.no_address", person=person))

    # As for words from the desk, an empty message in their name is what a reply attaches to.
    theirs = {"sender": by.staff.email, "staff": by.staff, "property_id": action.place.id}
    written = Message(key=f"desk:{tokens.new()}", channel=Channel.CHAT, text="", direct=True, **theirs)
    session.add(written)
    session.flush()
    draft.written_in_id = written.id
    staff_mail.hold(session, person)
    for matter in action.waiting:
        states.record(session, matter, Event.NOTED, "wrote to them", by.staff)
    receipt = say("writing.sent", person=person, waiting=action.waiting)
    return [draft, *by.tell(None, receipt, purpose=Purpose.RECEIPT, about=draft)]
