"""The shape in which Claude says what words about a tour mean. `prompts/read_tour.md` explains the fields."""

from datetime import date, time
from typing import Annotated

from pydantic import BaseModel, WithJsonSchema

from clara.judges.touring import Wish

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
