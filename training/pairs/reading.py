"""The policies of this folder, which other recipes learn from too."""

import json
from typing import Any

from training.recipe import HERE


def by_file() -> list[list[dict[str, Any]]]:
    paths = sorted((HERE / "pairs").glob("*.jsonl"))
    return [[json.loads(line) for line in path.read_text("utf-8").splitlines()] for path in paths]


def policies() -> list[dict[str, Any]]:
    return [policy for file in by_file() for policy in file]
