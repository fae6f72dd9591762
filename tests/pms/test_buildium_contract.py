"""Clara's requests and the double's replies, against Buildium's OpenAPI file, which is not ours to ship."""

# ruff: noqa: F401, F811
import json
import os
import re
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator, FormatChecker

from clara.app import doctor
from tests.doubles.buildium import REQUESTS
from tests.pms.buildium_office import buildium, connect
from tests.servers.fixtures import tls

SPEC = os.environ.get("BUILDIUM_OPENAPI")
pytestmark = pytest.mark.skipif(not SPEC, reason="BUILDIUM_OPENAPI does not name Buildium's OpenAPI file")


def as_json_schema(node):
    """OpenAPI 3.0 says `nullable` where JSON Schema has a type."""
    if isinstance(node, list):
        return list(map(as_json_schema, node))
    if not isinstance(node, dict):
        return node
    plain = {key: as_json_schema(value) for key, value in node.items() if key != "nullable"}
    return {"anyOf": [plain, {"type": "null"}]} if node.get("nullable") else plain


def test_every_exchange_fits_the_specification(office, buildium):
    spec = as_json_schema(json.loads(Path(SPEC).read_text("utf-8")))

    def check(value, schema):
        whole = {**schema, "components": spec["components"]}
        Draft202012Validator(whole, format_checker=FormatChecker()).validate(value)

    def check_body(body, described):
        (content,) = described["content"].values()
        check(json.loads(body) if isinstance(body, bytes) else body, content["schema"])

    buildium.advertise(buildium.home, 1750.0, "2027-08-01")
    buildium.applicant("Ana Ruiz", "ana@example.net", buildium.home, "New")
    buildium.task(buildium.danas, "Blind is stuck")
    buildium.lease(buildium.unit(buildium.juniper, "301"), buildium.tenant(office.omar.name, office.omar.address))
    connect(office, buildium, write=True)
    doctor._buildium(office.clara)
    buildium.forbidden.add(("POST", REQUESTS))
    office.dana.emails("My kitchen sink is leaking under the cabinet.")
    buildium.forbidden.clear()
    office.omar.emails("My dishwasher is broken. You can enter while I'm out.")
    office.waits(minutes=15)
    buildium.tasks.pop()
    office.waits(minutes=15)

    seen = set()
    for request, response in buildium.exchanges:
        path = re.sub(r"/\d+$", "/{residentRequestTaskId}", request.path)
        operation = spec["paths"][path][request.method.lower()]
        schemas = {each["name"]: each["schema"] for each in operation.get("parameters", ()) if each["in"] == "query"}
        for name, text in request.query.items():
            check(int(text) if text.isdigit() else text, schemas[name])
        if request.body:
            check_body(request.body, operation["requestBody"])
        check_body(response.body, operation["responses"][str(response.status)])
        seen.add((request.method, path, response.status))
    assert {path for _, path, _ in seen} >= buildium.lists.keys()
    assert {status for *_, status in seen} == {200, 201, 403, 404}
