"""Sending texts through Twilio's Messages API."""

import ssl
from urllib.parse import urlencode

import requests
from twilio.base.exceptions import TwilioException, TwilioRestException
from twilio.http.http_client import TwilioHttpClient
from twilio.rest import Client
from urllib3.exceptions import MaxRetryError

from clara.loop.couriers import Courier, CutOff, Parcel, Refused, TryLater
from clara.loop.texts.consent import OPTED_OUT
from clara.settings import Settings

TIMEOUT = 15  # seconds
BLOCKED = 21610
# Twilio's own messages quote the number, so its codes are worded here.
_REASONS = {
    BLOCKED: OPTED_OUT,
    21211: "it is not a valid number",
    21212: "Clara's own number is not valid: check the property's phone and CLARA_TWILIO_NUMBER",
    21606: "Clara's own number cannot text through Twilio: check the property's phone and CLARA_TWILIO_NUMBER",
    21614: "it is not a mobile number",
    30003: "their phone is off or out of reach",
    30004: "their phone blocks the text",
    30005: "the number is not in use",
    30006: "it is a landline",
    30007: "their carrier filtered it out",
    30034: "Clara's number is not registered for A2P 10DLC: register it at Twilio",
}


def reason(code: int | None) -> str:
    return _REASONS.get(code or 0, f"Twilio could not deliver it (error {code or 'unknown'})")


def trusted() -> str | bool:
    """The system's certificates, or SSL_CERT_FILE. Left alone, `requests` trusts only its own."""
    store = ssl.get_default_verify_paths()
    return store.cafile or store.capath or True


def choose(settings: Settings) -> Courier:
    return Keeper() if settings.keep_texts else Twilio(settings)


class Twilio:
    def __init__(self, settings: Settings) -> None:
        assert settings.twilio_auth_token
        self._base_url = settings.base_url
        self._http = http = TwilioHttpClient(timeout=TIMEOUT)
        http.session.verify = trusted()
        self._client = Client(
            settings.twilio_account_sid, settings.twilio_auth_token.get_secret_value(), http_client=http
        )
        self._client.api.base_url = settings.twilio_url

    def send(self, parcel: Parcel) -> str:
        if not parcel.sender:
            raise Refused("there is no number to text from: set CLARA_TWILIO_NUMBER, or give the property its phone")
        # Twilio refuses a text whose callback it could never reach.
        callback = f"{self._base_url}/hooks/twilio/sms?{urlencode({'receipt': parcel.token})}"
        receipts = {"status_callback": callback} if callback.startswith("https://") else {}
        try:
            return str(
                self._client.messages.create(to=parcel.to, from_=parcel.sender, body=parcel.text, **receipts).sid
            )
        except TwilioRestException as error:
            raise _trouble(error) from None
        except (requests.RequestException, TwilioException, ValueError) as error:
            if error.args and isinstance(error.args[0], MaxRetryError):  # no connection was made
                raise TryLater("Twilio cannot be reached: check the network.") from None
            raise CutOff("Twilio did not answer.") from None

    def has_sent(self, parcel: Parcel) -> None:
        """Only a receipt can tell: Twilio takes no id of ours by which to look a text up."""

    def close(self) -> None:
        self._http.session.close()  # a connection that went stale would look like a send cut off


class Keeper:
    """Accepts every text and sends none, so that they can be read in the outbox."""

    def send(self, parcel: Parcel) -> str:
        return ""

    def has_sent(self, parcel: Parcel) -> bool:
        return True

    def close(self) -> None:
        """No connection is kept."""


def _trouble(error: TwilioRestException) -> Exception:
    if error.status in (401, 403, 404):
        return TryLater("Twilio refuses the account: check CLARA_TWILIO_ACCOUNT_SID and CLARA_TWILIO_AUTH_TOKEN.")
    if error.status in (429, 503):
        return TryLater("Twilio is busy.")
    if error.status >= 500:
        return CutOff(f"Twilio failed ({error.status}), and may have sent it.")
    return Refused(reason(error.code), dead_address=error.code == BLOCKED)
