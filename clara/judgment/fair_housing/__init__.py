"""Whether an answer may be sent or remembered under fair-housing law and the state's limits. No model is used.

`topics` judges answers that touch a protected class, `practices` finds barred practices, and `limits` checks figures.
"""

from datetime import date
from functools import lru_cache

from clara import clock
from clara.judgment import law
from clara.judgment.fair_housing import limits, practices, topics
from clara.judgment.fair_housing.verdicts import CLEAR, Law
from clara.judgment.phrasebook import plain
from clara.judgment.readings import Lawfulness, Screening


def screen(question: str, answer: str, state: str) -> Screening:
    """The gravest finding on the answer, read in the light of the question."""
    return _screen(question, answer, state, clock.now().date())


@lru_cache(maxsize=512)
def _screen(question: str, answer: str, state: str, day: date) -> Screening:
    here = Law(law.in_force(state, day), law.covers(state))
    asked, said = plain(question), plain(answer)
    findings = [finding for check in (topics, practices, limits) for finding in check.findings(asked, said, here)]
    # Among equals, one that cites a rule tells the colleague more.
    return max(findings, key=lambda found: (found.verdict is Lawfulness.UNLAWFUL, bool(found.rule)), default=CLEAR)


def protected_topic(text: str) -> bool:
    """Whether the text speaks of a protected class anywhere, even in passing."""
    return topics.touched(plain(text))
