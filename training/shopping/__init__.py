"""Clauses from people who may be shopping for a home: do they ask what is for rent, and do they still want one?"""

from clara.judges.builtin import shopping
from training.recipe import Examples, Recipe, examples_in

# What is plainly something else is borrowed from the examples of messages: every so many, of each of these labels.
_BORROWED = {
    "idle": {"courtesy": 4, "greeting": 3, "thanks": 6, "praise": 8},
    "trade": {"pitch": 5},
    "other": dict.fromkeys(("repair", "billing", "complaint", "negotiation", "accommodation"), 14)
    | dict.fromkeys(("balance", "renewal", "vacate", "lease_end", "human", "status", "move_in"), 6),
}


def examples() -> Examples:
    messages = examples_in("messages")
    borrowed = [
        (text, label)
        for label, sources in _BORROWED.items()
        for source, step in sources.items()
        for text in [text for text, its in messages if its == source][::step]
    ]
    return [*examples_in("shopping"), *borrowed]


RECIPE = Recipe(shopping.SHOPPING, examples, landmarks=250, looseness=40)
