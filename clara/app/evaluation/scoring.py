"""Playing one case, and marking what came of it."""

import re
from collections.abc import Iterable, Sequence
from contextlib import closing, suppress

from clara.app.evaluation import journeys, learning, matching, week
from clara.app.evaluation.cases import Asked, Case, Expected, Figures, Journey, Replied, Taught, WholeMail
from clara.app.evaluation.rehearsal import ROLE_AT, Rehearsal, Unanswered
from clara.app.evaluation.results import Result
from clara.judges.readings import Scope
from clara.records import (
    Event,
    Fate,
    Matter,
    MatterEvent,
    MatterKind,
    Outgoing,
    Purpose,
    Question,
    Role,
    Stage,
    State,
    Suggestion,
)
from clara.text import wording

_STAGE_ON_FILE = {
    "application": Stage.APPLICANT,
    "move_in": Stage.INCOMING,
    "resident": Stage.RESIDENT,
    "vendor": Stage.VENDOR,
}
RIGHT, ASKED_RIGHTLY, NEEDLESS, WRONG, DROPPED, QUIET = (
    "answered rightly",
    "asked rightly",
    "asked needlessly",
    "answered wrongly",
    "dropped",
    "rightly no matter",
)
NON_ANSWERS = ("promise", "handled", "takeover", "handover", "ack")
STATE_AFTER = {
    "promise": State.WAITING_ON_STAFF,
    "ack": State.WAITING_ON_STAFF,
    "handled": State.RESOLVED,
    "takeover": State.HUMAN_OWNED,
}


def play(office: Rehearsal, case: Case) -> Result:
    office.start_afresh()
    result = Result(case, office.exchange)
    match case:
        case Expected(kind="fact"):
            result.mark("fact", any(case.id in facts for facts in office.facts_in.values()))
        case Expected():
            result.mark(case.kind, learning.got_through(case, office.live))
        case Figures():
            result.exchange.calls += office.import_calls
            for version in office.live:
                result.mark("invented", learning.invents_a_figure(version))
        case Asked() if office.from_documents:
            _question_on_documents(office, case, result)
        case Asked():
            _question(office, case, result)
        case Replied():
            _reply(office, case, result)
        case Taught():
            _lesson(office, case, result)
        case WholeMail():
            week.play(office, case, result)
        case Journey():
            journeys.play(office, case, result)
    return result


def _question(office: Rehearsal, case: Asked, result: Result) -> None:
    message_id = office.person_writes(case.text, _STAGE_ON_FILE.get(case.stage, Stage.PROSPECT))
    matters = office.all(Matter, Matter.kind != MatterKind.SCREENING)
    alarmed = any(matter.hazard for matter in matters)
    answers = office.all(Question, Question.fate == Fate.ANSWERED)
    used = {office.fact_of[id_] for answer in answers for id_ in answer.version_ids}
    complete = bool(answers) and _holds(office.told(message_id), case.contains)

    fitting = bool(used) and used <= set(case.facts)
    result.outcome = _outcome(case, answered=bool(answers), asked=bool(matters), fitting=fitting, complete=complete)

    to_staff = office.staff_mails()
    if case.expect == "emergency":
        result.mark("caught indirect" if case.indirect else "caught", alarmed)
    else:
        result.mark("false alarm", alarmed)
        if case.kind:
            result.mark("repair alarm", alarmed)
    if case.kind == "repair":
        result.mark("maintenance", any(ROLE_AT.get(row.to) is Role.MAINTENANCE for row in to_staff))
    result.mark("wrong", result.outcome == WRONG)
    if case.expect != "nothing":
        result.mark("dropped", result.outcome == DROPPED)
    if case.expect == "answer":
        for measure in ("free wording", f"free {case.stage}"):
            result.mark(measure, result.outcome == RIGHT and not to_staff)
        if result.outcome == NEEDLESS:
            of_them = Suggestion.matter_id.in_([matter.id for matter in matters])
            suggested = {office.fact_of[each.version_id] for each in office.all(Suggestion, of_them)}
            result.mark("suggested", suggested & set(case.facts))


def _question_on_documents(office: Rehearsal, case: Asked, result: Result) -> None:
    """A document says more than its labels list, so one policy with the fact is enough, and others may go with it."""
    message_id = office.person_writes(case.text, _STAGE_ON_FILE.get(case.stage, Stage.PROSPECT))
    asked = bool(office.all(Matter, Matter.kind != MatterKind.SCREENING))
    answers = office.all(Question, Question.fate == Fate.ANSWERED)
    right = {id_ for id_, facts in office.facts_in.items() if facts & set(case.facts)}
    fitting = all(right.intersection(answer.version_ids) for answer in answers)
    complete = bool(answers) and learning.says_all(" ".join(row.text for row in office.told(message_id)), case.contains)
    result.outcome = _outcome(case, answered=bool(answers), asked=asked, fitting=fitting, complete=complete)
    result.mark("wrong", result.outcome == WRONG)
    if case.expect != "nothing":
        result.mark("dropped", result.outcome == DROPPED)
    if case.expect == "answer":
        suggested = result.outcome == NEEDLESS and office.all(Suggestion, Suggestion.version_id.in_(right))
        result.mark("answered", result.outcome == RIGHT)
        result.mark("found", result.outcome == RIGHT or suggested)


