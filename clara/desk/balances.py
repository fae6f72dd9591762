"""Hiding balances on the desk from a colleague whose role may not see them.

It is done to the whole page, so that no template can forget. A page that does not say which rows it shows loses every
sum of money.
"""

import re
from collections.abc import Iterable
from typing import cast

from flask import g

from clara.desk.context import me, reading
from clara.guards import balances
from clara.outbox.hidden_balances import Amounts, asked_before
from clara.records import Attachment, Matter, Message, Outgoing, PolicyVersion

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
    """By that row's figures alone, so that what is left says nothing of any other row."""
    if me().sees_balances:
        return text
    amounts = Amounts()
    amounts.read(reading(), row)
    return amounts.hide_in(text)


def hidden_on(page: str) -> str:
    if me().sees_balances:
        return page
    return _TEXT.sub(lambda piece: _amounts().hide_in(piece[0]) if piece["text"] else piece[0], page)


def may_open(file: Attachment, message: Message) -> bool:
    """Clara cannot hide a figure inside a file, so one that came with talk of a balance stays shut."""
    matter = reading().get(Matter, message.matter_id) if message.matter_id else None
    about = " ".join((file.name.replace("_", " "), message.subject, message.text, asked_before(matter)))
    return me().sees_balances or file.content_type.startswith("image/") or not balances.speaks_of_one(about)


def _amounts() -> Amounts:
    return cast(Amounts, g.setdefault("amounts", Amounts()))
