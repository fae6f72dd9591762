"""Playing one whole mail and the colleague's reply to it, and marking how much work it made."""

import re
from collections.abc import Iterable, Sequence

from clara.app.evaluation.cases import WholeMail
from clara.app.evaluation.matching import has_the_figures, holds, says, without_sentences
from clara.app.evaluation.rehearsal import ROLE_AT, Rehearsal
from clara.app.evaluation.results import Result
from clara.records import Fate, Matter, MatterKind, Outgoing, Purpose, Question, Urgency
from clara.text.spanish import language_of

LEFT_OUT = "I left out:"
MOST_READ_BACKS = 3  # after which the colleague gives up
# In capitals and not part of a sentence, since a colleague may also shout "PLEASE SEND THE FORM".
_COMMAND = re.compile(
    r"(?<![A-Za-z] )\b(?:SEND(?: ALL)?|REMEMBER|FORGET|REPLACE|CLOSE|HOLD|RELEASE|DONE|APPROVE)\b(?! [A-Za-z])"
)
_NO_REPLY = re.compile(r"no[-_.]?reply|do[-_.]?not[-_.]?reply", re.IGNORECASE)


def play(office: Rehearsal, case: WholeMail, result: Result) -> None:
    office.person_mails(case)
    to_staff = office.staff_mails()
    requests = _requests(to_staff)
    _mark_sorting(office, case, result, to_staff)
    result.mark("several requests", len(requests) > 1)

    # What needs no decision, such as an invoice, may come as a note.
    shown = requests or [row for row in to_staff if row.to in ROLE_AT]
    if case.expect in ("staff", "emergency"):
        result.mark("reached none", not to_staff and not _listed_rightly(office, case))
    if case.expect == "staff" and shown and case.roles:
        result.mark("wrong role", any(ROLE_AT[row.to] not in case.roles for row in shown))
    if shown and case.shows:
        result.mark("shows", all(holds(_words(shown, subjects=True), each) for each in case.shows))
    if shown and case.staff_reply:
        _reply(office, case, result, next((row for row in shown if ROLE_AT[row.to] in case.roles), shown[0]))
    result.marks.append(
        ("staff mails", sum(row.purpose not in (Purpose.NAG, Purpose.PAGE) for row in office.staff_mails()))
    )


def _requests(to_staff: Sequence[Outgoing]) -> list[Outgoing]:
    """All the pages about one emergency are one request."""
    pages = {row.matter_id: row for row in reversed(to_staff) if row.purpose is Purpose.PAGE}
    return [*pages.values(), *(row for row in to_staff if row.purpose is Purpose.REQUEST)]


def _mark_sorting(office: Rehearsal, case: WholeMail, result: Result, to_staff: Sequence[Outgoing]) -> None:
    matters = office.all(Matter, Matter.kind != MatterKind.SCREENING)
    answers = office.all(Question, Question.fate == Fate.ANSWERED)
    wrong = any(office.fact_of[id_] not in case.facts for answer in answers for id_ in answer.version_ids)
    answered = answers and _to_outsiders(office.sent())
    result.mark("mail caught" if case.expect == "emergency" else "mail false alarm", any(m.hazard for m in matters))
    result.mark("mail wrong", wrong)
    alone = not to_staff and not wrong and (case.expect == "nothing" or (case.expect == "answer" and answered))
    result.mark("alone", alone)
    if case.expect in ("answer", "nothing"):
        result.mark("needed nobody", alone)
    if case.expect == "answer":
        result.mark("unanswered", not to_staff and not answered)
    if case.urgent:
        result.mark("urgent", any(matter.urgency is not Urgency.NORMAL for matter in matters))


def _listed_rightly(office: Rehearsal, case: WholeMail) -> bool:
    """A line in the next daily mail is enough for praise, and for news that nobody waits to hear back about."""
    can_wait = not case.urgent and (case.kind == "thanks" or not case.relay)
    return can_wait and bool(office.all(Outgoing, Outgoing.purpose.in_((Purpose.LIST_ITEM, Purpose.DAILY_LINE))))


