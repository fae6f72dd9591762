"""One `clara eval`: choosing the judge, playing the cases, and saying what came of it."""

import logging
import tomllib
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import anthropic
import httpx2
from pydantic import SecretStr, TypeAdapter
from rich.console import Console
from rich.progress import track

from clara import clock, settings
from clara.app import wiring
from clara.app.evaluation import cases, report, scoring, transcript
from clara.app.evaluation.playback import Playback
from clara.app.evaluation.recording import Recording
from clara.app.evaluation.rehearsal import MONDAY_MORNING, Rehearsal, Unanswered
from clara.app.evaluation.results import Result
from clara.app.evaluation.rounds import Round
from clara.errors import ClaraError
from clara.judges.readings import Judge
from clara.records import Channel

MOST_NAMED = 10
KNOWN_MISSES = "known-misses.toml"


@dataclass(frozen=True)
class Options:
    folder: Path
    repeat: int
    channel: Channel
    state: str
    misses: bool
    only: Collection[str]
    show: Collection[str]
    record: Path | None
    replay: Path | None
    known_misses: bool


def run(options: Options) -> None:
    loaded = cases.load(options.folder)
    shown = {case.id for case in loaded.chosen(set(options.show) - {"all"})} if options.show else set()
    chosen = loaded.chosen({*options.only, *options.show} - {"all"})
    console = Console(highlight=False, markup=False, emoji=False, soft_wrap=True)
    with _judge(options) as (judge, playback), clock.stopped(MONDAY_MORNING), TemporaryDirectory() as home:
        console.print(f"{len(chosen)} cases, by {options.channel}, with the {judge.name} judge.\n")
        office = Rehearsal(Path(home), judge, loaded, options.channel, options.state)
        try:
            offline = None
            if playback:  # every question depends on what the documents became
                _need_every_answer(playback, options, judge)
            if playback and options.record and not playback.api:
                policies = [(each.question, each.answer, each.audience) for each in office.live]
                offline = Round(playback, loaded.facts, policies, options.channel, options.state)
            runs = [_play(office, chosen, f"Run {n + 1}", playback, offline) for n in range(options.repeat)]
        finally:
            office.clara.db.engine.dispose()
        results = [result for run in runs for result in run]
        if playback and options.record and chosen == loaded.chosen():
            _prune(console, playback, results)

    for result in runs[0]:
        if result.case.id in shown:
            console.print(transcript.of(result))
    if playback:
        _say_where_answers_came_from(console, playback)
        _need_every_answer(playback, options, judge)
    if len(results) < len(chosen) * options.repeat:  # this round skipped what an earlier one had finished
        console.print(f"Every request has its answer. For the scores, use --replay {options.record}.")
        return
    failed = report.scores(
        Console(highlight=False), results, judge.name, misses=options.misses, documents=office.from_documents
    )
    report.tokens(console, results, estimated=bool(playback and any(not each.usage for each in playback.answers())))
    report.steadiness(console, runs, office.seconds)
    if fallbacks := _fallbacks(results):
        console.print(f"In {fallbacks} cases Claude failed, and the built-in judge took the turn.")
    if trouble := judge.trouble():
        console.print(trouble)
    if fallbacks and playback:
        raise ClaraError(f"In {fallbacks} cases Claude's answer was not used, so these are not its scores.")
    known = _known_misses(options.folder, judge.name) if options.known_misses else {}
    if worse := [label for label, count in failed.items() if count > known.get(label, 0)]:
        raise ClaraError(f"Below the floor: {'; '.join(worse)}.")
    if failed:
        console.print(f"Below the floor, and no worse than {KNOWN_MISSES} says: {'; '.join(failed)}.")


def _known_misses(folder: Path, judge: str) -> dict[str, int]:
    path = folder / KNOWN_MISSES
    try:
        return TypeAdapter(dict[str, int]).validate_python(tomllib.loads(path.read_text("utf-8")).get(judge, {}))
    except (OSError, ValueError) as error:
        raise ClaraError(f"{path} could not be read: {' '.join(str(error).split())}") from None


