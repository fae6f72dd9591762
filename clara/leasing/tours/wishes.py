"""A time that is named in part, after an offer or for a tour that is booked: "Thursday", "at 4"."""

from dataclasses import replace

from clara.judges.tours import TourPicture, When, at_exactly


def completed(when: When, picture: TourPicture) -> When:
    fitting = [at for at in picture.offered if when.covers(at)]
    names_one = (when.at or len(when.days) == 1) and not (when.doubtful or when.earliest or when.latest)
    if len(fitting) == 1 and names_one:
        return at_exactly(fitting[0], when.words)
    days = {at.date() for at in picture.offered or filter(None, [picture.booked])}
    return replace(when, days=tuple(days)) if len(days) == 1 and not when.days else when
