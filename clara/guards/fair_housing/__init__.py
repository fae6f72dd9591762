"""Whether an answer may be sent or remembered under fair-housing law and the state's limits.

`topics` judges answers that touch a protected class and `rights` those that touch a renter's right. `practices` finds
barred practices, `limits` checks amounts and `periods` lengths of time. `likeness` reads what they all let through.
`subjects` keeps a limit from reaching something else that borrows its words.
"""

import re
from datetime import date
from functools import lru_cache

from clara import clock
from clara.guards import law
from clara.guards.fair_housing import likeness, limits, periods, practices, rights, subjects, topics
from clara.guards.fair_housing.verdicts import CLEAR, NO_RULE, Law, caution
from clara.guards.screening import Lawfulness, Screening
from clara.text.phrasebook import plain


def screen(question: str, answer: str, state: str) -> Screening:
    """The gravest finding on the answer, read in the light of the question."""
    # Among equals, one that cites a rule tells the colleague more.
    return max(
        findings(question, answer, state),
        key=lambda found: (found.verdict is Lawfulness.UNLAWFUL, not found.rule.startswith(NO_RULE)),
        default=CLEAR,
    )


def findings(question: str, answer: str, state: str) -> tuple[Screening, ...]:
    """Everything that keeps the answer from being clear, each with the id of its rule."""
    return _findings(question, answer, state, clock.now().date())


@lru_cache(maxsize=512)
def _findings(question: str, answer: str, state: str, day: date) -> tuple[Screening, ...]:
    here = Law(law.in_force(state, day), law.covers(state))
    asked, said = plain(question), plain(answer)
    limited = subjects.only_the_laws(asked, said)
    on_rights = list(rights.verdicts(asked, said, here))
    honoured = {right.topic for right, found in on_rights if found is CLEAR}
    by_rule = (
        *(found for _, found in on_rights if found is not CLEAR),
        *periods.findings(*limited, here),
        *topics.findings(asked, said, here, honoured),
        *practices.findings(*limited, here),
        *limits.findings(*limited, here),
    )
    kept_to = {right.name for right, found in on_rights if found is CLEAR}
    decided = {found.rule for found in by_rule}
    doubts = likeness.findings(question, answer, "\n".join(limited), here, kept_to)
    return (*by_rule, *(found for found in doubts if found.rule not in decided))


def cautions(words: str, state: str) -> list[str]:
    """What a colleague should know before answering these words: a sentence, with its citation, for each right."""
    here, text = Law(law.in_force(state), law.covers(state)), plain(words)
    rules = (here.on(subject) for subject in (*rights.raised_in(text), *topics.named_in(text)))
    return list(dict.fromkeys(caution(rule) for rule in rules if rule and rule.caution))


def claims_a_right(words: str) -> bool:
    """Whether they raise a right that overrides the office's usual terms, such as military orders."""
    return bool(rights.raised_in(plain(words)))


def with_circumstances(question: str, words: str) -> str:
    """One question of a message, after whatever else the message says of a right or a protected class.

    "We PCS in May" changes what may be answered to "What is the fee to break my lease?", wherever it stands.
    """
    stated = (each.strip() for each in re.findall(r"[^.!?]+[.!?]*", words) if not each.endswith("?"))
    telling = [each for each in stated if rights.named_in(plain(each)) or protected_topic(each)]
    return "\n\n".join([*(each for each in telling if each not in question), question])


def protected_topic(text: str) -> bool:
    """Whether the text speaks of a protected class anywhere, even in passing."""
    return bool(topics.named_in(plain(text)))
