"""Hiding balances on the desk from a colleague whose role may not see them.

It is done to the whole page, so that no template can forget. A page that does not say which rows it shows loses every
sum of money.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import cast

import sqlalchemy as sa
from flask import g

from clara.desk import access
from clara.desk.context import me, reading
from clara.outbox.hidden_balances import WORK, Amounts, may_be_a_ledger, shown_to
from clara.records import Matter, Message, Outgoing, PolicyVersion, Purpose

_ASKS_THEM = (Purpose.REQUEST, Purpose.NAG)
# What a refused form brings back is the colleague's own words, and will be sent as it stands.
_TEXT = re.compile(r"<(?:textarea|time)\b[^<]*+|<[^<>]*+>|(?P<text>[^<]++)")


def showing(rows: Iterable[Message | Outgoing] = (), versions: Iterable[PolicyVersion] = ()) -> None:
    if not me().sees_balances:
        _amounts().read_policies(versions)
        for row in rows:
            _amounts().read(reading(), row)


def hidden_in(text: str) -> str:
    return text if me().sees_balances else _amounts().hide_in(text)


def hidden_in_one(row: Message | Outgoing, text: str) -> str:
    return shown_to(reading(), me(), row, text)


def hidden_on(page: str) -> str:
    if me().sees_balances:
        return page
    return _TEXT.sub(lambda piece: _amounts().hide_in(piece[0]) if piece["text"] else piece[0], page)


def shut_files(messages: Sequence[Message]) -> set[int]:
    """Any file may show a balance, so they open only those of their own work, and of those no ledger."""
    if me().sees_balances or not (with_files := [row for row in messages if row.files]):
        return set()
    about = access.matters_of(with_files)
    put_to_them = sa.exists().where(
        Outgoing.matter_id == Matter.id, Outgoing.staff_id == me().id, Outgoing.purpose.in_(_ASKS_THEM)
    )
    their_work = sa.select(Matter.id).where(Matter.kind.in_(WORK) | (Matter.owner_id == me().id) | put_to_them)
    theirs = set(reading().scalars(their_work.where(Matter.id.in_(chain(*about.values())))))
    return {
        file.id
        for row in with_files
        for file in row.files
        if not (about[row.id] & theirs or row.hazards or row.staff_id == me().id) or may_be_a_ledger(reading(), file)
    }


def _amounts() -> Amounts:
    return cast(Amounts, g.setdefault("amounts", Amounts()))
