"""Tells an address that only sends from one that somebody reads."""

import re
import tomllib
from importlib.resources import files

_LISTS = tomllib.loads((files("clara.text") / "no_reply.toml").read_text(encoding="utf-8"))
_MAILBOX, _HOST = (re.compile("|".join(_LISTS[name])) for name in ("mailbox", "host"))


def takes_no_replies(address: str) -> bool:
    mailbox, at, domain = address.lower().partition("@")
    return bool(at and (_MAILBOX.search(mailbox.partition("+")[0]) or _HOST.fullmatch(domain.partition(".")[0])))
