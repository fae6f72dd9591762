"""A colleague's reply about an outage: news for everyone, its end, or words for one person."""

from clara.decisions.actions import Action, NoteFirstReply, ReadBack, Release
from clara.decisions.staff import answers, fixed_forms
from clara.decisions.staff.reply import Reply
from clara.escalation import crowds
from clara.escalation.offers import Offer
from clara.guards import balances, privacy
from clara.guards.screening import Lawfulness
from clara.judges import outages, trimming
from clara.judges.readings import Judge, ReplyKind, Scope
from clara.judges.repairs import Work
from clara.records import Asker, Purpose
from clara.templates.sentences import say
from clara.text import wording

SHORT = 40  # characters
_MAY_TELL = (ReplyKind.ANSWER, ReplyKind.QUESTION, ReplyKind.PROMISE, ReplyKind.HANDLED, ReplyKind.NO_DECISION)


def decide(judge: Judge, reply: Reply) -> list[Action]:
    """Nothing, if it is a reply like any other to a repair."""
    matter, reading, staff = reply.matter, reply.reading, reply.by.staff
    if not _may_be_news(reply):
        return []
    first = matter.askers[0]
    as_written = trimming.for_the_person(reply.text, staff.name, first.person.current.name)
    # They were shown the first report, so they may greet its writer and still mean everyone.
    text = trimming.capitalised(wording.without_greeting(reading.relay or as_written, first.person.current.name))
    news = judge.read_outage_news(text)
    says = news.says if news.service in (None, matter.service) or news.says != "back" else "unclear"
    if fixed_forms.opens_with_done(reply.text) and says != "one_home":
        says = "back"
    moves_it = reply.progress is not None and reply.progress.work not in (Work.NOTHING, Work.NO_VISIT)
    if not (reading.relay or moves_it or says in ("everyone", "back")):
        return []
    named = _named(matter.askers, text if says in ("everyone", "back") else trimming.body(reply.text, staff.name))
    personal = bool(named or says == "one_home" or privacy.personal_in(text) or balances.speaks_of_one(text))
    plainly_for_all = not personal and says in ("everyone", "back")
    may_be_shared = plainly_for_all or (crowds.is_a_crowd(matter) and not personal)
    if len(matter.askers) == 1 and (says == "back" or not may_be_shared):
        return []

    proposal = reply.proposal().model_copy(update={"text": text, "does": "update", "lesson": None, "remaining": ""})
    asks = reading.kind is ReplyKind.QUESTION
    to_all = proposal.model_copy(
        update={
            "to_all": True,
            "scope": Scope.GENERAL,
            "outage": "aside" if asks else "over" if says == "back" else "news",
        }
    )
    one = named[0] if named else first
    to_one = proposal.model_copy(update={"to_all": False, "scope": Scope.PERSONAL, "asker_id": one.id})
    to_one.outage = "aside" if crowds.is_a_crowd(matter) or matter.notice_at else "their_own"
    to_one.does = "ask" if asks else "answer"
    # "It's fixed" reads as a note to Clara, and has no words that could be private.
    sure = answers.may_go_unattended(reply, proposal) or (says == "back" and not reading.relay and len(text) < SHORT)
    if len(named) > 1:
        return reply.tell(say("outage.one_at_a_time", askers=named))
    if personal:
        is_plain = named or (says == "one_home" and not privacy.personal_in(text) and _showed_the_first(reply))
        choices, sure = [to_one], sure and bool(is_plain)
    elif plainly_for_all or (crowds.is_a_crowd(matter) and says == "unclear"):
        choices, sure = [to_all], sure and not asks and not privacy.holds_secret("", text)
    else:
        choices, sure = [to_one, to_all], False
    if sure:
        return [Release(matter, choices[0], reply.by)]
    line = say("outage.read_back", matter=matter, asker=one, choices=choices)
    drafts = reply.by.tell(matter, line, purpose=Purpose.READ_BACK, offer=Offer(send=choices))
    return [NoteFirstReply(matter), *map(ReadBack, drafts)]


def _may_be_news(reply: Reply) -> bool:
    matter, text = reply.matter, reply.text
    if not (matter.service and matter.unanswered and matter.askers and 0 < len(text) <= outages.LONGEST):
        return False
    a_command = fixed_forms.command_in(text, reply.by.staff.name) or fixed_forms.is_done(text, reply.by.staff.name)
    for_clara = a_command or reply.verdict is not None or reply.reading.wants
    doubted = reply.screening.verdict is not Lawfulness.CLEAR
    return reply.reading.kind in _MAY_TELL and not (for_clara or doubted or reply.added)


def _named(askers: list[Asker], text: str) -> list[Asker]:
    """Those whose name or unit is in the text. With "Dana Ortiz" or "Dana in 204", another Dana is not meant."""

    def signs(asker: Asker) -> int:
        names = {word for word in privacy.names_in(text, asker.person.current.name) if word[0].isupper()}
        unit = crowds.unit_of(asker)
        return len(names) + bool(
            unit and unit.lower() in wording.key(privacy.personal_in(text, unit=unit) or "").split()
        )

    found = {asker: signs(asker) for asker in askers}
    return [asker for asker, count in found.items() if count and count == max(found.values())]


def _showed_the_first(reply: Reply) -> bool:
    """Whether the mail that they answer was about the first report alone, so that "you" is its writer."""
    return reply.answers(Purpose.REQUEST)
