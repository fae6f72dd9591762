"""Which matter a colleague's text is about. Texts have no threads, so where it could be two, Clara asks."""

import re
from collections.abc import Mapping
from datetime import timedelta

from clara import clock
from clara.decisions.actions import Action, AttachText, Skip, tell
from clara.decisions.snapshots import StaffSnapshot
from clara.decisions.staff import fixed_forms, instructions
from clara.decisions.staff.fixed_forms import Command
from clara.escalation.drafts import Actor
from clara.records import Awaited, Matter, Message, Outgoing, Staff
from clara.templates.sentences import say

UNPLACED = "it does not say which matter it is about"
JUST_SETTLED = timedelta(hours=1)  # a text may still be a late answer to it, or a correction
# "#12 yes" names a matter. "12: yes" and "12" do too, if that is one of theirs; "12 dollars" and "12:30" never.
_NUMBERED = re.compile(r"\s*(?:# ?(?P<tag>\d{1,9})\b[\s:.,)-]*|(?P<bare>\d{1,9})(?: ?[:.)](?:\s+|$)|\s*$))")
_ANOTHER_NUMBER = re.compile(r"^[^\S\n]*(?:# ?(\d{1,9})\b|(\d{1,9}): )", re.MULTILINE)


def decide(seen: StaffSnapshot) -> list[Action]:
    assert seen.staff
    message, last, held, by = seen.message, seen.answered, seen.unnumbered, Actor(seen.staff, seen.message)
    texted = {matter.id: row for matter, row in seen.texted.items()}
    found = _NUMBERED.match(message.text)
    number, rest = (int(found["tag"] or found["bare"]), message.text[found.end() :]) if found else (0, "")

    if number in texted and not rest and held:
        return [AttachText(held, texted[number], held.text)]
    if number in texted and rest:
        if any(int(tag or bare) in texted for tag, bare in _ANOTHER_NUMBER.findall(rest)):
            return tell(by, None, say("phone.one_at_a_time"))
        return [*_set_aside(held), AttachText(message, texted[number], rest)]
    if not found and (seen.said_done or instructions.is_instruction(seen)):
        return [AttachText(message, None, message.text)]

    command = fixed_forms.command_in(fixed_forms.without_note(message.text), seen.staff.name)
    possible = in_hand(seen.texted, seen.staff, command)
    if found and (found["tag"] or (not rest and (held or len(possible) > 1))):  # none of theirs, or with no answer
        return tell(by, None, say("phone.which", matters=possible, held=bool(held and not rest)))
    if command and last and not last.matter_ids and _offers(last, command):
        return [AttachText(message, last, message.text)]
    if message.hazards and message.matter_id:
        return []  # it reported a new emergency, and the page is its answer
    if len(possible) > 1:
        waits = Skip(message, UNPLACED, until=Awaited.MATTER_NUMBER)
        return [*_set_aside(held), waits, *tell(by, None, say("phone.which", matters=possible, held=True))]
    return [AttachText(message, seen.texted[possible[0]] if possible else None, message.text)]


def in_hand(texted: Mapping[Matter, Outgoing], staff: Staff, command: Command | None = None) -> list[Matter]:
    """The matters that a colleague's text may be about."""
    recent = clock.now() - JUST_SETTLED
    live = [
        matter
        for matter, row in texted.items()
        if (staff.may_see(matter.property_id) or staff is matter.owner)
        and (matter.unanswered or matter.teach_back or max(matter.state_since, row.at) > recent)
    ]
    return [matter for matter in live if command and _offers(texted[matter], command)] or live


def _offers(row: Outgoing, command: Command) -> bool:
    return command.word.split()[0] in row.offer and command.word not in row.offer.get("used", ())


def _set_aside(held: Message | None) -> list[Action]:
    return [Skip(held, "a later text took its place", show=False)] if held else []
