import pytest

from clara.app.web import create_app
from clara.judges.builtin.judge import BuiltinJudge
from clara.judges.claude.judge import ClaudeJudge
from tests.doubles.anthropic import Anthropic
from tests.phone.conftest import tls, twilio  # noqa: F401


@pytest.fixture
def office(office):
    """With hours for tours at both properties."""
    for place in ("Juniper Court", "Aspen Flats"):
        office.sets(place, tour_hours="Mon-Sat 10-17")
    return office


@pytest.fixture
def app(office):
    return create_app(office.clara)


@pytest.fixture
def claude(office):
    with Anthropic() as api:
        office.clara.judge = ClaudeJudge(api.key, BuiltinJudge(), base_url=api.url)
        yield api
