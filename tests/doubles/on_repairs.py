"""How the stand-in for Claude answers about a repair under way, unless scripted: as the built-in judge would."""

from datetime import date

from clara.judges.builtin import repairs
from clara.judges.commands import visits
from clara.judges.repairs import KnownRepair
from clara.text import embedding


def read_progress(today, repair, reply):
    today = date.fromisoformat(today.split()[1])
    found = repairs.read_progress(reply, today, embedding.shared())
    day = {"words": found.impossible, "on": today.isoformat()} if found.impossible else None
    for named in visits.days_in(reply, today) if found.day else ():
        day = {"words": reply[named.start : named.end], "on": found.day.isoformat()} if named.day == found.day else day
    return {"work": found.work, "day": day, "hours": found.hours, "says_more": found.says_more}


def read_repair_news(parts, **data):
    texts = [part["words"] for part in parts]
    found = repairs.read_news([KnownRepair(**each) for each in data["repairs"]], texts, embedding.shared())
    return {"words": texts[0], "news": found.news, "about": found.about, "besides": [n + 1 for n in found.besides]}
