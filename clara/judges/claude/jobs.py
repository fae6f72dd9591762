"""The registry: for each job, the model, the effort, the prompt and the shape of the answer."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Generic, Literal, TypeVar

from pydantic import BaseModel

from clara.judges.claude import schemas

Shape = TypeVar("Shape", bound=BaseModel)

_PROMPTS = Path(__file__).parent / "prompts"


@dataclass(frozen=True)
class Job(Generic[Shape]):
    name: str  # also its prompt's file
    model: Literal["main", "light"]  # the light model sorts; any words of its own are read back before they go
    effort: Literal["low", "medium", "high"]
    max_tokens: int  # thinking spends these too
    shape: type[Shape]

    @cached_property
    def prompt(self) -> str:
        return "\n".join((_PROMPTS / f"{name}.md").read_text("utf-8") for name in (self.name, "data"))


READ_MESSAGE = Job("read_message", "main", "medium", 12_000, schemas.HeardMessage)
COMPOSE = Job("compose", "main", "low", 6_000, schemas.Answers)
CHECK_ANSWERS = Job("check_answers", "main", "low", 6_000, schemas.Verdicts)
LOOK_AGAIN = Job("look_again", "main", "low", 2_000, schemas.Look)
READ_REPLY = Job("read_reply", "main", "medium", 12_000, schemas.HeardReply)
CHECK_RELAY = Job("check_relay", "main", "low", 6_000, schemas.RelayVerdict)
COMPARE = Job("compare", "main", "low", 6_000, schemas.Compared)
READ_INSTRUCTION = Job("read_instruction", "light", "low", 6_000, schemas.HeardInstruction)
READ_PROGRESS = Job("read_progress", "light", "low", 3_000, schemas.HeardProgress)
READ_REPAIR_NEWS = Job("read_repair_news", "light", "low", 3_000, schemas.HeardNews)
SCREEN = Job("screen", "main", "medium", 6_000, schemas.Opinion)
PROPOSE = Job("propose", "main", "low", 12_000, schemas.HeardPassages)
CHECK_PROPOSALS = Job("check_proposals", "main", "low", 6_000, schemas.PassageVerdicts)
COMPARE_ALL = Job("compare_all", "main", "low", 6_000, schemas.ComparedLessons)
READ_HOMES = Job("read_homes", "light", "low", 4_000, schemas.HeardWish)
READ_INTEREST = Job("read_interest", "light", "low", 2_000, schemas.HeardInterest)
READ_TOUR = Job("read_tour", "main", "low", 6_000, schemas.HeardTour)
READ_OUTAGE_REPORT = Job("read_outage_report", "light", "low", 4_000, schemas.HeardOutageReport)
READ_OUTAGE_NEWS = Job("read_outage_news", "light", "low", 4_000, schemas.HeardOutageNews)

JOBS = tuple(each for each in list(globals().values()) if isinstance(each, Job))
