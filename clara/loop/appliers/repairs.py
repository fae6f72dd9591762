"""Actions on a repair that is under way."""

from clara.decisions import repairs as actions
from clara.escalation.drafts import Draft
from clara.loop.appliers.applying import Applying, apply
from clara.records import Purpose
from clara.repairs import comebacks, replies, work_orders
from clara.templates.sentences import say


@apply.register
def advance_repair(action: actions.AdvanceRepair, turn: Applying) -> list[Draft]:
    matter, by = action.matter, action.by
    drafts = replies.act_on(turn.session, matter, action.progress, by, tell=action.tell)
    line = say("repair.noted", matter=matter, told=any(draft.purpose is Purpose.RELAY for draft in drafts))
    return drafts + (by.mention(matter, line) or by.tell(matter, line)) * action.receipt


@apply.register
def link_work_order(action: actions.LinkWorkOrder, turn: Applying) -> None:
    work_orders.link(turn.session, action.matter, action.number)


@apply.register
def take_repair_back(action: actions.TakeRepairBack, turn: Applying) -> list[Draft]:
    return comebacks.take_back(turn.session, action.matter, action.message, action.news, action.stated)


@apply.register
def pass_along(action: actions.PassAlong, turn: Applying) -> list[Draft]:
    return comebacks.pass_along(turn.session, action.matter, action.message)


@apply.register
def mark_fixed(action: actions.MarkFixed, turn: Applying) -> list[Draft]:
    return comebacks.fixed(turn.session, action.matter, action.message)