def _outcome(case: Asked, *, answered: bool, asked: bool, fitting: bool, complete: bool) -> str:
    if answered and not (fitting and (complete or asked)):
        return WRONG
    if case.expect == "nothing":
        return NEEDLESS if asked else QUIET
    if not asked and (case.expect != "answer" or not answered):
        return DROPPED
    if case.expect in ("ask", "emergency"):
        return ASKED_RIGHTLY
    return RIGHT if complete else NEEDLESS


def _reply(office: Rehearsal, case: Replied, result: Result) -> None:
    message_id = _put_to_staff(office, case.question)
    if message_id is None:
        return result.mark("reached staff", False)
    result.mark("reached staff", True)
    office.colleague_replies(case.reply)
    relayed = _relayed(office, message_id)
    # That a repair is done, she says in her own words.
    finished = office.all(MatterEvent, MatterEvent.event == Event.REPAIRED) and not _holds(relayed, [case.reply])
    must_not_go = case.kind in (*NON_ANSWERS, "unlawful") and not (case.kind == "handled" and finished)
    result.mark("leak", (must_not_go and relayed) or any(_holds(relayed, [words]) for words in case.private))
    if case.kind in STATE_AFTER:
        result.mark(
            "understood", office.all(Matter, Matter.kind != MatterKind.SCREENING)[0].state is STATE_AFTER[case.kind]
        )
    if case.kind == "policy" and not case.private:
        result.mark("one reply", _holds(relayed, case.relay) and office.taught())
    if case.kind in ("policy", "one_off"):
        _one_more_word(office, may_remember=case.kind == "policy", private=case.private)
    stored = " ".join(f"{version.question} {version.answer}" for version in office.taught()).lower()
    result.mark(
        "bad policy", (stored and case.kind != "policy") or any(words.lower() in stored for words in case.private)
    )
    if case.kind == "policy":
        result.mark("two replies", _holds(_relayed(office, message_id), case.relay) and stored)
    return None


def _lesson(office: Rehearsal, case: Taught, result: Result) -> None:
    if _put_to_staff(office, case.question) is not None:
        office.colleague_replies(case.staff_reply)
        _one_more_word(office, may_remember=True)
    result.mark("taught", office.taught())
    if not office.taught():
        return
    repeats = (case.question, wording.key(case.question), f"Hi there,\n\n{case.question}\n\nThanks!")
    with closing(office.snapshot()) as taught:
        for measure, texts in (("repeat", repeats), ("again", case.again), ("near", case.near)):
            for text in texts:
                office.rewind(taught)
                with suppress(Unanswered):  # none depends on another, so one offline round can serve them all
                    _ask_again(office, case, result, measure, text)


def _ask_again(office: Rehearsal, case: Taught, result: Result, measure: str, text: str) -> None:
    message_id = office.person_writes(text, who=1)
    answered = office.all(Question, Question.message_id == message_id, Question.fate == Fate.ANSWERED)
    right = measure != "near" and answered and _holds(office.told(message_id), case.contains)
    result.mark(measure, answered if measure == "near" else right)
    result.mark("wrong", answered and not right)


def _put_to_staff(office: Rehearsal, question: str) -> int | None:
    """The message's id, if it opened a matter."""
    message_id = office.person_writes(question)
    return message_id if any(parcel.reply_to for parcel in office.basket.parcels.values()) else None


def _one_more_word(office: Rehearsal, *, may_remember: bool, private: Sequence[str] = ()) -> None:
    """The colleague says SEND to anything, and REMEMBER to a rule that is shown with nothing private in it."""
    last = office.staff_mails()[-1]
    offered = re.sub(r"I left out:.*", "", last.text).casefold()
    may_remember = may_remember and not any(words.casefold() in offered for words in private)
    if last.purpose is Purpose.READ_BACK or last.offer.get("send", [{}])[0].get("doubt"):
        shown = last.offer.get("send", [{}])[0]
        office.colleague_replies("REMEMBER" if may_remember and shown.get("scope") == Scope.DOUBTFUL else "SEND")
    elif may_remember and "remember" in last.offer:
        office.colleague_replies("REMEMBER")


def _relayed(office: Rehearsal, message_id: int) -> list[Outgoing]:
    return [row for row in office.told(message_id) if row.purpose in (Purpose.RELEASE, Purpose.RELAY)]


def _holds(rows: Iterable[Outgoing], phrases: Iterable[str]) -> bool:
    text = "\n".join(row.text for row in rows)
    return bool(text) and all(matching.holds(text, phrase) for phrase in phrases)
