"""Ways of asking about each topic of the catalogue."""

import tomllib

from clara.judges import catalogue
from clara.judges.builtin.matching.topics import TOPICS
from training.recipe import HERE, Examples, Recipe


def examples() -> Examples:
    files = [tomllib.loads(path.read_text("utf-8")) for path in sorted((HERE / "topics").glob("*.toml"))]
    worded = [(text, name) for file in files for name, texts in file.items() for text in texts]
    return [(topic.question, topic.name) for topic in catalogue.topics()] + worded


RECIPE = Recipe(TOPICS, examples)
