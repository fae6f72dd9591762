"""Questions with their answers: does the answer give away a code, a password or a hiding place?"""

from functools import partial

from clara.guards import exchanges, secrets
from training.recipe import Examples, Recipe, examples_in


def exchanges_in(folder: str) -> Examples:
    """A line is a question, "=>", and answers to it parted by "|"."""
    return [
        (exchanges.joined(question, answer), label)
        for line, label in examples_in(folder)
        for question, answers in [line.split(exchanges.JOINT)]
        for answer in answers.split(" | ")
    ]


RECIPE = Recipe(secrets.CLASSIFIER, partial(exchanges_in, "secrets"), looseness=10, balance=1.0)
