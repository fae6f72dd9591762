"""What one answered thread teaches, if anything. It passes the guards that a colleague's reply to Clara does."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from clara.admin.history import renters
from clara.admin.history.threads import Thread, when, writer_of
from clara.decisions.staff.fixed_forms import without_note
from clara.guards import fair_housing
from clara.guards.screening import Lawfulness
from clara.judges import trimming
from clara.judges.picture import Mail, Picture, ReplyPicture
from clara.judges.readings import Ask, AskKind, Judge, Lesson, ReplyKind, ReplyReading, Scope
from clara.records import MatterKind, Property
from clara.records.arrival import Arrival
from clara.teaching import setting_apart
from clara.teaching.audiences import guarded
from clara.teaching.setting_apart import Reason
from clara.templates.sentences import render, say

_COURTESIES = (AskKind.GREETING, AskKind.THANKS, AskKind.PRAISE)
_MAY_TEACH = (AskKind.QUESTION, AskKind.REQUEST)


@dataclass(eq=False)
class Found:
    lesson: Lesson
    at: datetime
    source: str
    asker: str  # their address, only to tell one asker from another
    doubtful: bool  # it may have been meant for them alone
    unplaced: bool  # nothing in the thread names its property
    reason: Reason | None = None


@dataclass(frozen=True)
class Reader:
    judge: Judge
    colleagues: dict[str, str]  # names, by address
    renters: renters.Renters

    def lesson_in(self, thread: Thread, place: Property) -> Found | None:
        """Read the newest thread first: what is written after a thank-you is added to the exchange before it."""
        question = thread.question
        mail = Mail(question.text or question.subject, "" if question.references or question.lead else question.subject)
        at = when(question).astimezone(place.zone)
        reading = self.judge.read_message(
            Picture(at, property_name=place.name, state=place.state, name=thread.name), mail
        )
        asks = [ask for ask in reading.asks if ask.kind not in _COURTESIES]
        if not asks and thread.before:
            thread.before.replies += thread.replies
        asked = [ask for ask in asks if ask.kind in _MAY_TEACH]
        if reading.hazard or not asked:
            return None
        generals = [ask.general for ask in asked if ask.general]
        picture = ReplyPicture(
            today=at.date(),
            words=" ".join(ask.words for ask in asks),
            general=" ".join(generals) if len(generals) == len(asked) else None,
            kind=MatterKind.QUESTION if all(ask.kind is AskKind.QUESTION for ask in asked) else MatterKind.REQUEST,
            property_name=place.name,
            state=place.state,
            asker_name=thread.name,
            asker_unit=thread.person.unit if thread.person else "",
            language=reading.language,
        )
        for reply in reversed(thread.replies):  # the last answer stands, since it may correct an earlier one
            day, writer = when(reply).astimezone(place.zone).date(), writer_of(reply, self.colleagues)
            text = without_note(reply.text)
            answer = self.judge.read_reply(replace(picture, today=day, writer=writer), text) if text else None
            if answer and answer.kind is ReplyKind.ANSWER:
                return self._guarded(thread, place, asks, reply, answer)
        return None

    def _guarded(
        self, thread: Thread, place: Property, asks: Sequence[Ask], reply: Arrival, answer: ReplyReading
    ) -> Found | None:
        if answer.lesson is None or answer.scope is Scope.PERSONAL or trimming.BOOK.has("once", reply.text):
            return None
        lesson = renters.without_their_story(answer.lesson, thread)
        units = [thread.person.unit if thread.person else "", *(ask.unit for ask in asks)]
        if lesson is None or self.renters.are_in(lesson, thread, units):
            return None
        if answer.scope is Scope.DOUBTFUL and self.renters.may_be_named_in(lesson):
            return None
        reason = setting_apart.unlawful(self.judge.screen(lesson.question, lesson.answer, place.state))
        # A lawful sentence may have had an unlawful reason. That cannot be shown without telling of the person.
        in_full = fair_housing.with_circumstances(lesson.question, thread.question.text)
        whole = self.judge.screen(in_full, reply.text, place.state)
        if whole.verdict is not Lawfulness.CLEAR and not reason:
            return None
        at = when(reply).astimezone(place.zone)
        source = render(say("history.source", at=at, writer=writer_of(reply, self.colleagues)), "staff")
        partial = reply.doubtful or reply.files or answer.remaining or thread.before
        doubtful = answer.scope is not Scope.GENERAL or bool(partial)
        return Found(guarded(lesson), at, source, thread.address, doubtful, thread.place is None, reason)
