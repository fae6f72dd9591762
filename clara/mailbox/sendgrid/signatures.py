"""Proof that a post came from SendGrid: ECDSA over its timestamp and its exact bytes."""

import base64
import re
from datetime import timedelta

from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from werkzeug.datastructures import Headers

from clara import clock
from clara.errors import ClaraError

SIGNATURE = "X-Twilio-Email-Event-Webhook-Signature"
TIMESTAMP = "X-Twilio-Email-Event-Webhook-Timestamp"
OLDEST = timedelta(days=4)  # SendGrid retries for three; within that, a replay has no second effect


def public_key(text: str, setting: str) -> ec.EllipticCurvePublicKey:
    """From the key as SendGrid shows it, with or without PEM's first and last lines."""
    try:
        key = serialization.load_der_public_key(base64.b64decode(re.sub(r"-----[A-Z ]+-----", "", text)))
    except (ValueError, UnsupportedAlgorithm):
        key = None
    if not isinstance(key, ec.EllipticCurvePublicKey):
        raise ClaraError(f"Set {setting} to the verification key that SendGrid shows: see docs/mailboxes.md.")
    return key


def is_signed(key: ec.EllipticCurvePublicKey, headers: Headers, body: bytes) -> bool:
    """SendGrid's own helper takes only text, and a mail need not be UTF-8."""
    stamp = headers.get(TIMESTAMP, "")
    try:
        key.verify(base64.b64decode(headers.get(SIGNATURE, "")), stamp.encode() + body, ec.ECDSA(hashes.SHA256()))
        return clock.now().timestamp() - int(stamp) <= OLDEST.total_seconds()
    except (InvalidSignature, ValueError):
        return False
