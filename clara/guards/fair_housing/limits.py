"""Checks an answer's figures against the state's limits on deposits, fees and income."""

import re
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path

from clara.guards.fair_housing.verdicts import Law, breach, doubt
from clara.guards.grounding.figures import Figure, Kind, figures
from clara.guards.law import Rule
from clara.guards.screening import Screening
from clara.text import wording
from clara.text.phrasebook import Phrasebook

_BOOK = Phrasebook(Path(__file__).with_name("limits.toml"))
_phrases = _BOOK.phrases
MINUTES_A_DAY = 1440
REACH = 120  # characters around a figure in which its subject is looked for


def findings(question: str, answer: str, law: Law) -> Iterator[Screening]:
    both = f"{question}\n{answer}"
    if not _phrases("limited").search(both):
        return
    pets = bool(_phrases("pet").search(both))
    asked_about = _asked_about(question, pets, law)
    stated = [(_subject(figure, answer, asked_about, pets), figure) for figure in figures(answer)]
    given = [(_subject(figure, question, "", pets), figure) for figure in figures(question)]
    rents = [
        _amount(figure)
        for subject, figure in (*stated, *given)
        if subject == "rent" and figure.kind is Kind.MONEY and _amount(figure) >= _BOOK.data["least_rent_stated"]
    ]
    if _phrases("agrees").match(answer) and not stated:
        stated = given
    for subject, figure in stated:
        if (rule := law.on(subject)) and (found := _check(subject, figure, rule, rents)):
            yield found
    if (rule := law.on("late_fee_grace")) and _grace_too_short(stated, answer, rule):
        yield breach(rule)


def _asked_about(question: str, pets: bool, law: Law) -> str:
    """A limited thing if the question names one, else what its last telling clause is about."""
    clauses = [[name for name, _ in _subjects(clause, pets)] for clause in re.split("[,\n]", question)]
    last = next((names for names in reversed(clauses) if names), [""])
    limited = (name for names in clauses for name in names if law.on(name))
    return next(limited, "pet" if "pet" in last else last[-1])


def _check(subject: str, figure: Figure, rule: Rule, rents: list[float]) -> Screening | None:
    limits, amount = rule.figures, _amount(figure)
    if figure.kind is Kind.PERCENT:
        most = limits.get("percent", limits.get("rents", float("inf")) * 100)
        return breach(rule) if amount > most else None
    if figure.kind is Kind.MEASURE and "rents" in limits:
        multiple = figure.unit == "times" or (figure.unit == "months" and subject == "deposit")
        return breach(rule) if multiple and amount > limits["rents"] else None
    if figure.kind not in (Kind.MONEY, Kind.LOOSE) or (figure.kind is Kind.LOOSE and amount < 10):
        return None
    if figure.unit == "year":
        amount /= 12
    share = limits.get("rents", limits.get("percent", 0) / 100)
    # Without a rent, only the flat limit is certain, or for a deposit the limit at a very low rent.
    lowest = min(rents, default=_BOOK.data["lowest_rent"] if "rents" in limits else 0)
    if amount <= max(limits.get("dollars", 0), share * lowest):
        return None
    if not share or (rents and amount > share * max(rents) and subject != "income_multiple"):
        return breach(rule)
    return doubt(rule, "rent_unknown")


def _grace_too_short(stated: list[tuple[str, Figure]], answer: str, rule: Rule) -> bool:
    """Rent is taken to be due on the 1st, and the latest day named to be the day of the fee."""
    days = []
    for subject, figure in stated:
        before = answer[max(0, figure.start - 30) : figure.start]
        if subject != "late_fee" or _phrases("due").search(before):
            continue
        if figure.kind is Kind.MEASURE and figure.unit == "minutes" and _amount(figure) >= MINUTES_A_DAY:
            days.append(_amount(figure) / MINUTES_A_DAY)
        elif figure.kind in (Kind.ORDINAL, Kind.LABEL):
            days.append(_amount(figure) - (0 if _phrases("after").search(before) else 1))
    return bool(days) and max(days) < rule.figures["days"] and not _phrases("waived").search(answer)


def _subject(figure: Figure, text: str, asked_about: str, pets: bool) -> str:
    """What a figure is the price of: what directly follows it, else the nearest thing named, else what was asked."""
    before = text[max(0, figure.start - REACH) : figure.start].rpartition("\n")[2]
    after = text[figure.end : figure.end + REACH].partition("\n")[0]
    if figure.unit == "months" and _phrases("span").search(f"{before}x{after}"):
        return "other"
    ahead, behind = _subjects(before, pets), _subjects(after, pets)
    if _phrases("besides").match(f"x{after}") and not ahead and behind and behind[0][0] == asked_about:
        return "other"  # "$1,740 plus the $50 late fee"
    touching = [name for name, start in behind[:1] if _phrases("link").fullmatch(f"x{after[:start]}".rstrip())]
    if figure.kind is not Kind.MONEY:  # "three times the rent" is not about the rent
        touching = [name for name in touching if name != "rent"]
        ahead, behind = ([each for each in side if each[0] != "rent"] for side in (ahead, behind))
    # In "1000 on the 5th, no late fee" the figure is not the fee.
    charged = [name for name, start in behind if not wording.denies(after[:start].rstrip().rpartition(" ")[2])]
    named = [*touching, *(name for name, _ in reversed(ahead)), asked_about, *charged]
    subject = next((name for name in named if name), "")
    if subject == "income_multiple" and _phrases("not_the_applicant").search(before):
        return "other"
    monthly = figure.unit == "month" and figure.kind in (Kind.MONEY, Kind.LOOSE)
    if subject in ("pet", "pet_deposit") and monthly:
        return "pet_rent" if _amount(figure) < _BOOK.data["least_rent_stated"] else "rent"
    return subject


def _subjects(text: str, pets: bool) -> list[tuple[str, int]]:
    meant = {"some_deposit": "pet_deposit" if pets else "deposit"}
    return [(meant.get(name, name), at) for name, at in _BOOK.mentions(_BOOK.data["subjects"], text)]


def _amount(figure: Figure) -> float:
    return float(figure.value) if isinstance(figure.value, Decimal | int) else 0
