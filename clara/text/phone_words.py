"""The few things said by phone that must mean the same to either judge: opting out, yes, no and goodbye."""

import re
from pathlib import Path
from typing import Literal

from clara.text import wording
from clara.text.phrasebook import Phrasebook, plain

Whole = Literal["opt_out_alone", "opt_in_alone", "help_alone", "yes", "yes_and_more", "no", "farewell"]
_BOOK = Phrasebook(Path(__file__).with_suffix(".toml"))
_LONGEST = 300  # characters; nothing longer is one of the whole phrases


def says(phrase: Whole, text: str) -> bool:
    """Whether the text is that and, courtesies aside, nothing else."""
    return len(text) <= _LONGEST and _pattern(phrase).fullmatch(_without_courtesies(wording.key(text))) is not None


def opts_out(text: str) -> bool:
    sentences = plain(text).splitlines()
    theirs = (sentence for sentence in sentences if not _pattern("about_another").search(sentence))
    shouted = re.match(r"\W*STOP\s*[.,\n]", text) is not None
    return shouted or says("opt_out_alone", text) or any(map(_pattern("opt_out").search, theirs))


def only_opts_out(text: str) -> bool:
    rest = _pattern("opt_out").sub(" ", _without_courtesies(wording.key(text)))
    return says("opt_out_alone", text) or (opts_out(text) and not _pattern("around_an_opt_out").sub("", rest).strip())


def carrier_answers(text: str) -> bool:
    return text.strip().lower() in (*_BOOK.data["carrier_stops"], *_BOOK.data["carrier_starts"])


def _without_courtesies(words: str) -> str:
    return " ".join(_pattern("courtesies").sub(" ", words).split())


def _pattern(name: str) -> re.Pattern[str]:
    return _BOOK.pattern(_BOOK.data[name])
