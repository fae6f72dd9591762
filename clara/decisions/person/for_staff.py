"""One mail makes one matter and one request. It makes two only when a repair comes with something for the office."""

from dataclasses import replace
from itertools import chain, zip_longest

from clara.decisions.actions import JoinMatter, OpenMatter
from clara.decisions.outages.actions import MarkAsOutage
from clara.decisions.person.exchange import Exchange, Unsettled
from clara.escalation import requests
from clara.guards import fair_housing
from clara.judges.picture import KnownMatter
from clara.judges.readings import Ask, AskKind
from clara.records import MatterKind, Role, State, Urgency
from clara.records.matters import LETTERS, PASSED_ON
from clara.templates.sentences import say

# The kind of matter that each kind of ask makes. When a mail has several, the first in this order names it.
KINDS = {
    AskKind.LEGAL: MatterKind.LEGAL,
    AskKind.OFFICIAL: MatterKind.OFFICIAL,
    AskKind.CLAIM: MatterKind.CLAIM,
    AskKind.REPAIR: MatterKind.REPAIR,
    AskKind.LOCKOUT: MatterKind.REQUEST,
    AskKind.SENSITIVE: MatterKind.PERSONAL,
    AskKind.COMPLAINT: MatterKind.PERSONAL,
    AskKind.LEASE_NOTICE: MatterKind.NOTICE,
    AskKind.DELIVERY: MatterKind.HUMAN,
    AskKind.FOR_COLLEAGUE: MatterKind.HUMAN,
    AskKind.HUMAN: MatterKind.HUMAN,
    AskKind.EMERGENCY: MatterKind.PERSONAL,
    AskKind.MISSED: MatterKind.PERSONAL,
    AskKind.RECORD: MatterKind.PERSONAL,
    AskKind.REQUEST: MatterKind.REQUEST,
    AskKind.QUESTION: MatterKind.QUESTION,
    AskKind.STATUS: MatterKind.PERSONAL,
    AskKind.INVOICE: MatterKind.INVOICE,
    AskKind.DOCUMENT: MatterKind.DOCUMENT,
}
MOST_SUGGESTIONS = 3
_ROLES = {
    MatterKind.CLAIM: Role.MANAGER,
    MatterKind.LEGAL: Role.MANAGER,
    MatterKind.OFFICIAL: Role.MANAGER,
    MatterKind.REPAIR: Role.MAINTENANCE,
    MatterKind.INVOICE: Role.ACCOUNTING,
}
_ROLE_ORDER = (Role.MANAGER, Role.ACCOUNTING, Role.MAINTENANCE, Role.LEASING)
_ANSWERABLE = (AskKind.QUESTION, AskKind.REQUEST, AskKind.RECORD, AskKind.LOCKOUT)
_PRESSING = (AskKind.LOCKOUT, AskKind.DELIVERY, AskKind.EMERGENCY, AskKind.LEGAL, AskKind.OFFICIAL)


def ask(exchange: Exchange) -> None:
    """Put to staff all that the mail leaves unsettled."""
    groups: dict[str, list[Unsettled]] = {}
    kinds = {each.ask.kind for each in exchange.unsettled}
    for each in exchange.unsettled:
        groups.setdefault(_group(each.ask, kinds), []).append(each)
    for group in groups.values():
        _open(exchange, group, only=len(groups) == 1)
    exchange.unsettled = []


def others_matter(exchange: Exchange, ask: Ask) -> KnownMatter | None:
    """The matter of someone else's that this repeats: a general question, or their household's repair."""
    theirs = {matter.id for matter in exchange.seen.own}
    others = [matter for matter in exchange.seen.picture.matters if matter.id not in theirs]
    return next((matter for matter in others if matter.id == ask.same_as), None)


def _group(ask: Ask, kinds: set[AskKind]) -> str:
    if kinds & {AskKind.LEGAL, AskKind.OFFICIAL}:
        return "letter"
    if ask.kind is AskKind.CLAIM:  # it takes a yes or a no, and nothing else
        return "claim"
    with_a_repair = ask.role is Role.MAINTENANCE or ask.kind in (AskKind.DOCUMENT, AskKind.STATUS, AskKind.MISSED)
    return "repair" if ask.kind is AskKind.REPAIR or (AskKind.REPAIR in kinds and with_a_repair) else "office"


