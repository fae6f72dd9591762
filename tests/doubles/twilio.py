"""A double of Twilio: its Messages API, its store of pictures, and posts signed by the real SDK."""

import base64
import secrets
from dataclasses import dataclass
from urllib.parse import parse_qsl

from twilio.request_validator import RequestValidator

from tests.servers.https import Https, Response

ACCOUNT, TOKEN = "AC" + "0" * 32, "the-auth-token"
BASE_URL = "https://clara.frontrange.example"  # only ever signed over and given to the test client
SMS, VOICE = f"{BASE_URL}/hooks/twilio/sms", f"{BASE_URL}/hooks/twilio/voice"


@dataclass(frozen=True)
class Text:
    sid: str
    sender: str
    to: str
    body: str
    callback: str


def new_sid(kind):
    return kind + secrets.token_hex(16)


def error(status, code):
    return Response(status, {"code": code, "message": "Refused", "status": status})


def post(client, url, form, token=TOKEN):
    form = {"AccountSid": ACCOUNT, **form}
    signature = RequestValidator(token).compute_signature(url, form)
    return client.post(url, data=form, headers={"X-Twilio-Signature": signature})


class Twilio(Https):
    def __init__(self, tls):
        super().__init__(tls)
        self.texts, self.media = [], {}
        self.blocked = set()  # numbers that have texted one of the carrier's words
        self.failures = []  # responses to give once each, in place of Twilio's own
        self.cut_off = 0  # how many texts to take and then hang up on

    def answer(self, request):
        if request.headers["Authorization"] != "Basic " + base64.b64encode(f"{ACCOUNT}:{TOKEN}".encode()).decode():
            return error(401, 20003)
        if request.method == "GET" and request.path in self.media:
            return Response(200, self.media[request.path])
        if (request.method, request.path) != ("POST", f"/2010-04-01/Accounts/{ACCOUNT}/Messages.json"):
            return error(404, 20404)
        if self.failures:
            return self.failures.pop(0)
        order = dict(parse_qsl(request.body.decode()))
        if not order.get("From"):
            return error(400, 21603)
        if order["To"] in self.blocked:
            return error(400, 21610)
        if len(order["Body"].encode("utf-16-le")) > 2 * 1600:
            return error(400, 21617)
        self.texts.append(Text(new_sid("SM"), order["From"], order["To"], order["Body"], order.get("StatusCallback")))
        if self.cut_off:
            self.cut_off -= 1
            return None
        return Response(201, {"sid": self.texts[-1].sid, "status": "queued"})
