import pytest
import sqlalchemy as sa

from clara.records import Key, Message, Person, Role, Staff, WorkOrder
from tests.office import BIKES, IN_THE_GARAGE, JUNIPER, PARKING, SHARED

MESSAGE = {"key": "1", "property": "juniper-court", "from": "Dana@example.net", "name": "Dana Ortiz", "text": BIKES}


@pytest.fixture
def system(app, desk):
    """`system(office.priya)` is a client with a token that Priya has just made."""

    def connected(colleague):
        page = desk(colleague).open("/setup").follow("Chat and API").press("Make a token", name="Sync")
        client = app.test_client()
        client.environ_base["HTTP_AUTHORIZATION"] = "Bearer " + page.texts("//*[@id='secret']")[0]
        return client

    return connected


def post(client, **changes):
    return client.post("/api/v1/messages", json={k: v for k, v in (MESSAGE | changes).items() if v is not None})


def test_a_token_is_shown_once_and_stops_when_revoked(office, system, desk):
    api = system(office.priya)
    secret = api.environ_base["HTTP_AUTHORIZATION"].split()[1]
    assert api.get("/api/v1/matters").json == {"matters": [], "next": None}
    page = desk(office.priya).open("/setup/connections")
    assert secret not in page.source and all(secret != key.digest for key in office.all(Key))
    assert "already have" in page.press("Make a token", name="Sync").text

    assert "Sync" not in desk(office.nora).open("/setup/connections").text
    desk(office.ada).open("/setup/connections").press("Revoke")
    refused = api.get("/api/v1/matters")
    assert (refused.status_code, refused.headers["WWW-Authenticate"]) == (401, "Bearer")


@pytest.mark.parametrize("change", [{"active": False}, {"role": Role.LEASING}])
def test_a_token_dies_with_its_makers_access(office, system, change):
    api = system(office.priya)
    with office.clara.db.write() as session:
        session.execute(sa.update(Staff).filter_by(email=office.priya.address).values(change))
    assert api.get("/api/v1/policies").status_code == 401


def test_only_managers_make_tokens_and_a_signed_in_browser_is_no_token(office, desk):
    assert desk(office.maya).post("/setup/connections", name="Mine").status_code == 403
    assert desk(office.priya).client.get("/api/v1/matters").status_code == 401


def test_a_posted_message_is_answered_and_the_answer_is_mailed(office, system):
    office.knows(BIKES, IN_THE_GARAGE)
    outcome = post(system(office.priya)).json
    assert IN_THE_GARAGE in outcome["replies"][0]["text"] and outcome["matters"] == []
    office.tick()
    assert IN_THE_GARAGE in office.dana.last_mail().text


@pytest.mark.parametrize(("text", "urgency"), [(BIKES, "normal"), ("I smell gas in my kitchen", "emergency")])
def test_a_message_opens_one_matter_however_often_it_is_posted(office, system, text, urgency):
    api = system(office.priya)
    first, again = post(api, text=text), post(api, text=text)
    assert (first.status_code, again.status_code, again.json) == (201, 200, first.json)
    assert len(first.json["replies"]) == 1
    assert [(m["id"], m["urgency"]) for m in first.json["matters"]] == [(office.matter.id, urgency)]
    assert post(api, text=PARKING).status_code == 409


def test_a_message_that_cannot_be_taken_is_refused_with_its_cause(office, system):
    api = system(office.priya)
    faults = [{"from": address} for address in (office.maya.address, SHARED, JUNIPER, "dana", "a@example.net, b@c.net")]
    faults += [{"key": None}, {"text": " "}, {"text": "a" * 10_001}, {"text": 7}, {"property": "Aspen Flats"}]
    for fault in [*faults, {"subject": "Hi\nBcc: x@example.net"}, {"staff": True}]:
        refused = post(api, **fault)
        assert (refused.status_code, refused.json["error"].partition(":")[0]) == (422, *fault)
    for body, status in [("{", 400), ("[]", 400), ("[" * 5000, 400), (b"\xff", 400), (" " * 100_001, 413)]:
        refused = api.post("/api/v1/messages", data=body)
        assert (refused.status_code, list(refused.json)) == (status, ["error"])
    assert office.all(Message) == []


def test_lists_are_paged_and_hold_only_the_tokens_properties(office, system):
    for question in (BIKES, "Is there a sauna?", "Do you allow ferrets?"):
        office.dana.emails(question)
    office.tess.emails(PARKING)
    office.knows("Is there a pool?", "Yes, on the roof.")
    juniper, aspen = system(office.priya), system(office.nora)

    first = juniper.get("/api/v1/matters?limit=2&state=waiting_on_staff").json
    second = juniper.get(first["next"]).json
    assert ([m["id"] for m in first["matters"] + second["matters"]], second["next"]) == ([1, 2, 3], None)
    assert juniper.get("/api/v1/matters/1").json["people"] == [office.dana.address]
    assert juniper.get("/api/v1/matters?state=resolved").json["matters"] == []
    assert [p["answer"] for p in juniper.get("/api/v1/policies").json["policies"]] == ["Yes, on the roof."]

    assert [m["question"] for m in aspen.get("/api/v1/matters").json["matters"]] == [PARKING]
    assert aspen.get("/api/v1/policies").json["policies"] == []
    for path, status in [("/1", 404), ("?property=juniper-court", 422), ("?limit=0", 422), ("?after=x", 400)]:
        assert aspen.get(f"/api/v1/matters{path}").status_code == status


def test_people_and_work_orders_are_pushed_whole_or_not_at_all(office, system):
    api, dana = system(office.priya), {"name": "Dana Ortiz", "email": "dana@example.net", "unit": 204}

    def push(kind, *rows, **more):
        return api.post(f"/api/v1/{kind}", json={"property": "Juniper Court", "rows": rows, **more})

    assert "Row 2" in push("people", dana, {"name": "Omar", "email": "omar"}).json["error"]
    assert push("people", dana, {"name": "Tess Walker", "property": "Aspen Flats"}).status_code == 422
    assert push("people", dana, dry_run=True).json["added"] == 1
    assert office.all(Person) == []

    assert (push("people", dana).json["added"], push("people", dana).json["unchanged"]) == (1, 1)
    push("work-orders", {"number": 4411, "status": "Scheduled", "unit": "204"})
    assert [(order.number, order.unit) for order in office.all(WorkOrder)] == [("4411", "204")]
    assert push("units", {"unit": 204, "beds": 2, "rent": 1450, "status": "available"}).json["added"] == 1
