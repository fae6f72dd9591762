"""Checking what Claude made of someone who is shopping for a home. Only what rests on their words counts."""

from collections.abc import Sequence
from datetime import date

from clara.guards import fair_housing
from clara.judges.claude.checks import quotes
from clara.judges.claude.schemas import Budget, HeardInterest, HeardWish
from clara.judges.commands import home_words
from clara.judges.shopping import Criteria, HomesReading, Interest, InterestReading


def homes(heard: HeardWish, text: str, asks: Sequence[str], today: date) -> HomesReading:
    # Where a quotation is not found, the whole ask is left: nothing of it may be lost.
    left = {
        each.number - 1: tuple(dict.fromkeys(quotes.own(quote, text) or asks[each.number - 1] for quote in each.left))
        for each in heard.about_homes
        if 1 <= each.number <= len(asks)
    }
    units = tuple(dict.fromkeys(quotes.own(name, text) for name in heard.units))
    if not left or not all(units):
        return HomesReading()
    bedrooms, bathrooms = _of_the_home(heard.bedrooms, text), _of_the_home(heard.bathrooms, text)
    budget = _of_the_home(heard.budget.words, text) if heard.budget else ""
    wish = Criteria(
        beds=home_words.Request(bedrooms, today).wish.beds,
        baths=home_words.Request(bathrooms, today).wish.baths,
        most_rent=_dollars(heard.budget) if heard.budget and budget else None,
        move_by=quotes.day(heard.move_by, text, today),
        units=units,
    )
    day = quotes.own(heard.move_by.words, text) if heard.move_by else ""
    read = ((bedrooms, wish.beds), (bathrooms, wish.baths), (budget, wish.most_rent), (day, wish.move_by))
    left[min(left)] += tuple(words for words, value in read if words and not value)
    return HomesReading(wish, left)


def interest(heard: HeardInterest, text: str) -> InterestReading:
    founded = heard.interest is Interest.LOOKING or quotes.own(heard.words, text)
    return InterestReading(heard.interest if founded else Interest.UNSURE, heard.says_more)


def _of_the_home(quote: str, text: str) -> str:
    """Their words, unless those tell who they are: "three kids", "a two-bedroom voucher"."""
    words = quotes.own(quote, text)
    return "" if fair_housing.protected_topic(words) else words


def _dollars(budget: Budget) -> int | None:
    in_figures = home_words.sums_in(budget.words)
    return budget.dollars if budget.dollars > 0 and (budget.dollars in in_figures or not in_figures) else None
