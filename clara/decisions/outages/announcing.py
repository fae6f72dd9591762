"""A manager has Clara write to all of a property's residents. She reads it back, and sends it on SEND."""

from collections.abc import Sequence

from clara import clock
from clara.decisions.actions import Action, UseOffer, tell
from clara.decisions.outages.actions import Announce, ReadBackAnnouncement
from clara.decisions.snapshots import StaffSnapshot
from clara.escalation.drafts import Actor
from clara.escalation.offers import Proposal
from clara.escalation.unfinished import Unfinished
from clara.guards import privacy
from clara.guards.screening import Lawfulness
from clara.judges.commands import announcements, stated_times
from clara.judges.outages import services_in
from clara.judges.readings import Instruction, InstructionKind, Judge
from clara.records import Property
from clara.templates.sentences import say
from clara.text import wording


def begin(seen: StaffSnapshot, judge: Judge, by: Actor, heard: announcements.Announcing) -> list[Action]:
    instruction = Instruction(InstructionKind.WRITE, heard.where, words=heard.words)
    order = Unfinished(instruction=instruction, message_id=seen.message.id, to_residents=True)
    unnamed = [place for place in seen.named if place in seen.theirs] if seen.named else seen.theirs
    return read_back(seen, judge, by, order, meant(seen, heard.where) if heard.where else unnamed)


def meant(seen: StaffSnapshot, where: str) -> list[Property]:
    """Their properties that every word fits. "The third floor" fits none."""
    words = _words(where)
    names = {place: [_words(name) for name in (place.name, place.address, *place.aliases)] for place in seen.theirs}
    exactly = [place for place in seen.theirs if words and words in names[place]]
    return exactly or [place for place in seen.theirs if words and words <= set().union(*names[place])]


def offered(seen: StaffSnapshot, order: Unfinished) -> list[Property]:
    return [place for place in seen.theirs if place.id == order.property_id]


def read_back(
    seen: StaffSnapshot, judge: Judge, by: Actor, order: Unfinished, places: Sequence[Property]
) -> list[Action]:
    if not by.staff.manages:
        return tell(by, None, say("announcement.managers_only"))
    words, place = order.instruction.words, places[0] if len(places) == 1 else None
    order = order.model_copy(update={"property_id": place and place.id, "send": [], "used": []})
    if place is None:
        line = say(
            "announcement.which", unknown="" if places else order.instruction.about, places=places or seen.theirs
        )
        return tell(by, None, line, offer=order)
    if place.is_off:
        return tell(by, None, say("writing.paused", home=place))
    if not wording.key(words):
        return tell(by, None, say("announcement.what", place=place), offer=order)
    if len(words) > announcements.LONGEST:
        return tell(by, None, say("announcement.too_long", most=announcements.LONGEST), offer=order)
    screening = judge.screen("", words, place.state)
    if screening.verdict is Lawfulness.UNLAWFUL:
        return tell(by, None, say("writing.unlawful", reason=screening.reason), offer=order)
    order.send = [Proposal(text=words, doubt=screening.reason)]
    found = {
        "doubt": screening.reason,
        "secret": privacy.holds_secret("", words),
        "personal": privacy.personal_in(words),
        "files": seen.message.files,
    }
    cautions = [say(f"announcement.caution.{name}", found=each) for name, each in found.items() if each]
    return [ReadBackAnnouncement(place, order, cautions, by)]


def send(seen: StaffSnapshot, judge: Judge, by: Actor, order: Unfinished) -> list[Action]:
    """Everything is checked again, since days may have passed since the read-back."""
    assert seen.asked
    places, (shown,) = offered(seen, order), order.send
    if not (places and by.staff.manages) or places[0].is_off:
        return read_back(seen, judge, by, order, places)
    place, now = places[0], clock.now()
    starts_at, stale_at = stated_times.stretch(shown.text, seen.asked.at.astimezone(place.zone))
    if stale_at <= now and stated_times.names_one(shown.text, seen.today):
        return tell(by, None, say("announcement.too_late"), offer=order.model_copy(update={"send": []}))
    news = judge.read_outage_news(shown.text) if services_in(shown.text) else None
    service = news.service if news and news.says in ("everyone", "back") else None
    if news and news.says == "back":
        starts_at = stale_at = now
    elif stale_at <= now:
        stale_at = now + stated_times.UNDATED_LASTS
    return [UseOffer(seen.asked, "send"), Announce(place, shown.text, service, starts_at, stale_at, by)]


def _words(name: str) -> set[str]:
    return set(wording.key(announcements.place_in(name)).split())
