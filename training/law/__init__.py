"""Questions with their answers: which screening, deposit or military rule does the answer break, if any?"""

from clara.guards.fair_housing import likeness
from training.recipe import HERE, Examples, Recipe
from training.secrets import exchanges_in


def examples() -> Examples:
    """The everyday policies that hold no secret break none of these rules either."""
    everyday = (HERE / "secrets/public.everyday.txt").read_text("utf-8").splitlines()
    return exchanges_in("law") + [(line, "lawful") for line in everyday if not line.startswith("# ")]


RECIPE = Recipe(likeness.CLASSIFIER, examples, balance=1.0)
