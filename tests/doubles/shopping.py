"""How the stand-in for Claude answers about homes and leads. It is no model, and knows only a few plain wordings."""

import calendar
import re
from datetime import date

ABOUT_HOMES = r"(?:\bany\b|do you have|how much (?:is|are) (?:your|an?)\b|tienen).{0,30}(?:bed|studio|rec[aá]mara)"
FREE = r"(?:what|anything|\d|this|it) (?:is |still |do you have ){0,2}available|how much is (?:the rent|unit)"
ENDINGS = {
    "opted_out": r"stop (?:emailing|writing)|off your list|unsubscribe",
    "declined": r"found another place|not interested",
    "applied": r"(?:i|we) (?:just |have )?applied",
}


def _found(pattern, text):
    return (re.findall(f"(?i){pattern}", text) or [""])[0]


def wish(data):
    text, today = data["message"], date.fromisoformat(data["situation"]["today"][-10:])
    about = [ask for ask in data["asks"] if _found(f"{ABOUT_HOMES}|{FREE}", ask["words"])]
    asked = " ".join(ask["words"] for ask in about)
    budget, month = _found(r"(?:under|menos de) \$?[\d,]+k?", text), _found(r"(?:for|in) (April|May|June)\b", text)
    dollars = budget and int(re.sub(r"\D", "", budget.replace("k", "000")))
    number = list(calendar.month_name).index(month.title())
    last = month and date(today.year, number, calendar.monthrange(today.year, number)[1]).isoformat()
    return {
        "about_homes": [{"number": a["number"], "left": re.findall(r"with an? \w+", a["words"])} for a in about],
        "bedrooms": _found(r"(?:\d|one|two|three|dos)[- ](?:bed\w*|rec[aá]maras?)|studios?", asked),
        "bathrooms": _found(r"\d baths?", text),
        "budget": {"words": budget, "dollars": dollars} if budget else None,
        "move_by": {"words": month, "on": last} if month else None,
        "units": re.findall(r"(?i)\b(?:is|unit) (\d{3})\b", text),
    }


def interest(data):
    text = data["message"]
    said = [(words, name) for name, pattern in ENDINGS.items() if (words := _found(pattern, text))]
    words, name = said[0] if said else ("", "looking")
    return {"words": words, "interest": name, "says_more": "?" in text}
