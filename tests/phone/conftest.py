import pytest
from pydantic import SecretStr

from clara.app import web
from tests.doubles.twilio import ACCOUNT, BASE_URL, TOKEN, Twilio
from tests.phone import phones
from tests.servers.fixtures import tls  # noqa: F401


@pytest.fixture
def twilio(tls, clara, monkeypatch):  # noqa: F811
    for name in ("REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"):
        monkeypatch.delenv(name, raising=False)
    with Twilio(tls) as double:
        settings = clara.settings
        settings.twilio_url, settings.base_url = double.url, BASE_URL
        settings.twilio_account_sid, settings.twilio_auth_token = ACCOUNT, SecretStr(TOKEN)
        yield double


@pytest.fixture
def app(office, twilio):
    return web.create_app(office.clara)


@pytest.fixture
def phone(office, twilio, app):
    """`phone(number)` is the phone with that number."""
    return lambda number: phones.Phone(office, twilio, app.test_client(), number)


@pytest.fixture
def dana(office, phone):
    """A resident, whose email address and number are both on file."""
    office.on_file(office.dana, phone=phones.DANA, balance="123.45")
    return phone(phones.DANA)


@pytest.fixture
def stranger(phone):
    return phone(phones.STRANGER)


@pytest.fixture
def sam(phone):
    return phone(phones.SAM)
