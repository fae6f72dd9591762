"""Asks Claude what a person wants of a home, and whether they still want one. Only what rests on their words counts."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from clara.guards import fair_housing
from clara.judges import home_words
from clara.judges.claude import jobs
from clara.judges.claude.briefs import LONGEST_MESSAGE, Brief, _clip, _tagged
from clara.judges.claude.calls import Caller
from clara.judges.claude.checks import quotes
from clara.judges.claude.shopping_schemas import Budget, HeardWish
from clara.judges.picture import Mail, Picture
from clara.judges.readings import Judge
from clara.judges.shopping import HomesReading, Interest, InterestReading, Wish

EARLIER_MESSAGES = 3
LONGEST_EARLIER = 1500  # characters


def read_homes(claude: Caller, fallback: Judge, picture: Picture, mail: Mail, asks: Sequence[str]) -> HomesReading:
    if len(mail.words) > LONGEST_MESSAGE:
        return HomesReading()
    earlier = [_clip(said.text, LONGEST_EARLIER) for said in picture.thread if said.by == "person"][-EARLIER_MESSAGES:]
    brief = _tagged(
        situation={"today": f"{picture.now:%A %Y-%m-%d}", "stage": picture.stage},
        earlier=earlier,
        message=mail.words,
        asks=[{"number": number, "words": words} for number, words in enumerate(asks, 1)],
    )
    heard, call = claude.call(jobs.READ_HOMES, Brief(brief))
    if heard is None:
        return replace(fallback.read_homes(picture, mail, asks), calls=(call,))
    return replace(_checked(heard, "\n\n".join([mail.words, *earlier]), asks, picture.now.date()), calls=(call,))


def read_interest(claude: Caller, fallback: Judge, text: str) -> InterestReading:
    if len(text) > LONGEST_MESSAGE:
        return fallback.read_interest(text)
    heard, call = claude.call(jobs.READ_INTEREST, Brief(_tagged(message=text)))
    if heard is None:
        return replace(fallback.read_interest(text), calls=(call,))
    founded = heard.interest is Interest.LOOKING or quotes.own(heard.words, text)
    return InterestReading(heard.interest if founded else Interest.UNSURE, heard.says_more, (call,))


def _checked(heard: HeardWish, text: str, asks: Sequence[str], today: date) -> HomesReading:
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
    wish = Wish(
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


def _of_the_home(quote: str, text: str) -> str:
    """Their words, unless those tell who they are: "three kids", "a two-bedroom voucher"."""
    words = quotes.own(quote, text)
    return "" if fair_housing.protected_topic(words) else words


def _dollars(budget: Budget) -> int | None:
    in_figures = home_words.sums_in(budget.words)
    return budget.dollars if budget.dollars > 0 and (budget.dollars in in_figures or not in_figures) else None