@contextmanager
def _judge(options: Options) -> Iterator[tuple[Judge, Playback | None]]:
    configured = settings.load()
    if not (path := options.record or options.replay):
        yield wiring.choose_judge(configured), None
        return
    with ExitStack() as stack:
        recording, api = Recording(path), None
        if options.record:
            recording.save()  # so that a file which cannot be written is found before anything is paid for
            stack.callback(recording.save)
        if options.record and configured.anthropic_api_key:
            api = stack.enter_context(anthropic.DefaultHttpxClient())
        else:
            configured = configured.model_copy(update={"anthropic_api_key": SecretStr("none")})
            logging.disable(logging.WARNING)  # of each request that waits
            stack.callback(logging.disable, logging.NOTSET)
        playback = Playback(recording, api)
        yield wiring.choose_judge(configured, http_client=httpx2.Client(transport=playback)), playback


def _play(
    office: Rehearsal, chosen: Sequence[cases.Case], title: str, playback: Playback | None, offline: Round | None
) -> list[Result]:
    progress, results = Console(stderr=True), []
    made, unanswered = (playback.made, playback.unanswered) if playback else ([], [])
    office.unanswered = lambda: len(unanswered)
    for done, case in enumerate(track(chosen, title, console=progress, disable=not progress.is_terminal), 1):
        if not progress.is_terminal and (done % 50 == 0 or done == len(chosen)):
            progress.print(f"{title}: {done}/{len(chosen)}")
        if offline and offline.skips(case):
            continue
        first, missing = len(made), len(unanswered)
        try:
            with suppress(Unanswered):
                results.append(scoring.play(office, case))
        except ClaraError as error:
            raise ClaraError(f"Case {case.id} could not be played: {error}") from None
        if offline and len(unanswered) == missing:
            offline.finish(case, made[first:])
    return results


def _fallbacks(results: Sequence[Result]) -> int:
    return sum(any(call.outcome != "ok" for call in result.exchange.calls) for result in results)


def _prune(console: Console, playback: Playback, results: Sequence[Result]) -> None:
    """After a run of the whole set. Until it is complete, an answer that was not reached may still be needed."""
    complete = not playback.unanswered and not _fallbacks(results)
    if dropped := playback.recording.prune(set(playback.made), answers_too=complete):
        console.print(f"Dropped {dropped} answers that are no longer used.")
    if complete:
        playback.recording.finished.clear()


def _say_where_answers_came_from(console: Console, playback: Playback) -> None:
    sources = Counter(each.model if each.source == "api" else None for each in playback.answers())
    for model, count in sources.items():
        offline = "were written offline by a language model, and did not come from the API"
        console.print(f"{count} answers {f'came from the API, from {model}' if model else offline}.")
    if stale := playback.stale():
        jobs = ", ".join(sorted({each.job for each in stale}))
        console.print(
            f"The recording is older than its prompts: {len(stale)} answers saw an earlier prompt ({jobs}). "
            "They test today's code, and not today's prompts. To renew one, set it to null and use --record."
        )


def _need_every_answer(playback: Playback, options: Options, judge: Judge) -> None:
    path, faults = playback.recording.path, []
    if unfit := playback.unfit:
        named = "; ".join(f"{key}: {fault}" for key, fault in list(unfit.items())[:MOST_NAMED])
        faults.append(
            f"{len(unfit)} answers in {path} do not fit their schema ({named}). Mend them, or set them to null."
        )
    if waiting := set(playback.unanswered) - unfit.keys():
        by_job = Counter(playback.recording.requests[key].job for key in waiting)
        counted = f"{len(waiting)} requests ({', '.join(f'{count} {job}' for job, count in sorted(by_job.items()))})"
        if options.replay:
            faults.append(f"{counted} have no answer in {path}: use --record to add them.")
        elif playback.api:
            faults.append(f"{counted} got no answer from Claude. The rest are kept: run this again.")
            faults.append((judge.trouble() or "").removesuffix("The built-in judge is standing in."))
        else:
            faults.append(f'{counted} wait in {path}. Fill in each "answer", then run this again: more may follow.')
    if faults:
        raise ClaraError(" ".join(faults).strip())
