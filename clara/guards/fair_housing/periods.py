"""Checks lengths of time against the state's limits: how far back screening looks, and when a deposit is returned."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

from clara import clock
from clara.guards.fair_housing import rights
from clara.guards.fair_housing.verdicts import Law, breach, doubt
from clara.guards.grounding.figures import Figure, Kind, candidates
from clara.guards.law import Rule
from clara.guards.screening import Screening
from clara.text.phrasebook import Phrasebook

_BOOK = Phrasebook(Path(__file__).with_name("periods.toml"))
_phrases = _BOOK.phrases
_DAYS_IN = {"minutes": 1 / 1440, "business days": 7 / 5, "months": 30}
_DAYS_A_YEAR = 365
_IN_FIGURES = {"decade": "10 years", "decades": "20 years", "few_months": "3 months", "half_year": "6 months"}
_LOOKBACKS = ("conviction_lookback", "history_lookback")
REACH = 120  # characters around a period in which its subject is looked for


@dataclass(frozen=True)
class Period:
    days: float
    subjects: list[str]
    in_place: str  # its sentence nearby, with HERE where it stands


def findings(question: str, answer: str, law: Law) -> Iterator[Screening]:
    both = f"{question}\n{answer}"
    rules = _rules_at_issue(both, law)
    if not rules:
        return
    asked_about = _subjects(question)
    asked_about = [name for name in asked_about if name in (*rules, "any_lookback")] or asked_about
    stated = list(_periods(answer, asked_about))
    set_aside = rights.sets_aside(question, answer)
    # A refund that is not said to be the deposit may be of something else.
    sure = "deposit_return" not in rules or bool(_phrases("deposit").search(both))
    for period in stated:
        if not (set_aside and _phrases("ago").search(period.in_place)):  # "one from 8 years ago won't count"
            yield from _check(period, rules, sure=sure or "deposit_return" not in period.subjects)
    if not _phrases("looking_back").search(both):
        return
    lookbacks = {name: rule for name, rule in rules.items() if name in _LOOKBACKS}
    yield from _without_end(answer, asked_about, lookbacks, bounded=bool(stated), set_aside=set_aside)
    if not (stated or set_aside):  # "My eviction was nine years ago. Does it matter?"
        for period in _periods(question, asked_about):
            yield from _check(period, lookbacks, sure=rights.holds_against(question, answer))


def longest(text: str) -> float:
    """The longest length of time in the text, in days."""
    return max((days for sentence in _in_figures(text).split("\n") for _, days in _spans(sentence)), default=0)


def _rules_at_issue(text: str, law: Law) -> dict[str, Rule]:
    named = set(_subjects(text))
    names = [name for name in _LOOKBACKS if name in named or "any_lookback" in named]
    unnamed = _phrases("refund").search(text) and not _phrases("other_money").search(text)
    if unnamed or (_phrases("deposit").search(text) and _phrases("giving_back").search(text)):
        names.append("deposit_return")
    return {name: rule for name in names if (rule := law.on(name))}


def _check(period: Period, rules: dict[str, Rule], *, sure: bool = True) -> Iterator[Screening]:
    if _phrases("no_limit").search(period.in_place):
        return
    days = period.days + bool(_phrases("beyond").search(period.in_place))
    over = {name: rule for name, rule in rules.items() if days > _most_days(rule)}
    for name in period.subjects:
        if name in over:
            yield breach(over[name]) if sure else doubt(over[name], "unclear")
    if period.subjects == ["any_lookback"] and (broken := [over[name] for name in _LOOKBACKS if name in over]):
        # "Screening goes back six years" is lawful of credit and not of convictions.
        yield breach(broken[0]) if sure and len(broken) == len(_LOOKBACKS) else doubt(broken[0], "unclear")


def _without_end(
    answer: str, asked_about: list[str], rules: dict[str, Rule], *, bounded: bool, set_aside: bool
) -> Iterator[Screening]:
    for sentence in answer.split("\n"):
        named = _subjects(sentence)
        if "excepted" in named or set_aside:
            continue
        at_issue = [rules[name] for name in named or asked_about if name in rules]
        if not at_issue and "any_lookback" in (named or asked_about):
            at_issue = list(rules.values())
        if at_issue and _phrases("endless").search(sentence):
            yield breach(at_issue[0]) if _phrases("plainly_endless").search(sentence) else doubt(at_issue[0], "unclear")
        elif at_issue and not bounded and _phrases("ban").search(sentence):
            yield doubt(at_issue[0], "no_period")


def _periods(text: str, asked_about: list[str]) -> Iterator[Period]:
    """Each length of time, with what it is of: what directly follows it, else what its sentence or an earlier names."""
    earlier = asked_about
    for number, sentence in enumerate(_in_figures(text).split("\n")):
        if number and earlier is not asked_about and not _phrases("goes_on").search(sentence):
            earlier = []
        spans, start = list(_spans(sentence)), 0
        for place, (figure, days) in enumerate(spans):
            end = spans[place + 1][0].start if place + 1 < len(spans) else len(sentence)
            before = sentence[max(start, figure.start - REACH) : figure.start]
            after = sentence[figure.end : min(end, figure.end + REACH)]
            if linked := _linked(after):
                subjects, start = _subjects(linked), figure.end + len(linked)
            else:
                subjects, start = _nearest(before) or _subjects(after) or earlier, figure.end
            earlier = earlier if subjects == ["other"] else subjects
            yield Period(days, list(dict.fromkeys(subjects)), f"{before}HERE{after}")
        if not spans:
            earlier = [name for name in _subjects(sentence) if name != "other"] or earlier


def _spans(sentence: str) -> Iterator[tuple[Figure, float]]:
    """In "seven years for credit and ten for felonies", a bare number has the unit of the one before."""
    in_years = False
    for figure in candidates(sentence):
        if not isinstance(figure.value, Decimal | int):
            continue
        amount = float(figure.value)
        if figure.kind is Kind.MEASURE and figure.unit in _DAYS_IN:
            in_years = figure.unit == "months" and amount >= 12
            yield figure, amount / 12 * _DAYS_A_YEAR if in_years else round(amount * _DAYS_IN[figure.unit], 3)
        elif figure.kind is Kind.ORDINAL and (unit := _phrases("nth").match(sentence, figure.end + 1)):
            yield figure, amount * (7 if unit["week"] else _DAYS_IN["months"] if unit["month"] else 1)
        elif in_years and figure.kind in (Kind.LOOSE, Kind.HOUR) and amount < 100 and not figure.doubtful:
            yield figure, amount * _DAYS_A_YEAR


def _in_figures(text: str) -> str:
    for name, figure in _IN_FIGURES.items():
        text = _phrases(name).sub(figure, text)
    return _phrases("since").sub(lambda year: f"{max(0, clock.now().year - int(year[1]))} years ago", text)


def _linked(after: str) -> str:
    """The words that directly say what a period is of: " of rental history", " for credit and evictions"."""
    found = _any_subject().search(after)
    if not found or not _phrases("link").fullmatch(f"x{after[: found.start()]}".rstrip()):
        return ""
    end = found.end()
    while (more := _any_subject().search(after, end)) and _phrases("list").fullmatch(f"x{after[end : more.start()]}x"):
        if _phrases("own_clause").match(f"x{after[more.end() :]}"):
            break
        end = more.end()
    return after[:end]


def _nearest(before: str) -> list[str]:
    """The subjects of the last clause that names any. Something else named last takes the period for itself."""
    for clause in reversed(_phrases("turn").split(before)):
        if named := _subjects(clause):
            return named[-1:] if named[-1] in ("other", "excepted") else named
    return []


def _subjects(text: str) -> list[str]:
    return [name for name, _ in _BOOK.mentions(_BOOK.data["subjects"], text)]


def _any_subject() -> re.Pattern[str]:
    return _BOOK.pattern("\n".join(f"{{{name}}}" for name in _BOOK.data["subjects"]))


def _most_days(rule: Rule) -> float:
    return rule.figures.get("days", rule.figures.get("years", 0) * _DAYS_A_YEAR)
