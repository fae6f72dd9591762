"""Calls. Each utterance is a message, and each reply an outbox row that the door speaks.

`line` is all that the door uses. `callers` and `colleagues` are the turns; `transfers`, `messages` and `callbacks`
are their steps; `events` is what follows a key press, a ring or a hang-up.

A row's extras say what comes after its words: "awaits" (what Clara has asked for), "transfer" (whom to ring, and
later the outcome) and "hang_up". Caller ID can be faked, so nothing private is spoken and nothing is changed.
"""
