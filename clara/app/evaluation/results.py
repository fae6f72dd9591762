"""What came of one case."""

from dataclasses import dataclass, field

from clara.app.evaluation.cases import Case
from clara.app.evaluation.rehearsal import Exchange


@dataclass
class Result:
    case: Case
    exchange: Exchange = field(compare=False)
    outcome: str = ""  # for a question
    marks: list[tuple[str, int]] = field(default_factory=list)  # a measure that it counts toward, and what it adds

    def mark(self, measure: str, scored: object) -> None:
        self.marks.append((measure, int(bool(scored))))
