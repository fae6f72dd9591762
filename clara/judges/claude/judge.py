"""The judge: for each job, brief Claude and check its answer. The fallback takes a turn only when there is none."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import Any

import anthropic

from clara.documents import Passage
from clara.guards import fair_housing
from clara.guards.screening import Lawfulness, Screening
from clara.judges.claude import briefs, jobs, outages, proposing, shortlist
from clara.judges.claude.calls import Caller
from clara.judges.claude.checks import instruction, message, reply, screening, shopping, tours
from clara.judges.claude.checks import repairs as on_repairs
from clara.judges.outages import OutageNews, OutageReport
from clara.judges.picture import KnownPolicy, Mail, Picture, ReplyPicture, StaffPicture
from clara.judges.proposed import Progress, Proposals
from clara.judges.readings import (
    Comparison,
    Instruction,
    InstructionKind,
    Judge,
    Lesson,
    MessageReading,
    ReplyReading,
    SecondLook,
)
from clara.judges.repairs import KnownRepair, NewsReading, ProgressReading
from clara.judges.shopping import HomesReading, InterestReading
from clara.judges.tours import TourPicture, TourReading
from clara.records.vocabulary import Service

MOST_COMPOSED = 8  # answers to one message; for any more, the policy is quoted


class ClaudeJudge:
    name = "claude"

    def __init__(
        self,
        api_key: str,
        fallback: Judge,
        *,
        base_url: str | None = None,
        model: str = "claude-sonnet-5-5",
        light_model: str = "claude-haiku-5-5",
        timeout: float = 45,
        **more: Any,  # for Anthropic's client
    ) -> None:
        # No retries: the SDK sleeps for as long as Retry-After says, and the fallback can answer now.
        client = anthropic.Anthropic(api_key=api_key.strip(), base_url=base_url, timeout=timeout, max_retries=0, **more)
        self._claude = Caller(client, model, light_model)
        self._fallback = fallback

    def read_message(self, picture: Picture, mail: Mail) -> MessageReading:
        text, unread = _split(mail.text)
        read = replace(mail, text=text)
        heard, call = self._claude.call(jobs.READ_MESSAGE, self._brief(picture, read))
        if heard is None:
            return replace(self._fallback.read_message(picture, mail), calls=(call,))
        reading = replace(message.reading(heard, picture, read.words, unread), judge=self.name, calls=(call,))
        return self._check(picture, self._compose(picture, reading))

    def read_homes(self, picture: Picture, mail: Mail, asks: Sequence[str]) -> HomesReading:
        if len(mail.words) > briefs.LONGEST_MESSAGE:
            return HomesReading()
        heard, call = self._claude.call(jobs.READ_HOMES, briefs.homes(picture, mail, asks))
        if heard is None:
            return replace(self._fallback.read_homes(picture, mail, asks), calls=(call,))
        theirs = "\n\n".join([mail.words, *briefs.earlier_words(picture)])
        return replace(shopping.homes(heard, theirs, asks, picture.now.date()), calls=(call,))

    def read_interest(self, text: str) -> InterestReading:
        if len(text) > briefs.LONGEST_MESSAGE:
            return self._fallback.read_interest(text)
        heard, call = self._claude.call(jobs.READ_INTEREST, briefs.text_alone(text))
        return replace(shopping.interest(heard, text) if heard else self._fallback.read_interest(text), calls=(call,))

    def look_again(self, text: str, seconds: float) -> SecondLook:
        if len(text) > briefs.LONGEST_MESSAGE:
            return SecondLook()
        look, call = self._claude.call(jobs.LOOK_AGAIN, briefs.text_alone(text), seconds)
        # The client's timeout is for each read, so an answer that trickles in can outlast it.
        return SecondLook(look is not None and look.harmless and call.seconds <= seconds, (call,))

    def read_reply(self, picture: ReplyPicture, text: str) -> ReplyReading:
        if len(text) > briefs.LONGEST_FROM_STAFF:
            return self._fallback.read_reply(picture, text)
        heard, call = self._claude.call(jobs.READ_REPLY, briefs.reply(picture, text))
        if heard is None:
            return replace(self._fallback.read_reply(picture, text), calls=(call,))
        reading = replace(reply.reading(heard, picture, text), judge=self.name, calls=(call,))
        if not (reading.relay or reading.lesson):
            return reading
        verdict, second = self._claude.call(jobs.CHECK_RELAY, briefs.relay(picture, text, reading))
        return replace(reply.verified(reading, verdict, picture, text), calls=(call, second))

    def read_progress(self, repair: str, text: str, today: date) -> ProgressReading:
        if len(text) > briefs.LONGEST_FROM_STAFF:
            return self._fallback.read_progress(repair, text, today)
        heard, call = self._claude.call(jobs.READ_PROGRESS, briefs.progress(repair, text, today))
        if heard is None:
            return replace(self._fallback.read_progress(repair, text, today), calls=(call,))
        return ProgressReading(on_repairs.progress(heard, text, today), (call,))

    def read_repair_news(self, repairs: Sequence[KnownRepair], parts: Sequence[str]) -> NewsReading:
        if sum(map(len, parts)) > briefs.LONGEST_MESSAGE:
            return self._fallback.read_repair_news(repairs, parts)
        heard, call = self._claude.call(jobs.READ_REPAIR_NEWS, briefs.repair_news(repairs, parts))
        reading = on_repairs.news(heard, repairs, parts) if heard else self._fallback.read_repair_news(repairs, parts)
        return replace(reading, calls=(call,))

    def read_instruction(self, picture: StaffPicture, text: str) -> Instruction:
        """The documented phrasings mean the same under both judges, so Claude sorts only the rest."""
        fixed = self._fallback.read_instruction(picture, text)
        for_claude = fixed.kind in (InstructionKind.UNKNOWN, InstructionKind.WRITE)  # which it may put as "you"
        if not for_claude or not text.strip() or len(text) > briefs.LONGEST_FROM_STAFF:
            return fixed
        heard, call = self._claude.call(jobs.READ_INSTRUCTION, briefs.instruction(picture, text))
        return replace(instruction.reading(heard, self._fallback, picture, text) if heard else fixed, calls=(call,))

    def read_tour(self, picture: TourPicture, text: str) -> TourReading:
        if len(text) > briefs.LONGEST_MESSAGE:
            return self._fallback.read_tour(picture, text)
        heard, call = self._claude.call(jobs.READ_TOUR, briefs.tour(picture, text))
        reading = tours.reading(heard, picture, text) if heard else self._fallback.read_tour(picture, text)
        return replace(reading, calls=(call,))

    def read_outage_report(self, text: str, in_hand: Service | None) -> OutageReport:
        return outages.read_report(self._claude, self._fallback, text, in_hand)

    def read_outage_news(self, text: str) -> OutageNews:
        return outages.read_news(self._claude, self._fallback, text)

    def screen(self, question: str, answer: str, state: str) -> Screening:
        by_rule = fair_housing.screen(question, answer, state)
        if by_rule.verdict is Lawfulness.UNLAWFUL or not answer.strip() or len(answer) > briefs.LONGEST_MESSAGE:
            return by_rule
        opinion, call = self._claude.call(jobs.SCREEN, briefs.screening(question, answer, state))
        return replace(screening.stricter(opinion, by_rule, answer, state) if opinion else by_rule, calls=(call,))

    def closest(self, text: str, policies: tuple[KnownPolicy, ...]) -> tuple[int, ...]:
        return self._fallback.closest(text, policies)

    def compare(self, lesson: Lesson, policies: tuple[KnownPolicy, ...]) -> Comparison:
        shown = shortlist.whole(policies) or shortlist.nearest(policies, f"{lesson.question} {lesson.answer}", ())
        compared, call = self._claude.call(jobs.COMPARE, briefs.comparison(lesson, shown))
        if compared is None:
            return replace(self._fallback.compare(lesson, policies), calls=(call,))
        ids = {policy.id for policy in shown}
        replaces, rivals = ([id_ for id_ in named if id_ in ids] for named in (compared.replaces, compared.contradicts))
        return Comparison(tuple(replaces), tuple(rivals), (call,))

    def propose(self, passages: Sequence[Passage], progress: Progress | None = None) -> Proposals:
        return proposing.propose(self._claude, self._fallback, passages, progress)

    def compare_all(self, lessons: Sequence[Lesson], policies: tuple[KnownPolicy, ...]) -> tuple[Comparison, ...]:
        return proposing.compare_all(self._claude, self._fallback, lessons, policies)

    def trouble(self) -> str | None:
        return self._claude.trouble() or self._fallback.trouble()

    def _brief(self, picture: Picture, mail: Mail) -> briefs.Brief:
        if (policies := shortlist.whole(picture.policies)) is not None:
            return briefs.message(picture, mail, policies, cache=True)
        policies = shortlist.nearest(picture.policies, mail.words, self.closest(mail.words, picture.policies))
        return briefs.message(picture, mail, policies, cache=False)

    def _compose(self, picture: Picture, reading: MessageReading) -> MessageReading:
        settled = [(number, ask) for number, ask in enumerate(reading.asks, 1) if ask.policies][:MOST_COMPOSED]
        if not settled:
            return reading
        answers, call = self._claude.call(jobs.COMPOSE, briefs.answers(picture, reading.language, dict(settled)))
        asks = message.composed(reading.asks, answers, picture) if answers else reading.asks
        return replace(reading, asks=asks, calls=(*reading.calls, call))

    def _check(self, picture: Picture, reading: MessageReading) -> MessageReading:
        worded = {number: ask for number, ask in enumerate(reading.asks, 1) if ask.answer}
        if not worded:
            return reading
        verdicts, call = self._claude.call(jobs.CHECK_ANSWERS, briefs.wordings(picture, worded))
        return replace(reading, asks=message.faithful_only(reading.asks, verdicts), calls=(*reading.calls, call))


def _split(text: str) -> tuple[str, str]:
    """What Claude reads and what is left over, parted between sentences where that can be done."""
    if len(text) <= briefs.LONGEST_MESSAGE:
        return text, ""
    ends = (text.rfind(end, briefs.LONGEST_MESSAGE // 2, briefs.LONGEST_MESSAGE) for end in (". ", "? ", "\n"))
    cut = max(ends) + 1 or briefs.LONGEST_MESSAGE
    return text[:cut], text[cut:]
