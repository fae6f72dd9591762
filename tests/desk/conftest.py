import pytest

from clara.app.web import create_app
from tests.browser import browser, page  # noqa: F401
from tests.desk.visitor import Visitor


@pytest.fixture
def app(clara):
    return create_app(clara)


@pytest.fixture
def stranger(app):
    return Visitor(app)


@pytest.fixture
def desk(app, office):
    """`desk(office.maya)` is Maya, signed in."""
    return lambda colleague: Visitor(app).signed_in(colleague.address)
