"""Buildium's closed vocabularies, in Clara's terms."""

from clara.records.resident_requests import Progress

_NUMBERS = ("One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight")

BEDS = {"Studio": 0, **{f"{word}Bed": number for number, word in enumerate(_NUMBERS, 1)}}
BATHS = {
    f"{word}{half}Bath": number + more
    for number, word in enumerate(_NUMBERS, 1)
    for half, more in (("", 0), ("PointFive", 0.5))
}
PROGRESS = {
    "New": Progress.OPEN,
    "InProgress": Progress.IN_PROGRESS,
    "Completed": Progress.COMPLETED,
    "Deferred": Progress.DEFERRED,
    "Closed": Progress.NOT_COMPLETED,
}
# What an applicant may be told. Any other status, a refusal above all, is for a colleague to give.
APPLICATION = {
    "Draft": "not yet submitted",
    "New": "submitted",
    "Undecided": "under review",
    "Approved": "approved",
    "AddedToDraftLease": "approved",
}
