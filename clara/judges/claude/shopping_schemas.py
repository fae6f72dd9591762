"""The shapes of Claude's answers about someone who is shopping for a home. The prompts explain the fields."""

from pydantic import BaseModel

from clara.judges.claude.schemas import Day
from clara.judges.shopping import Interest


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
