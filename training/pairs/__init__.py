"""Policies, each with messages that it settles ("yes") and near misses that it does not ("no")."""

from typing import Any

from clara.judges.builtin.matching import pairs
from clara.text import wording
from training.fitting import vectors_of
from training.pairs.reading import by_file
from training.recipe import Examples, Recipe

STRANGERS = 3


def examples() -> Examples:
    found = []
    for policies in by_file():
        for place, policy in enumerate(policies):
            messages = {"yes": policy["yes"], "no": policy["no"] + _strangers(policy, policies[place - 30 :][:12])}
            for label, texts in messages.items():
                found += [(pairs.joined(asked, policy["q"], policy["a"]), label) for asked in texts]
    return found


def _strangers(policy: dict[str, Any], far: list[dict[str, Any]]) -> list[str]:
    """Messages on other subjects that share its words. A file keeps each subject's policies together."""
    own = wording.subjects(policy["q"])
    messages = [asked for other in far for asked in other["yes"]]
    return sorted(messages, key=lambda asked: -len(own & wording.subjects(asked)))[:STRANGERS]


RECIPE = Recipe(pairs.classifier(vectors_of), examples, landmarks=200, meaning_weight=1, looseness=3)
