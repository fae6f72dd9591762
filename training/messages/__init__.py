"""What people write to an office, by the sentence and by the whole mail. Every topic's wordings are questions."""

from clara.judges.builtin import sorting
from training import topics
from training.recipe import Examples, Recipe, examples_in


def examples() -> Examples:
    return examples_in("messages") + [(text, "question") for text, _ in topics.examples()]


RECIPE = Recipe(sorting.MESSAGES, examples, landmarks=800, balance=0.3)
