"""Remarks that may be about a tour: what does each one do? In the examples, WHEN stands for any day or time."""

from clara.judges.builtin.tour_remarks import ANY_TIME, TOURS
from clara.judges.commands.times import simplified
from training.recipe import Examples, Recipe, examples_in


def examples() -> Examples:
    return [(simplified(text.replace("WHEN", ANY_TIME)), label) for text, label in examples_in("tours")]


RECIPE = Recipe(TOURS, examples, landmarks=300, meaning_weight=1.5, looseness=40)
