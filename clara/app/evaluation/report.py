"""The scores of an evaluation run, compared with their floors, and the tokens that it used."""

from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import median

from rich.console import Console
from rich.table import Column, Table

from clara.app.evaluation import scoring
from clara.app.evaluation.cases import Asked, Journey, Replied, Taught, WholeMail
from clara.app.evaluation.measures import OF_DOCUMENTS, OF_JOURNEYS, OF_MESSAGES, OF_WHOLE_MAILS, STAGES, Measure
from clara.app.evaluation.results import Result
from clara.records import Usage

OUTCOMES = (scoring.RIGHT, scoring.ASKED_RIGHTLY, scoring.NEEDLESS, scoring.WRONG, scoring.DROPPED, scoring.QUIET)
_TABLES = (
    ("", OF_MESSAGES, (Asked, Replied, Taught)),
    ("On whole mails", OF_WHOLE_MAILS, (WholeMail,)),
    ("On journeys", OF_JOURNEYS, (Journey,)),
)


def scores(console: Console, results: Sequence[Result], judge: str, *, misses: bool, documents: bool) -> dict[str, int]:
    """Print the figures. Return each that misses its floor, with the count of what went against it."""
    if asked := [(result.case.stage, result.outcome) for result in results if isinstance(result.case, Asked)]:
        console.print(_by_stage(asked))
    if documents:
        return _figures(console, "From documents", OF_DOCUMENTS, results, judge, misses=misses)
    failed: dict[str, int] = {}
    for title, measures, kind in _TABLES:
        if theirs := [result for result in results if isinstance(result.case, kind)]:
            failed |= _figures(console, title, measures, theirs, judge, misses=misses)
    return failed


def steadiness(console: Console, runs: Sequence[Sequence[Result]], seconds: Sequence[float]) -> None:
    if seconds:
        console.print(f"\nMedian time for a turn: {median(seconds) * 1000:.0f} ms")
    if len(runs) > 1:
        alike = sum(all(result == same_case[0] for result in same_case) for same_case in zip(*runs, strict=True))
        console.print(f"All {len(runs)} runs agree on {alike} of {len(runs[0])} cases ({alike / len(runs[0]):.1%}).")


def tokens(console: Console, results: Sequence[Result], *, estimated: bool) -> None:
    calls = [call for result in results for call in result.exchange.calls]
    if not calls:
        return
    columns = (Column(name, justify="right") for name in ("Requests", "Input", "Cached", "Output"))
    table = Table("Tokens, estimated" if estimated else "Tokens", *columns, box=None)
    for job in sorted({call.job for call in calls}):
        table.add_row(job, *_totals([call for call in calls if call.job == job]))
    table.add_row("all jobs", *_totals(calls))
    if week := [result for result in results if isinstance(result.case, WholeMail)]:
        theirs = [call for result in week for call in result.exchange.calls]
        table.add_row("per 100 inbound mails", *_totals(theirs, 100 / len(week)))
    console.print("", table)
    if estimated:
        console.print(
            "Answers written offline have no real usage, so this is an estimate: characters over four, "
            "a repeated prefix counted as cached, and no thinking."
        )


def _totals(calls: Sequence[Usage], scale: float = 1) -> list[str]:
    each = [(1, call.input_tokens, call.cached_tokens, call.output_tokens) for call in calls]
    return [f"{sum(counts[column] for counts in each) * scale:,.0f}" for column in range(4)]


def _figures(
    console: Console,
    title: str,
    measures: Mapping[str, Measure],
    results: Sequence[Result],
    judge: str,
    *,
    misses: bool,
) -> dict[str, int]:
    table, failed = Table(title, "Count", "Share", "Floor", "", box=None), {}
    for name, measure in measures.items():
        marks = [(result.case.id, scored) for result in results for marked, scored in result.marks if marked == name]
        if not marks:
            table.add_row(measure.label, "no cases", "", measure.target(judge))
            continue
        count = sum(scored for _, scored in marks)
        share = count / len(marks)
        met = measure.met(share, judge)
        if not met:
            failed[measure.label] = len(marks) - count if measure.good else count
        figure = f"{share:.1%}" if measure.is_share else f"{share:.2f}"
        table.add_row(
            measure.label, f"{count}/{len(marks)}", figure, measure.target(judge), "" if met else "[red]missed"
        )
        if misses and (ids := dict.fromkeys(id_ for id_, scored in marks if measure.counts_against(scored))):
            console.print(f"{measure.label}: {' '.join(ids)}", markup=False)
    console.print(table)
    return failed


def _by_stage(asked: Sequence[tuple[str, str]]) -> Table:
    table = Table(Column("Stage", no_wrap=True), *(outcome.capitalize() for outcome in OUTCOMES), box=None)
    for stage in (*STAGES, "all"):
        counts = Counter(outcome for its_stage, outcome in asked if stage in (its_stage, "all"))
        if counts:
            table.add_row(stage, *(str(counts[outcome]) for outcome in OUTCOMES))
    table.add_row()
    return table
