"""An evaluation set, read from its folder."""

import csv
import io
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypeVar

from pydantic import BaseModel, ValidationError

from clara.errors import ClaraError


class Case(BaseModel):
    id: str


class Asked(Case):
    stage: Literal["inquiry", "tour", "application", "move_in", "resident", "vendor"]
    text: str
    expect: Literal["answer", "ask", "both", "emergency", "nothing"]
    facts: list[str] = []
    contains: list[str] = []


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


Kind = TypeVar("Kind", bound=Case)


@dataclass(frozen=True)
class Cases:
    facts: list[dict[str, str]]
    questions: list[Asked]
    replies: list[Replied]
    lessons: list[Taught]


def load(folder: Path) -> Cases:
    cases = Cases(
        _facts(folder / "facts.csv"),
        _lines(folder / "questions.jsonl", Asked),
        _lines(folder / "staff_replies.jsonl", Replied),
        _lines(folder / "teach.jsonl", Taught),
    )
    if not (cases.questions or cases.replies or cases.lessons):
        raise ClaraError(f"{folder} has no cases: it needs questions.jsonl, staff_replies.jsonl or teach.jsonl.")
    known = {fact["id"] for fact in cases.facts}
    for case in cases.questions:
        if missing := set(case.facts) - known:
            raise ClaraError(f"Case {case.id} names the fact {min(missing)}, which facts.csv does not have.")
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
