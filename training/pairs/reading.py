"""The policies of this folder, for the other recipes."""

import json
from typing import Any

from training.recipe import HERE


def policies() -> list[dict[str, Any]]:
    paths = sorted((HERE / "pairs").glob("*.jsonl"))
    return [json.loads(line) for path in paths for line in path.read_text("utf-8").splitlines()]
