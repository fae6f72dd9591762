"""The random token that ties a reply to the one mail that it answers."""

import base64
import re
import secrets

HEADER = "X-Clara-Token"
PATTERN = re.compile(r"(?<![a-z0-9])clara-[a-z2-7]{16}(?![a-z0-9])", re.IGNORECASE)


def new() -> str:
    # One case only, since mail servers may fold the case of an address.
    return "clara-" + base64.b32encode(secrets.token_bytes(10)).decode().lower()


def found_in(text: str) -> list[str]:
    return [token.lower() for token in PATTERN.findall(text)]
