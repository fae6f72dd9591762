import pytest

from clara.admin.imports import KINDS, import_rows
from clara.errors import ClaraError
from clara.records import Policy, Wake
from tests.admin.importing.files import EXAMPLES, Files, counts


@pytest.mark.parametrize("kind", KINDS)
def test_a_dry_run_and_a_second_import_both_change_nothing(clara, frozen, kind):
    files = Files(clara, *list(KINDS)[: list(KINDS).index(kind)])
    content, before = (EXAMPLES / f"{kind}.csv").read_bytes(), files.everything()
    preview = files.load(kind, content, dry_run=True)
    assert files.everything() == before

    assert counts(files.load(kind, content)) == counts(preview)
    assert preview.added > 0
    after = files.everything()
    assert counts(files.load(kind, content)) == (0, 0, len(preview.rows))
    assert files.everything() == after


def test_an_import_wakes_clara(clara):
    assert Files(clara, "properties").one(Wake).kind == "import"


def test_with_one_property_none_need_be_named(clara):
    import_rows(clara, "properties", [{"name": "Oak Park", "state": "CO", "timezone": "Mountain"}])
    import_rows(clara, "policies", [{"question": "Is there a gym?", "answer": "Yes."}])
    assert Files(clara).one(Policy).place.name == "Oak Park"


def test_json_values_are_read_like_cells(clara):
    row = {"name": "Dana", "email": ["dana@example.net"], "blockers": ["Pay stubs, last two"], "balance": 12.5}
    report = import_rows(clara, "people", [row | {"unit": 204, "lease_end": None, "phone": []}])
    assert report.rows == [
        {"name": "Dana", "stage": "applicant", "email": "dana@example.net", "unit": "204"}
        | {"blockers": "Pay stubs, last two", "lease_end": "", "balance": "12.50"}
    ]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ({"name": "Omar", "balance": "lots"}, 'Row 2: balance "lots"'),
        ({"email": "omar@example.net"}, "Row 2: name is empty"),
        ({"unit": "204"}, "Row 2: name is empty"),
        ({"name": {"first": "Omar"}}, "Row 2: each row must be an object"),
        ("Omar", "Row 2: each row must be an object"),
    ],
)
def test_a_bad_json_row_is_named_by_its_place(clara, row, cause):
    with pytest.raises(ClaraError, match=cause):
        import_rows(clara, "people", [{"name": "Dana"}, row])
