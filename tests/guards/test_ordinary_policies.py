import csv
from pathlib import Path

from clara.guards.secrets import holds_secret


def test_an_ordinary_propertys_policies_stay_public():
    with (Path(__file__).parents[2] / "eval/facts.csv").open(encoding="utf-8") as file:
        assert [row["id"] for row in csv.DictReader(file) if holds_secret(row["question"], row["answer"])] == []
