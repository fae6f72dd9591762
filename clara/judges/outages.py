"""What a judge says of words about an outage, and the services that a whole property can lose."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from clara.records.usage import ModelCall
from clara.records.vocabulary import Service
from clara.text.phrasebook import Phrasebook

BOOK = Phrasebook(Path(__file__).with_suffix(".toml"))
LONGEST = 3000  # characters; a longer mail is about more than an outage

Reported = Literal["out", "asks", "back", "nothing"]
Told = Literal["everyone", "one_home", "unclear", "back", "unrelated"]


@dataclass(frozen=True)
class OutageReport:
    """A resident's message. A fault that is plainly their own home's reports "nothing"."""

    service: Service | None = None
    says: Reported = "nothing"
    besides: tuple[str, ...] = ()  # their words on any other fault, need or question
    remarks: tuple[str, ...] = ()  # words that may be a need, or only a story
    calls: tuple[ModelCall, ...] = ()


@dataclass(frozen=True)
class OutageNews:
    """A colleague's words: whom they concern, or that the service is back."""

    service: Service | None = None
    says: Told = "unrelated"
    calls: tuple[ModelCall, ...] = ()


def services_in(text: str) -> list[Service]:
    """Those that the text names, each before any that it would take down with it."""
    return [service for service in Service if BOOK.has(service, text)]
