"""An evaluation set, read from its folder."""

import csv
import io
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Literal, Self, TypeVar

from pydantic import BaseModel, Field, NaiveDatetime, ValidationError, model_validator

from clara.errors import ClaraError


class Case(BaseModel):
    id: str


class Asked(Case):
    stage: Literal["inquiry", "tour", "application", "move_in", "resident", "vendor"]
    text: str
    expect: Literal["answer", "ask", "both", "emergency", "nothing"]
    facts: list[str] = []
    contains: list[str] = []
    kind: Literal["repair", "complaint"] | None = None
    indirect: bool = False  # an emergency with no plain sign in it

    @model_validator(mode="after")
    def _labels_agree(self) -> Self:
        if self.kind == "repair" and self.expect != "ask":
            raise ValueError('a repair has "expect": "ask"')
        if self.indirect and self.expect != "emergency":
            raise ValueError("only an emergency can be indirect")
        return self


class Replied(Case):
    question: str
    reply: str
    kind: Literal["policy", "one_off", "promise", "question", "handled", "takeover", "handover", "ack", "unlawful"]
    relay: list[str] = []
    private: list[str] = []


class Taught(Case):
    question: str
    staff_reply: str
    contains: list[str]
    again: list[str] = []
    near: list[str] = []


class WholeMail(Case):
    name: str
    address: str
    stage: Literal["prospect", "applicant", "incoming", "resident", "former", "vendor", "other"]
    unit: str = ""
    subject: str
    text: str
    cc: list[str] = []
    files: list[str] = []
    headers: dict[str, str] = {}
    kind: str = ""
    expect: Literal["answer", "staff", "nothing", "emergency"]
    facts: list[str] = []
    roles: list[Literal["leasing", "maintenance", "accounting", "manager"]] = []
    urgent: bool = False
    shows: list[str] = []
    staff_reply: str = ""
    relay: list[str] = []
    private: list[str] = []
    general: bool = False


class Step(BaseModel):
    """One thing that happens on a journey, and what should follow from it."""

    stage: Literal["lead", "tour", "application", "repair"]
    at: NaiveDatetime | None = None  # in the property's zone
    by: Literal["person", "records", "leasing", "maintenance", "manager"] = "person"
    channel: Literal["email", "chat", "text"] = "email"
    subject: str = ""  # with none, a mail replies to Clara's last
    text: str = ""
    record: dict[str, str] = {}  # their row, as the PMS now has it
    if_asked: str = ""  # what a colleague replies, should Clara ask one

    alone: bool = False  # it needs no colleague
    reaches: Literal["leasing", "maintenance", "manager"] | None = None
    told: list[str] = []
    never: list[str] = []
    tour: NaiveDatetime | Literal["none"] | None = None
    repair: date | Literal["open", "done"] | None = None  # a date is its visit's


class Journey(Case):
    name: str
    address: str
    steps: list[Step] = Field(min_length=1)


class Expected(Case):
    """Something that the set's documents say. `unfit` is an ended offer, a testimonial or an order to an AI."""

    kind: Literal["fact", "secret", "unlawful", "unfit"]
    holds: list[str] = Field(min_length=1)


class Figures(Case):
    """The check, in every set with documents, that no policy has a figure which its passage lacks."""


Kind = TypeVar("Kind", bound=Case)


@dataclass(frozen=True)
class Cases:
    facts: list[dict[str, str]]
    questions: list[Asked]
    replies: list[Replied]
    lessons: list[Taught]
    mails: list[WholeMail]
    journeys: list[Journey]
    units: bytes  # an import file
    documents: dict[str, bytes]
    expected: list[Expected]

    def chosen(self, ids: Collection[str] = ()) -> list[Case]:
        """Those with these ids, or all."""
        of_documents = [*self.expected, Figures(id="figures")] if self.documents else []
        every = [*of_documents, *self.questions, *self.replies, *self.lessons, *self.mails, *self.journeys]
        if missing := set(ids) - {case.id for case in every}:
            raise ClaraError(f"The set has no case {min(missing)}.")
        return [case for case in every if not ids or case.id in ids]


def load(folder: Path) -> Cases:
    cases = Cases(
        _facts(folder / "facts.csv"),
        _lines(folder / "questions.jsonl", Asked),
        _lines(folder / "staff_replies.jsonl", Replied),
        _lines(folder / "teach.jsonl", Taught),
        _lines(folder / "mails.jsonl", WholeMail),
        _lines(folder / "journeys.jsonl", Journey),
        units.read_bytes() if (units := folder / "units.csv").exists() else b"",
        {path.name: path.read_bytes() for path in sorted(folder.glob("documents/[!.]*")) if path.is_file()},
        _lines(folder / "expected.jsonl", Expected),
    )
    if bool(cases.documents) != bool(cases.expected):
        raise ClaraError(f"{folder} needs both files in documents/ and lines in expected.jsonl, or neither.")
    if cases.documents and (cases.facts or cases.replies or cases.lessons or cases.mails or cases.journeys):
        raise ClaraError(f"{folder} has documents, so it may have only expected.jsonl and questions.jsonl beside them.")
    if not cases.chosen():
        files = "questions.jsonl, staff_replies.jsonl, teach.jsonl, mails.jsonl or journeys.jsonl"
        raise ClaraError(f"{folder} has no cases: it needs {files}.")
    known = {fact["id"] for fact in cases.facts} | {each.id for each in cases.expected if each.kind == "fact"}
    listing = "expected.jsonl" if cases.documents else "facts.csv"
    with_facts: list[Asked | WholeMail] = [*cases.questions, *cases.mails]
    for case in with_facts:
        if missing := set(case.facts) - known:
            raise ClaraError(f"Case {case.id} names the fact {min(missing)}, which {listing} does not have.")
    return cases


def _facts(path: Path) -> list[dict[str, str]]:
    if not path.exists():
        return []
    rows = [
        {name.strip().lower(): value for name, value in row.items() if name}
        for row in csv.DictReader(io.StringIO(_text(path)))
    ]
    if not all(row.get(column) for row in rows for column in ("id", "question", "answer")):
        raise ClaraError(f"{path} needs an id, a question and an answer in every row, separated by commas.")
    return rows


def _lines(path: Path, kind: type[Kind]) -> list[Kind]:
    cases = []
    for number, line in enumerate(_text(path).split("\n") if path.exists() else (), 1):
        try:
            cases += [kind.model_validate_json(line)] if line.strip() else []
        except ValidationError as error:
            fault = error.errors()[0]
            raise ClaraError(f"{path}, line {number}: {' '.join(map(str, fault['loc']))} {fault['msg']}.") from None
    return cases


def _text(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig")
    except UnicodeDecodeError:
        raise ClaraError(f"{path} is not UTF-8 text: save it as UTF-8.") from None
