"""How the stand-in for Anthropic answers `read_tour` by default: as the built-in reader would, in Claude's shape."""

from datetime import UTC, datetime

from clara.judges.builtin.judge import BuiltinJudge
from clara.judges.tours import TourPicture


def a_time(words, day=None, at=None, **fields):
    empty = dict.fromkeys(("option", "last_day", "earliest", "latest"))
    return {"words": words, "wanted": True, "day": day, "at": at, "sure": True, **empty, **fields}


def read_tour(situation, asked, message):
    picture = TourPicture(
        _moment(situation["written"]),
        situation["writer"],
        situation["about_a_tour_already"],
        tuple(map(_moment, situation["offered"])),
        next(map(_moment, situation["booked"]), None),
        *((asked["words"], _moment(asked["written"])) if asked else ()),
    )
    read = BuiltinJudge().read_tour(picture, message)
    times = [_heard(when, message, wanted=when in read.wanted) for when in (*read.wanted, *read.unwanted)]
    return {"words": list(read.words or [message]), "other": list(read.rest), "times": times, "wish": read.wish}


def _moment(told):
    return datetime.strptime(f"{told} Z", "%A %Y-%m-%d %H:%M %z").astimezone(UTC)


def _heard(when, message, **fields):
    days = [day.isoformat() for day in when.days] or [None]
    hours = {name: f"{at:%H:%M}" for name in ("at", "earliest", "latest") if (at := getattr(when, name))}
    return a_time(when.words or message, days[0], last_day=days[-1], sure=not when.doubtful, **hours, **fields)
