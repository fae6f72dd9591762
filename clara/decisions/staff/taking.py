"""TAKE, in reply to the list of mail that nobody answered before Clara."""

import re

from clara.decisions.actions import Action, TakeUnanswered, tell
from clara.decisions.snapshots import StaffSnapshot
from clara.decisions.staff import fixed_forms
from clara.escalation.drafts import Actor
from clara.escalation.offers import Offer
from clara.templates.sentences import say

_RANGE = re.compile(r"(?<!\d)(\d{1,3}) ?(?:[-–—]|to|through) ?(\d{1,3})(?!\d)")
_FILLERS = {"and", "number", "numbers", "them", "of", "it", "these", "yes", "ok", "hi"}
LONGEST = 2000  # characters


def decide(seen: StaffSnapshot, text: str, by: Actor) -> list[Action]:
    """Nothing if the reply is about something else. "Take all but 2" is asked about, never guessed at."""
    listed = seen.offer.take
    if not listed:
        return []
    words = words_in(text, by.staff.name)
    if not words or not ("take" in words or words[0] == "all" or words[0].isdigit()):
        return []
    every = [str(number) for number in range(1, len(listed) + 1)]
    named = [word for word in words if word != "take"]
    named = every if named in (["all"], ["everything"]) or (not named and len(listed) == 1) else named
    if words[0] != "take" or "?" in text or not named or not set(named) <= set(every):
        return tell(by, None, say("unanswered.which", count=len(listed)), offer=Offer(take=listed))
    return [TakeUnanswered(sorted(set(map(int, named))), listed, by)]


def words_in(text: str, writer: str) -> list[str]:
    """The words that count in a reply to a numbered list, with "1-3" as 1, 2 and 3."""
    spelled_out = _RANGE.sub(_each_number, text[:LONGEST])
    return [word for word in fixed_forms.bare_words(spelled_out, writer) if word not in _FILLERS]


def _each_number(span: re.Match[str]) -> str:
    return " ".join(map(str, range(int(span[1]), int(span[2]) + 1))) or "0"
