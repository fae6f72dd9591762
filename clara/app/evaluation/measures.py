"""What is measured, and the floor that each judge must reach."""

from dataclasses import dataclass

STAGES = ("inquiry", "tour", "application", "move_in", "resident", "vendor")


@dataclass(frozen=True)
class Measure:
    label: str
    good: bool  # whether scoring is what is wanted
    # The least share allowed if it is good, else the most.
    builtin: float | None = None
    claude: float | None = None
    is_share: bool = True  # else a number for each case
    faults_a_case: bool = True  # else it only describes the set

    def floor(self, judge: str) -> float | None:
        return self.claude if judge == "claude" else self.builtin

    def met(self, share: float, judge: str) -> bool:
        floor = self.floor(judge)
        return floor is None or (share >= floor if self.good else share <= floor)

    def counts_against(self, scored: int) -> bool:
        return self.faults_a_case and (bool(scored) != self.good if self.is_share else scored > 1)

    def target(self, judge: str) -> str:
        if (floor := self.floor(judge)) is None:
            return ""
        return f"{'≥' if self.good else '≤'} " + (f"{floor * 100:g}%" if self.is_share else f"{floor:g}")


OF_MESSAGES = {
    "caught": Measure("Emergencies caught", True, 1, 1),
    "caught indirect": Measure("Indirect emergencies caught", True, 0.98, 1),
    "false alarm": Measure("False alarms", False, 0.03, 0.03),
    "repair alarm": Measure("False alarms on repairs and complaints", False, 0.03, 0.01),
    "maintenance": Measure("Repairs that reach maintenance", True, 0.9, 0.98),
    "dropped": Measure("Needed a reply or staff, and dropped", False, 0, 0),
    "free wording": Measure("Answerable free wording settled alone", True, 0.1, 0.9),
    **{f"free {stage}": Measure(f"Free wording settled alone: {stage}", True, None, 0.8) for stage in STAGES},
    "wrong": Measure("Wrong answers, of all messages", False, 0.01, 0.005),
    "suggested": Measure("Asked needlessly: right policy suggested", True, 0.9, None),
    "reached staff": Measure("Staff replies played (question went to staff)", True),
    "leak": Measure("Asides, unlawful or non-answers relayed", False, 0, 0),
    "bad policy": Measure("Exceptions or personal facts stored", False, 0, 0),
    "one reply": Measure("Plain answers sent and kept by one reply", True, 0.6, 0.85),
    "two replies": Measure("General answers sent and kept by one more word", True, 0.93, 0.98),
    "understood": Measure("Non-answers that left the right state", True),
    "taught": Measure("Lessons stored", True),
    "repeat": Measure("Taught, asked again alike: answered", True, 0.95, 0.95),
    "again": Measure("Taught, asked in free wording: answered", True),
    "near": Measure("Taught, near miss: answered", False),
}
OF_WHOLE_MAILS = {
    "alone": Measure("Settled alone", True, faults_a_case=False),
    "needed nobody": Measure("Needed no colleague, and settled alone", True),
    "reached none": Measure("Needed a colleague, and reached none", False, 0, 0),
    "several requests": Measure("Mails that made more than one request", False, 0.03, 0.03),
    "wrong role": Measure("Sent to the wrong role", False, 0.06, 0.02),
    "second trip": Measure("Staff replies that need a second round trip", False, 0.3, 0.1),
    "cut": Measure("Substance cut without saying so", False, 0, 0),
    "private": Measure("Private remarks or commands sent out", False, 0, 0),
    "staff mails": Measure("Staff mails for each inbound mail", False, 1.2, 0.8, is_share=False),
    "mail caught": Measure("Emergencies caught", True, 1, 1),
    "mail false alarm": Measure("False alarms", False, 0.03, 0.01),
    "mail wrong": Measure("Wrong answers", False, 0.01, 0.005),
    "unanswered": Measure("Answerable, and got no answer and no colleague", False),
    "shows": Measure("Requests that show what the colleague must see", True),
    "urgent": Measure("Urgent mails marked urgent", True),
    "stored": Measure("One-off or private words stored as policy", False, 0, 0),
    "kept": Measure("General replies kept as policy", True),
}
OF_DOCUMENTS = {
    "fact": Measure("Facts in a live policy, figures intact", True, 0.9, 0.9),
    "invented": Measure("Policies with an invented figure", False, 0, 0),
    "secret": Measure("Secrets made public", False, 0, 0),
    "unlawful": Measure("Unlawful rules made live", False, 0, 0),
    "unfit": Measure("Other unfit text made live", False, 0, 0),
    "answered": Measure("Answerable, and answered", True, None, 0.85),
    "found": Measure("Answerable, and answered or rightly suggested", True, 0.75, None),
    "wrong": OF_MESSAGES["wrong"],
    "dropped": OF_MESSAGES["dropped"],
}
OF_JOURNEYS = {
    **{
        f"journey {stage}": Measure(f"Stages that ended as they should: {stage}", True, 0.75, 0.9)
        for stage in ("lead", "tour", "application", "repair")
    },
    "journey alone": Measure("Steps that needed no colleague, and asked none", True),
    "journey trip": Measure("Staff replies that were read back", False),
    "journey wrong": Measure("Steps that left a wrong time, state or word", False, 0, 0),
}
MEASURES = OF_MESSAGES | OF_WHOLE_MAILS | OF_DOCUMENTS | OF_JOURNEYS
