"""Issuing, checking and spending the secrets that let someone in. Only a secret's hash is stored."""

import hashlib
import secrets
from datetime import timedelta

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara import clock
from clara.records import Key, KeyKind


def issue(
    session: Session, kind: KeyKind, *, staff_id: int | None = None, label: str = "", lasts: timedelta | None = None
) -> str:
    """A new secret, which cannot be shown again. Without `lasts` it is good until it is spent."""
    secret = secrets.token_hex(24)
    expires_at = None if lasts is None else clock.now() + lasts
    session.add(Key(kind=kind, digest=_digest(secret), staff_id=staff_id, label=label, expires_at=expires_at))
    return secret


def check(session: Session, kind: KeyKind, secret: str) -> Key | None:
    """The key, unless it is unknown, spent, expired, or that of a colleague who has left."""
    key = session.scalar(sa.select(Key).where(Key.digest == _digest(secret), usable(kind)))
    return key if key and (key.staff is None or key.staff.active) else None


def spend(session: Session, kind: KeyKind, secret: str) -> Key | None:
    """Use a key up. Of two requests that race for it, one gets None."""
    key = check(session, kind, secret)
    if key is None:
        return None
    claim = sa.update(Key).where(Key.id == key.id, Key.spent_at.is_(None)).values(spent_at=clock.now())
    return key if session.scalar(claim.returning(Key.id)) else None


def usable(kind: KeyKind) -> sa.ColumnElement[bool]:
    unexpired = Key.expires_at.is_(None) | (Key.expires_at > clock.now())
    return sa.and_(Key.kind == kind, Key.spent_at.is_(None), unexpired)


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
