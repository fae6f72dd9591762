"""What people write to an office, by the sentence and by the whole mail. What a policy settles is a question."""

from clara.judges.builtin import sorting
from training import topics
from training.pairs.reading import policies
from training.recipe import Examples, Recipe, examples_in


def examples() -> Examples:
    settled = [text for policy in policies() for text in policy["yes"][:4]]
    return examples_in("messages") + [
        (text, "question") for text in (*settled, *(text for text, _ in topics.examples()))
    ]


RECIPE = Recipe(sorting.MESSAGES, examples, meaning_weight=1.2, balance=0.3)
