import pytest

from clara.judges.builtin.judge import BuiltinJudge
from clara.judges.claude.judge import ClaudeJudge
from tests.desk.conftest import desk  # noqa: F401
from tests.doubles.anthropic import Anthropic
from tests.office import JUNIPER, Correspondent
from tests.phone.conftest import app, phone, tls, twilio  # noqa: F401


@pytest.fixture
def residents(office):
    """`residents(20)` puts that many on file at Juniper Court, in units 301 and up."""

    def move_in(count):
        people = [Correspondent(office, f"Res{n} Ident{n}", f"res{n}@example.net", JUNIPER) for n in range(count)]
        home = {"property": "Juniper Court", "stage": "resident"}
        office.imports(
            "people", *(home | {"name": p.name, "email": p.address, "unit": str(301 + n)} for n, p in enumerate(people))
        )
        return people

    return move_in


@pytest.fixture
def claude(office):
    with Anthropic() as api:
        office.clara.judge = ClaudeJudge(api.key, BuiltinJudge(), base_url=api.url)
        yield api
