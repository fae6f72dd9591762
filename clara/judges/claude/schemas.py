"""The shapes that Claude answers in. The prompts explain the fields.

Claude writes fields in order, so evidence comes before the verdict that rests on it. No field has a default:
the schema would make it optional, and a decision left out would pass for one made.
"""

from datetime import date, time
from typing import Annotated, Literal

from pydantic import BaseModel, WithJsonSchema

from clara.guards.screening import Lawfulness
from clara.judges.outages import Reported, Told
from clara.judges.picture import RecordTopic
from clara.judges.readings import AskKind, InstructionKind, ReplyKind, Scope
from clara.judges.repairs import News, Work
from clara.judges.shopping import Interest
from clara.judges.tours import Wish
from clara.records.vocabulary import Audience, Hazard, Language, Service, Stage


class HeardAsk(BaseModel):
    words: str
    kind: AskKind
    needs: str
    settled_by: list[int]
    close: list[int]
    general: str | None
    topic: str | None
    role: Literal["leasing", "maintenance", "accounting", "manager"]
    urgent: bool
    habitability: Literal["health", "other"] | None
    same_as: int | None
    record: RecordTopic | None
    may_enter: bool | None
    unit: str


class HeardMessage(BaseModel):
    hazard: Hazard | None
    language: Language
    stage: Stage | None
    asks: list[HeardAsk]
    draft: str


class Look(BaseModel):
    what_is_happening: str
    harmless: bool


class HeardOutageReport(BaseModel):
    besides: list[str]
    service: Service | None
    says: Reported


class HeardOutageNews(BaseModel):
    service: Service | None
    says: Told


class Answer(BaseModel):
    number: int
    settled: bool
    text: str


class Answers(BaseModel):
    answers: list[Answer]


class Verdict(BaseModel):
    number: int
    fault: str
    faithful: bool


class Verdicts(BaseModel):
    verdicts: list[Verdict]


class Day(BaseModel):
    """A date, after a quotation of the words that give it."""

    words: str
    on: date


class HeardLesson(BaseModel):
    question: str
    answer: str
    audience: Literal["public", "residents"]
    last_day: Day | None


class HeardReply(BaseModel):
    asides: list[str]
    kind: ReplyKind
    relay: str
    remaining: str
    sure: bool
    scope: Scope
    lesson: HeardLesson | None
    everywhere: str
    colleague: int | None
    wants: Literal["unit", "contact", "stage"] | RecordTopic | None


class RelayVerdict(BaseModel):
    private: list[str]
    fault: str
    relay_is_faithful: bool
    lesson_is_faithful: bool
    holds_for_everyone: bool


class Compared(BaseModel):
    replaces: list[int]
    contradicts: list[int]


class HeardProgress(BaseModel):
    work: Work
    day: Day | None
    hours: str
    says_more: bool


class HeardNews(BaseModel):
    words: str
    news: News | None
    about: list[int]
    besides: list[int]


class HeardInstruction(BaseModel):
    kind: InstructionKind
    about: str
    statement: str
    audience: Audience
    day: Day | None
    everywhere: str


class Opinion(BaseModel):
    words: str
    rule: str
    verdict: Lawfulness


class DrawnPolicy(BaseModel):
    question: str
    answer: str
    topic: str | None


class HeardPassage(BaseModel):
    number: int
    kind: Literal["fact", "no_fact", "testimonial", "personal", "orders", "doubted"]
    audience: Audience
    policies: list[DrawnPolicy]


class HeardPassages(BaseModel):
    passages: list[HeardPassage]


class PassageVerdict(BaseModel):
    number: int
    fault: str
    faithful: bool
    complete: bool


class PassageVerdicts(BaseModel):
    verdicts: list[PassageVerdict]


class ComparedLesson(BaseModel):
    number: int
    replaces: list[int]
    contradicts: list[int]


class ComparedLessons(BaseModel):
    lessons: list[ComparedLesson]


class AboutHomes(BaseModel):
    number: int
    left: list[str]


class Budget(BaseModel):
    words: str
    dollars: int


class HeardWish(BaseModel):
    about_homes: list[AboutHomes]
    bedrooms: str
    bathrooms: str
    budget: Budget | None
    move_by: Day | None
    units: list[str]


class HeardInterest(BaseModel):
    words: str
    interest: Interest
    says_more: bool


# JSON Schema's own format for a time demands a zone.
Clock = Annotated[time, WithJsonSchema({"type": "string", "description": "HH:MM, on the 24-hour clock"})]


class HeardTime(BaseModel):
    words: str
    wanted: bool
    option: int | None
    day: date | None
    last_day: date | None
    at: Clock | None
    earliest: Clock | None
    latest: Clock | None
    sure: bool


class HeardTour(BaseModel):
    words: list[str]
    other: list[str]
    times: list[HeardTime]
    wish: Wish
