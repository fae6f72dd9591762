"""What people ask a property office."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path


@dataclass(frozen=True)
class Topic:
    name: str
    stage: str
    question: str


@cache
def topics() -> tuple[Topic, ...]:
    """What a property could have a policy on, in the order that a renter meets it."""
    stages = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    return tuple(Topic(name, stage, question) for stage, table in stages.items() for name, question in table.items())
