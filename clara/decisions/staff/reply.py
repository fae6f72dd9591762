"""One colleague's words about one matter, and what the judge made of them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from typing import Any

from clara.decisions import replacing
from clara.decisions.actions import Action, tell
from clara.decisions.snapshots import MatterInHand, Policies
from clara.decisions.staff import fixed_forms
from clara.escalation.drafts import Actor
from clara.escalation.offers import Offer, Proposal
from clara.escalation.requests import in_its_circumstances
from clara.escalation.sisters import SisterAnswer
from clara.guards import fair_housing, privacy
from clara.guards.screening import Lawfulness, Screening, strictest
from clara.judges import commands as fixed
from clara.judges import trimming
from clara.judges.picture import Colleague, ReplyPicture
from clara.judges.readings import Judge, Lesson, ReplyKind, ReplyReading, Scope
from clara.judges.repairs import Progress, Work
from clara.records import Audience, Matter, MatterKind, Outgoing, Purpose, Staff
from clara.teaching.audiences import personal_in
from clara.templates.sentences import Line, render, say
from clara.text import wording

# A wording that keeps less than this share of a colleague's words, such as a translation, is shown to them at once.
ALIKE = 0.4
FEW_WORDS, MOST_COMPARED = 3, 400


@dataclass(frozen=True)
class Reply:
    in_hand: MatterInHand
    by: Actor
    text: str  # without anything after "note:"
    reading: ReplyReading
    screening: Screening
    replacing: Proposal  # holds only what its lesson would replace
    answered: Outgoing | None = None  # the mail that it replies to
    added: Sequence[Staff] = ()  # colleagues newly copied in
    file_ids: Sequence[int] = ()
    file_names: Sequence[str] = ()
    borrowed: SisterAnswer | None = None  # what the colleague's words pointed at, which `reading` now holds
    check_first: bool = False  # something about the mail itself calls for a read-back
    progress: Progress | None = None  # if the matter is a repair

    @property
    def matter(self) -> Matter:
        return self.in_hand.matter

    @property
    def verdict(self) -> bool | None:
        """True for an explicit yes, False for an explicit no, and None for anything else."""
        return fixed.verdict(self.text)

    @property
    def unnamed(self) -> bool:
        """Whether it came from the shared mailbox. If so, the owner confirms what is remembered."""
        return self.by.message is not None and self.by.message.staff is None

    @property
    def offer(self) -> Offer:
        return Offer.model_validate(self.answered.offer if self.answered else {})

    def answers(self, purpose: Purpose) -> bool:
        return self.answered is not None and self.answered.purpose is purpose

    def tell(self, *lines: Line, **more: Any) -> list[Action]:
        return tell(self.by, self.matter, *lines, **more)

    def proposal(self) -> Proposal:
        reading, lesson, scope = self.reading, self.reading.lesson, self.reading.scope
        asks, general = reading.kind is ReplyKind.QUESTION, self.matter.general
        after_asking = self.matter.asked_of_person  # an answer that waited on the person may hold for them alone
        just_once = trimming.BOOK.has("once", self.text)
        if (
            lesson is None
            or scope is Scope.PERSONAL
            or asks
            or just_once
            or personal_in(lesson, self.matter.first_person)
        ):
            lesson, scope = None, Scope.PERSONAL
        elif privacy.holds_secret(lesson.question, lesson.answer):
            lesson, scope = replace(lesson, audience=Audience.RESIDENTS), Scope.DOUBTFUL
        elif self.unnamed or self.file_ids or after_asking or (reading.remaining and lesson.question == general):
            scope = Scope.DOUBTFUL
        person = self.matter.first_person
        as_written = trimming.for_the_person(self.text, self.by.staff.name, person.name if person else "")
        return Proposal(
            text=reading.relay or self.text,
            does="ask" if asks else "update" if reading.kind is ReplyKind.PROMISE else "answer",
            left_out=list(reading.left_out),
            as_written=as_written if reading.left_out else "",
            unseen_changes=bool(reading.left_out) or _is_reworded(as_written, reading.relay or self.text),
            to_all=scope is Scope.GENERAL and lesson is not None and lesson.audience is Audience.PUBLIC,
            remaining=reading.remaining,
            progress=self.progress,
            file_ids=list(self.file_ids),
            form_name=self._form_name() if lesson else "",
            source=render(say("sister.source", name=self.borrowed.place_name), "staff") if self.borrowed else "",
            scope=scope,
            lesson=lesson,
            replaces=self.replacing.replaces,
            replaces_elsewhere=self.replacing.replaces_elsewhere,
            rivals=self.replacing.rivals,
            everywhere=reading.everywhere,
            author_id=self.by.staff.id,
            message_id=self.by.message.id if self.by.message else None,
            doubt=self.screening.reason if self.screening.verdict is Lawfulness.UNSURE else "",
        )

    def _form_name(self) -> str:
        """Of the one file that was attached, unless it is named after the asker."""
        name = self.file_names[0] if len(self.file_ids) == len(self.file_names) == 1 else ""
        person = self.matter.first_person
        in_its_name = set(wording.key(name.replace("_", " ").replace("-", " ").replace(".", " ")).split())
        theirs = set(wording.key(f"{person.name} {person.unit}").split()) if person else set()
        return "" if in_its_name & theirs else name


def hear(
    judge: Judge, in_hand: MatterInHand, by: Actor, text: str, policies: Policies, *, teach_back: bool = False
) -> Reply:
    matter = in_hand.matter
    if matter.is_repair and fixed_forms.is_done(text, by.staff.name):
        done = Progress(Work.DONE, says_more=False)
        return Reply(in_hand, by, text, ReplyReading(ReplyKind.HANDLED), strictest(), Proposal(text=""), progress=done)
    picture = _picture(in_hand, by.staff, teach_back=teach_back or matter.teach_back)
    progress = _progress(judge, in_hand, by, text) if matter.is_repair else None
    picture = replace(picture, tells_of_work=progress is not None and not progress.says_more)
    reading = judge.read_reply(picture, text) if text else ReplyReading(ReplyKind.NO_DECISION)
    borrowed = in_hand.at_a_sister if reading.kind is ReplyKind.POINTER and not picture.teach_back else None
    if borrowed:
        copy = Lesson(borrowed.policy.question, borrowed.policy.answer, borrowed.policy.audience)
        reading = ReplyReading(ReplyKind.ANSWER, copy.answer, scope=Scope.GENERAL, lesson=copy)

    # The whole reply is screened as well as what would be relayed: a lawful sentence may have an unlawful reason.
    says_something = reading.relay or reading.lesson or reading.kind is ReplyKind.ANSWER
    question = in_its_circumstances(matter)
    screenings = [judge.screen(question, reading.relay if borrowed else text, picture.state)] if says_something else []
    screenings += (
        [fair_housing.screen(question, reading.relay, picture.state)] if reading.relay not in ("", text) else []
    )

    lesson = Proposal(text="", lesson=reading.lesson, everywhere=reading.everywhere)
    bears_on = replacing.matched(lesson, judge, policies, matter.property_id)
    return Reply(in_hand, by, text, reading, strictest(*screenings), bears_on, borrowed=borrowed, progress=progress)


def _progress(judge: Judge, in_hand: MatterInHand, by: Actor, text: str) -> Progress:
    """ "Tomorrow" counts from when it was written, and a reply may have waited for a pause to end."""
    matter, person = in_hand.matter, in_hand.matter.first_person
    written_on = by.message.at.astimezone(matter.place.zone).date() if by.message and matter.place else in_hand.today
    body = trimming.body(text, by.staff.name, person.name if person else "")
    progress = judge.read_progress(matter.question, body, written_on).progress if body else Progress()
    return replace(progress, work=Work.DONE) if fixed_forms.opens_with_done(text) and not progress.day else progress


def _picture(in_hand: MatterInHand, writer: Staff, *, teach_back: bool) -> ReplyPicture:
    matter = in_hand.matter
    person = matter.askers[0].person.current if matter.askers else None
    is_question = matter.kind is MatterKind.APPROVAL and matter.general
    return ReplyPicture(
        today=in_hand.today,
        words=matter.question,
        general=matter.general,
        kind=MatterKind.QUESTION if is_question else matter.kind,
        property_name=matter.place.name if matter.place else "",
        state=matter.place.state if matter.place else "",
        asker_name=person.name if person else "",
        asker_unit=person.unit if person else "",
        language=person.language if person else "en",
        writer=writer.name,
        roster=tuple(Colleague(s.id, s.name, s.role) for s in in_hand.team.everyone if s is not writer),
        teach_back=teach_back,
    )


def _is_reworded(written: str, relay: str) -> bool:
    theirs, sent = (wording.key(text).split()[:MOST_COMPARED] for text in (written, relay))
    kept = sum(block.size for block in SequenceMatcher(None, theirs, sent, autojunk=False).get_matching_blocks())
    return len(theirs) > FEW_WORDS and kept < ALIKE * len(theirs)
