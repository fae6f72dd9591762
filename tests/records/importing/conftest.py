import pytest

from tests.records.importing.files import Files


@pytest.fixture
def files(clara, frozen):
    return Files(clara, "properties", "staff")