def _open(exchange: Exchange, group: list[Unsettled], *, only: bool) -> None:
    seen, message, asks = exchange.seen, exchange.seen.message, [each.ask for each in group]
    ask = _as_one(asks)
    kind, held = KINDS[ask.kind], [each.held for each in group if each.held]
    exchange.actions += [each.record for each in held]
    proposals = [each.proposal for each in held if each.proposal]
    why = [line for each in group for line in each.why] or list(exchange.context)
    why += [say("announcement.replied", text=seen.announced)] * bool(seen.announced)
    if not (only or exchange.answers):  # beside an answered part, the request says which is theirs anyway
        why.append(say("why.one_part", words=ask.words))
    words = (message.whole if ask.kind is not AskKind.MISSED else ask.words) or ", ".join(f.name for f in message.files)
    promise = exchange.promises and kind not in (*PASSED_ON, *LETTERS, MatterKind.NOTICE)
    same = others_matter(exchange, ask)
    if same and same.kind is kind and not held and ask.urgency is Urgency.NORMAL:
        exchange.actions.append(join := JoinMatter(message, same.id, words, promise))
        exchange.note_asked(asks, join, "household_repair" if kind is MatterKind.REPAIR else "asked")
        return
    ready = len(proposals) == len(group)
    opening = OpenMatter(
        message,
        seen.place,
        MatterKind.APPROVAL if ready else kind,
        _ROLES.get(kind) or (Role.MANAGER if fair_housing.claims_a_right(words) else ask.role),
        ask.words or words,
        words=words,
        general=ask.general,
        ask=ask,
        urgency=ask.urgency,
        state=State.RESOLVED if kind in PASSED_ON else State.WAITING_ON_STAFF,
        suggestions=() if kind in (*PASSED_ON, *LETTERS) else _suggestions(exchange, asks),
        proposal=requests.together(proposals) if ready else None,
        held_because=next((each.record.objection.rule for each in held if not each.proposal), ""),
        settled_part=" ".join(answer.statement.question for answer in exchange.answers),
        draft=exchange.reading.draft if only and kind not in (*PASSED_ON, *LETTERS, MatterKind.CLAIM) else "",
        why=why,
        promise=promise,
    )
    exchange.actions.append(opening)
    if exchange.outage and kind is MatterKind.REPAIR:
        exchange.actions.append(MarkAsOutage(opening, exchange.outage))
    exchange.note_asked(asks, opening, "asked" if ready else f"asked_{ask.kind}", promised=promise)
    exchange.offer_buttons(ask)


def _as_one(asks: list[Ask]) -> Ask:
    lead = min(asks, key=lambda ask: list(KINDS).index(ask.kind))
    deciding = [ask for ask in asks if ask.kind is lead.kind or ask.role is Role.MANAGER]
    general = [ask.general for ask in asks if ask.general and ask.kind is AskKind.QUESTION]
    urgent = any(ask.urgency is Urgency.URGENT or ask.habitability or ask.kind in _PRESSING for ask in asks)
    return replace(
        lead,
        words=" ".join(dict.fromkeys(ask.words for ask in asks)),
        general=" ".join(dict.fromkeys(general)) if len(general) == len(asks) else None,
        role=min((ask.role for ask in deciding), key=_ROLE_ORDER.index),
        urgency=Urgency.URGENT if urgent else Urgency.NORMAL,
        habitability=min((ask.habitability for ask in asks if ask.habitability), default=None),  # "health" first
        same_as=lead.same_as if all(ask.same_as == lead.same_as for ask in asks) else None,
    )


def _suggestions(exchange: Exchange, asks: list[Ask]) -> list[int]:
    """The best for each ask, then the second best."""
    known = {policy.id: policy.version_id for policy in exchange.seen.picture.policies}
    asked = "?" in exchange.seen.message.words
    each = [(*ask.policies, *ask.suggestions) for ask in asks if ask.kind in _ANSWERABLE or asked]
    return [known[id_] for id_ in dict.fromkeys(chain(*zip_longest(*each))) if id_ in known][:MOST_SUGGESTIONS]
