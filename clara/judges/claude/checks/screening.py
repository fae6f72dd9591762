"""Checks Claude's opinion on fair housing. It can only tighten the rules' verdict, and cites only the law data."""

from clara.guards import law
from clara.guards.fair_housing import verdicts
from clara.guards.screening import Lawfulness, Screening, strictest
from clara.judges.claude.checks import quotes
from clara.judges.claude.schemas import Opinion
from clara.templates.sentences import render, say


def stricter(opinion: Opinion, by_rule: Screening, answer: str, state: str) -> Screening:
    return strictest(by_rule, _screening(opinion, answer, state))


def _screening(opinion: Opinion, answer: str, state: str) -> Screening:
    if opinion.verdict is Lawfulness.CLEAR:
        return Screening(Lawfulness.CLEAR)
    rule = next((rule for rule in law.in_force(state) if rule.id == opinion.rule and not rule.permits), None)
    if rule is None:
        return Screening(Lawfulness.UNSURE, f"{verdicts.NO_RULE}opinion", render(say("screen.no_rule"), "staff"))
    # Nobody can clear what is unlawful, so that takes the very words at fault.
    shown = opinion.verdict is Lawfulness.UNLAWFUL and quotes.own(opinion.words, answer)
    return verdicts.breach(rule) if shown else verdicts.doubt(rule, "unclear")
