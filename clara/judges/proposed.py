"""What a judge makes of a document's passages."""

from collections.abc import Callable
from dataclasses import dataclass

from clara.records.policies import Apart
from clara.records.usage import ModelCall
from clara.records.vocabulary import Audience

Progress = Callable[[int, int], None]  # hears how many are done, and of how many


@dataclass(frozen=True)
class Proposed:
    """A question and its answer, drawn from one passage."""

    passage: int  # its place among those given, from 0
    question: str
    answer: str
    topic: str = ""  # the catalogue's name for it
    audience: Audience = Audience.PUBLIC
    apart: Apart | None = None  # the judge can set one apart, and never clear one


@dataclass(frozen=True)
class Proposals:
    proposed: tuple[Proposed, ...]  # at least one for each passage, in their order
    calls: tuple[ModelCall, ...] = ()


def full_name(heading: str, text: str) -> str:
    """A passage's name when a shorter one would be another's too. With no heading, it is a statement policy."""
    return f"{heading_name(heading)}: {' '.join(text.split())}" if heading else text


def heading_name(heading: str) -> str:
    """The nearest heading if it asks a question, else the two nearest."""
    nearest = heading.split(" > ")[-2:]
    return nearest[-1] if nearest[-1].endswith("?") else ", ".join(nearest).rstrip(":. ")