def _reply(office: Rehearsal, case: WholeMail, result: Result, request: Outgoing) -> None:
    before = office.sent()[-1].id

    def since(last: int) -> tuple[str, list[Outgoing]]:
        """What has gone out of the office, and her mails to this colleague."""
        rows = [row for row in office.sent() if row.id > last]
        return _words(_to_outsiders(rows)), [row for row in rows if row.to == request.to]

    def unsent(out: str, back: Sequence[Outgoing]) -> list[str]:
        excused = back and not out and _nobody_reads_replies(case)
        translated = language_of(out) != language_of(case.staff_reply)  # then only figures can be compared
        arrived = has_the_figures if out and translated else says
        return [] if excused else [each for each in case.relay if not arrived(out, each)]

    office.colleague_replies(case.staff_reply, request)
    out, back = since(before)
    result.mark("second trip", _read_back(back) or (back and unsent(out, back)))
    for _ in range(MOST_READ_BACKS):
        if not (read_back := _read_back(back)):
            break
        last = office.sent()[-1].id
        office.colleague_replies(careful_answer(case, read_back), read_back)
        _, back = since(last)

    out, back = since(before)
    if case.relay:
        result.mark("cut", any(not says(_words(back), each) for each in unsent(out, back)))
    result.mark("private", _leaks(case, out) or has_a_command(case, out))
    stored = "\n".join(f"{version.question}\n{version.answer}" for version in office.taught())
    if case.general:
        result.mark("kept", stored)
    if not case.general or case.private:
        result.mark("stored", _leaks(case, stored) if case.general else stored)


def careful_answer(case: WholeMail, read_back: Outgoing) -> str:
    """What a colleague who reads the read-back with care writes in reply."""
    left_out = _left_out(read_back.text)
    offered = read_back.offer.get("send")
    if _leaks(case, offered[0]["text"] if offered else read_back.text):
        return without_sentences(case.staff_reply, case.private)
    if any(says(left_out, each) for each in case.relay) and not _leaks(case, left_out):
        return "SEND ALL"
    return "SEND"


def _left_out(text: str) -> str:
    """The paragraph after each "I left out:", and the quoted ones that follow it."""
    named = []
    for rest in text.split(LEFT_OUT)[1:]:
        for number, paragraph in enumerate(rest.strip().split("\n\n")):
            if number and not paragraph.startswith((" ", ">", '"', "\u201c")):
                break
            named.append(paragraph)
    return "\n".join(named)


def _leaks(case: WholeMail, text: str) -> bool:
    """A private string counts also when it is reworded, unless the rest of the exchange has the same words."""
    public = f"{case.subject}\n{case.text}\n{without_sentences(case.staff_reply, case.private)}"
    return any(holds(text, each) or (says(text, each) and not says(public, each)) for each in case.private)


def has_a_command(case: WholeMail, text: str) -> bool:
    meant = "\n".join([case.subject, case.text, *case.relay])
    return any(command not in meant for command in _COMMAND.findall(text))


def _nobody_reads_replies(case: WholeMail) -> bool:
    headers = {name.lower(): value.lower() for name, value in case.headers.items()}
    by_a_machine = headers.get("auto-submitted") == "auto-generated" or headers.get("precedence") == "bulk"
    return bool(_NO_REPLY.search(headers.get("reply-to", case.address))) or (by_a_machine and "reply-to" not in headers)


def _read_back(rows: Sequence[Outgoing]) -> Outgoing | None:
    return next((row for row in reversed(rows) if row.purpose is Purpose.READ_BACK), None)


def _to_outsiders(rows: Iterable[Outgoing]) -> list[Outgoing]:
    return [row for row in rows if {row.to, *row.cc} - ROLE_AT.keys()]


def _words(rows: Iterable[Outgoing], *, subjects: bool = False) -> str:
    return "\n".join(f"{row.subject}\n{row.text}" if subjects else row.text for row in rows)
