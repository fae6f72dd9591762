"""Reports of danger outside a mail's new words: in the middle of a long text, in a quote, in the other alternative."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from clara.guards import life_safety
from clara.guards.life_safety import resemblance
from clara.mailbox.reading.body import holds_words, whole_text
from clara.mailbox.reading.earlier import SENTENCE_END, Earlier
from clara.mailbox.reading.new_words import tidy
from clara.mailbox.reading.phrases import Phrases
from clara.mailbox.reading.sections import parts_in
from clara.records.arrival import Arrival
from clara.records.vocabulary import Hazard, MessageKind

PASSAGE = 2_400  # characters
OVERLAP = 400
MOST_PASSAGES = 500  # that are searched for plain signs
MOST_COMPARED = 10  # with reported emergencies, which is slower
TOO_LONG = "it is too long to read all of it"

_CUES = Phrases("cues").words("cues")
_BREAKS = ("\n\n", ". ", ".\n", "! ", "!\n", "? ", "?\n", "\n", " ")  # the best first
_QUOTE_MARKS = re.compile(r"^[ \t>]++", re.MULTILINE)
_LETTERS = bytes(byte if chr(byte).isalpha() and byte < 128 else 32 for byte in range(256)).lower()


def with_overlooked_reports(arrival: Arrival, seen: Callable[[], Iterable[str]]) -> Arrival:
    """Add to the text each passage that reports a hazard which the text does not.

    `seen` gives the earlier mail that this one may be quoting: what Clara already has raises nothing again.
    """
    passages = list(dict.fromkeys(passage for text in texts_in(arrival.raw) for passage in _passages(text)))
    if len(passages) > MOST_PASSAGES:
        passages = _likeliest(passages, MOST_PASSAGES)
        arrival = replace(arrival, reason=arrival.reason or TOO_LONG)
    read = [arrival.text, *(writer.text for writer in (arrival.lead, arrival.forwarded) if writer)]
    reports = _plain_signs(passages, read, seen)
    if not reports and arrival.kind is MessageKind.MESSAGE:  # the classifier knows only how people write
        reports = _resemblances(passages, [*read, arrival.trimmed], seen)
    return _adding(arrival, "\n\n".join(reports)) if reports else arrival


def _plain_signs(passages: list[str], read: list[str], seen: Callable[[], Iterable[str]]) -> list[str]:
    alarming = [(passage, found) for passage in passages if (found := life_safety.hazards_in(passage))]
    if not alarming:
        return []
    heard = {hazard for text in read for hazard in life_safety.hazards_in(text)}
    earlier, reports = None, []
    for passage, found in alarming:
        if not heard.issuperset(found):
            earlier = earlier or Earlier(seen())
            unseen = earlier.taken_from(passage)
            if new := set(life_safety.hazards_in(unseen)) - heard:
                heard |= new
                reports.append(_around(unseen, new))
    return reports


def _resemblances(passages: list[str], read: list[str], seen: Callable[[], Iterable[str]]) -> list[str]:
    """The unread words that are most like a report of danger, unless what was read raises the alarm already."""
    unread = [rest for rest in map(Earlier(read).taken_from, _likeliest(passages, MOST_COMPARED)) if rest.strip()]
    if not unread:
        return []
    closest = (resemblance.closest(rest, None) for rest in map(Earlier(seen()).taken_from, unread))
    alarming = [each for each in closest if each and each.alarms]
    if not alarming or any(life_safety.hazards_in(text, by_words=True) for text in read):
        return []
    return [max(alarming, key=lambda each: each.odds).passage]


def texts_in(raw: bytes, depth: int = 0) -> Iterator[str]:
    """All that a person could be shown of a mail, and of the mails attached to it."""
    for number, part in enumerate(parts_in(raw)):
        if (number or depth) and (subject := part.headers.text("subject")):
            yield subject
        if part.is_mail and part.encoded and depth < 2:
            yield from texts_in(part.content, depth + 1)
        elif holds_words(part):
            yield whole_text(part)


def _passages(text: str) -> Iterator[str]:
    """They overlap, and are cut between sentences where there are any, so that no report is split."""
    text, start = _QUOTE_MARKS.sub("", text) if ">" in text else text, 0
    while len(text) - start > PASSAGE:
        end = _break(text, start + PASSAGE)
        yield text[start:end]
        start = _break(text, end - OVERLAP // 2)
    yield text[start:]


def _break(text: str, before: int) -> int:
    places = (text.rfind(mark, before - OVERLAP, before) for mark in _BREAKS)
    return next((at + 1 for at in places if at >= 0), before)


def _likeliest(passages: list[str], most: int) -> list[str]:
    """Those with the cues that the mail uses least, so that boilerplate about smoke alarms crowds out no report."""
    cues = [_CUES.intersection(each.encode().translate(_LETTERS).decode().split()) for each in passages]
    uses = Counter(cue for found in cues for cue in found)
    rarity = [sum(1 / uses[cue] for cue in found) for found in cues]
    chosen = sorted(range(len(passages)), key=lambda at: -rarity[at])[:most]
    return [passages[at] for at in sorted(chosen)]


def _around(passage: str, hazards: set[Hazard]) -> str:
    """The sentence that reports them with its neighbours, or else the whole passage."""
    ends = [0, *(found.end() for found in SENTENCE_END.finditer(passage)), len(passage)]
    for at in range(len(ends) - 1):
        if hazards.issubset(life_safety.hazards_in(passage[ends[at] : ends[at + 1]])):
            near = passage[ends[max(at - 1, 0)] : ends[min(at + 2, len(ends) - 1)]]
            if hazards.issubset(life_safety.hazards_in(near)):
                return tidy(near)
    return tidy(passage)


def _adding(arrival: Arrival, reports: str) -> Arrival:
    """It becomes doubtful, so that the added words never go out as a colleague's own."""
    lead, forwarded = (
        writer and replace(writer, text=f"{writer.text}\n\n{reports}".strip())
        for writer in (arrival.lead, arrival.forwarded)
    )
    return replace(arrival, text=f"{arrival.text}\n\n{reports}".strip(), lead=lead, forwarded=forwarded, doubtful=True)
