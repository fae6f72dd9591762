"""What colleagues write back, by the sentence."""

from clara.judges.builtin import lessons, reply_parts
from clara.text import sentences
from training.pairs.reading import policies
from training.recipe import Examples, Recipe, examples_in


def examples() -> Examples:
    """The clauses of what is fit to send are examples too, since a reply is also read by its clauses."""
    answers = {"general": "rule", "personal": "case"}
    scoped = [(text.rpartition(lessons.JOINT)[2], answers.get(label)) for text, label in examples_in("scopes")]
    whole = examples_in("replies") + [(text, label) for text, label in scoped if label]
    whole += [(policy["a"], "rule") for policy in policies()]
    clauses = [
        (clause.text, label)
        for text, label in whole
        if label in ("rule", "case", "warmth")
        for sentence in sentences.split(text)
        for clause in sentence.split(reply_parts.JOINT)
        if len(clause.text.split()) > 1
    ]
    return list(dict.fromkeys(whole + clauses))


RECIPE = Recipe(reply_parts.REPLIES, examples, meaning_weight=0.9, looseness=10)
