"""Actions on an outage or an announcement."""

from clara import clock
from clara.decisions.outages import actions
from clara.escalation import clocks, crowds, matters
from clara.escalation.drafts import Draft
from clara.loop.appliers.applying import Applying, Changed, apply
from clara.records import Announcement, Matter, Purpose, Urgency
from clara.repairs import announcements, outages
from clara.templates.sentences import say


@apply.register
def mark_as_outage(action: actions.MarkAsOutage, turn: Applying) -> None:
    assert action.opening.place
    known = outages.known_at(turn.session, action.opening.place).get(action.service)
    if known and known.matter_id:  # a neighbour's report opened one while this was being read
        raise Changed
    turn.matter(action.opening).service = action.service


@apply.register
def join_outage(action: actions.JoinOutage, turn: Applying) -> list[Draft]:
    session, message, ask = turn.session, action.message, action.ask
    assert message.person
    matter = session.get_one(Matter, action.matter_id)
    known = outages.known_at(session, action.place).get(action.service)
    if known is None or (known.matter_id, known.notice) != (matter.id, action.known.notice):
        raise Changed
    turn.found[action], before = matter, len(crowds.homes(matter))
    if asker := matter.asker(message.person.current):
        matters.add_words(asker, message, action.words)
    else:
        outages.gather(session, matter)
        matters.add_asker(session, matter, message.person.current, message, action.words)
    if ask.habitability and not matter.habitability:
        matter.habitability, matter.urgency = ask.habitability, Urgency.URGENT
        clocks.wind(session, matter)
    return outages.tell_the_owner(session, matter, before, known)


@apply.register
def read_back_announcement(action: actions.ReadBackAnnouncement, turn: Applying) -> list[Draft]:
    place = action.place
    reached, unreached = announcements.head_count(turn.session, place, texting=turn.clara.settings.phone_enabled)
    if not reached:
        return action.by.tell(None, say("announcement.nobody", place=place, unreached=unreached))
    words = action.order.instruction.words
    line = say("announcement.read_back", place=place, text=words, reached=reached, unreached=unreached)
    return action.by.tell(
        None, line, *action.cautions, say("announcement.send"), purpose=Purpose.READ_BACK, offer=action.order
    )


@apply.register
def announce(action: actions.Announce, turn: Applying) -> list[Draft]:
    assert action.by.message
    announcement = Announcement(
        property_id=action.place.id,
        staff_id=action.by.staff.id,
        message_id=action.by.message.id,
        text=action.text,
        service=action.service,
        starts_at=action.starts_at,
        stale_at=action.stale_at,
        due_at=clock.now(),
    )
    turn.session.add(announcement)
    turn.session.flush()
    return announcements.go_on(turn.session, announcement, texting=turn.clara.settings.phone_enabled)


@apply.register
def go_on_announcing(action: actions.GoOnAnnouncing, turn: Applying) -> list[Draft]:
    announcement = turn.session.get_one(Announcement, action.announcement_id)
    return announcements.go_on(turn.session, announcement, texting=turn.clara.settings.phone_enabled)
