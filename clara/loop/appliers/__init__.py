"""The only writers in a turn: one applier for each kind of action, whichever door it came through.

An applier changes rows and returns the drafts that follow. The matter logic that they share is in `clara.escalation`.
"""

from clara.loop.appliers import (
    calls,
    clocks,
    held_reads,
    leads,
    matters,
    messages,
    office,
    outages,
    policy,
    proposals,
    repairs,
    sent,
    speaking,
    tours,
    unanswered,
    writing,
)
from clara.loop.appliers.applying import Changed, apply_all

__all__ = [
    "Changed",
    "apply_all",
    "calls",
    "clocks",
    "held_reads",
    "leads",
    "matters",
    "messages",
    "office",
    "outages",
    "policy",
    "proposals",
    "repairs",
    "sent",
    "speaking",
    "tours",
    "unanswered",
    "writing",
]
