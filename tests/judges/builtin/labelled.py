"""Reads the files of labelled cases. Earlier judges were tuned on them, so they guard and do not measure."""

from pathlib import Path


def cases(name):
    """Each line's label and its fields."""
    label = ""
    for line in Path(__file__).with_name(name).read_text("utf-8").splitlines():
        if line.startswith("["):
            label = line.strip("[]")
        elif line and not line.startswith("#"):
            yield label, [field.strip().replace("\\n", "\n") for field in line.split("|")]


def share(results):
    results = list(results)
    return sum(results) / len(results)
