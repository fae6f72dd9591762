"""Every route, walked by people who have no business with Juniper Court."""

import re

import pytest
import sqlalchemy as sa

from clara.db import Table
from clara.records import Attachment, Message, Outgoing, Person, Property, Purpose, Staff, Wake, WakeState, tokens
from clara.records.policies import PolicyForm, PolicyVersion
from tests.office import ASPEN

PUBLIC = ("/sign-in", "/sign-out", "/healthz", "/static/", "/chat/", "/texted/")
JUNIPERS_OWN = re.compile(r"zeppelin|dana@example|Dana Ortiz|Maya Chen|maya@", re.IGNORECASE)
ACTIONS = ("answer", "close", "take_over", "retire", "teach", "dismiss", "retry", "real_message")


@pytest.fixture
def juniper(office):
    """One of everything at Juniper Court, by the name of the argument that a route would take it under."""
    office.on_file(office.dana)
    office.dana.emails("Is there zeppelin parking?", files=["zeppelin.pdf"])
    answer = {"text": "Yes, zeppelin parking is on the roof, $10 a month.", "question": "Is there zeppelin parking?"}
    office.at_the_desk(office.maya, "answer", office.matter, remember=True, **answer)
    office.dana.emails("Can I paint my walls zeppelin grey?")
    office.omar.emails("Zeppelin sale!", headers={"Precedence": "bulk", "List-Unsubscribe": "<mailto:a@example.net>"})
    first = office.all(Message)[0]
    with office.clara.db.write() as session:
        session.get_one(Message, first.id).html = "<p>zeppelin</p>"
        form = PolicyForm(name="zeppelin.txt", content_type="text/plain", content=b"zeppelin")
        session.get_one(PolicyVersion, office.policies[0].id).form = form
        session.execute(sa.update(Wake).filter_by(id=1).values(state=WakeState.FAILED, outcome="zeppelin"))
    return {
        "matter_id": office.matters[-1].id,
        "message_id": first.id,
        "attachment_id": office.all(Attachment)[0].id,
        "outgoing_id": office.all(Outgoing, Outgoing.purpose == Purpose.RELEASE)[0].id,
        "person_id": first.person_id,
        "policy_id": office.policies[0].policy_id,
        "property_id": office.all(Property, Property.name == "Juniper Court")[0].id,
        "staff_id": office.all(Staff, Staff.email == office.maya.address)[0].id,
        "wake_id": 1,
    }


def routes(app, ids, method):
    """Each address, and whether it names one of Juniper Court's rows."""
    urls = app.url_map.bind("localhost")
    for rule in app.url_map.iter_rules():
        if method in rule.methods:
            for kind in ("matters", "policies", "people", "messages") if "kind" in rule.arguments else ("",):
                known = ids | {"kind": kind, "slug": "juniper-court", "filename": "base.css", "records": "people"}
                path = urls.build(rule.endpoint, {name: known.get(name, 1) for name in rule.arguments}, method)
                yield path, not rule.arguments.isdisjoint(ids)


def everything(office):
    with office.clara.db.read() as session:
        return {name: session.execute(table.select()).all() for name, table in Table.metadata.tables.items()}


def test_junipers_manager_does_see_what_the_others_must_not(office, app, juniper, desk):
    priya = desk(office.priya)
    own = [path for path, names_a_row in routes(app, juniper, "GET") if names_a_row and not path.startswith("/api/")]
    pages = {path: priya.client.get(path) for path in own}
    assert {path: page.status_code for path, page in pages.items()} == dict.fromkeys(own, 200)
    assert [path for path, page in pages.items() if not JUNIPERS_OWN.search(page.text)] == ["/setup/properties/1"]


def test_a_stranger_is_turned_away_from_every_route(office, app, juniper, stranger):
    before = everything(office)
    for method in ("GET", "POST"):
        for path, _ in routes(app, juniper, method):
            if path.startswith(PUBLIC):
                continue
            response = stranger.client.get(path) if method == "GET" else stranger.post(path, action="pause", text="x")
            assert response.location == "/sign-in" or response.status_code in (401, 403, 404), (method, path)
    assert everything(office) == before
    for path, _ in routes(app, juniper, "GET"):
        assert not JUNIPERS_OWN.search(stranger.client.get(path).text), path


@pytest.mark.parametrize("who", ["leo", "nora"])
def test_staff_of_another_property_see_nothing_of_it_on_any_route(office, app, juniper, desk, who):
    other, place = desk(getattr(office, who)), juniper["property_id"]
    queries = ["", "?q=dana", "?q=parking", f"?property={place}", f"?show=all&owner={juniper['staff_id']}"]
    queries += [f"?show={tab}" for tab in ("all", "done", "skipped", "stopped", "delayed", "failed")]
    for path, names_a_row in routes(app, juniper, "GET"):
        for query in [""] if names_a_row else queries:
            response = other.client.get(path + query)
            assert response.status_code < 500, path + query
            assert not JUNIPERS_OWN.search(response.text), path + query
            if not path.startswith(PUBLIC):
                assert "Juniper" not in response.text, path + query
            if names_a_row:
                assert response.status_code in (401, 403, 404), path


@pytest.mark.parametrize("who", ["leo", "nora"])
def test_staff_of_another_property_change_nothing_of_it_on_any_route(office, app, juniper, desk, who):
    other, before = desk(getattr(office, who)), everything(office)
    form = {"property": juniper["property_id"], "version": 1, "version_id": 1, "question": "Why?", "text": "Because."}
    for path, names_a_row in routes(app, juniper, "POST"):
        if names_a_row or path.startswith(("/policy", "/setup/files")):
            for action in ACTIONS:
                assert other.post(path, action=action, **form).status_code in (401, 403, 404), (path, action)
    assert everything(office) == before


def test_the_token_of_a_mail_opens_no_texted_file(office, juniper, stranger):
    (request,) = [row for row in office.all(Outgoing) if row.file_ids]
    assert stranger.client.get(f"/texted/{request.token}/1").status_code == 410
    assert stranger.client.get("/texted/unknown/1").status_code == 410


def test_set_up_and_exports_are_for_managers(office, juniper, desk):
    maya = desk(office.maya)
    for path in ("files", "export/people.csv", "properties/1", "properties/new", "roster/new", "roster/2"):
        assert maya.client.get(f"/setup/{path}").status_code == 403
    for path in ("pause", "files", "properties/1", "roster/2"):
        assert maya.post(f"/setup/{path}", action="pause").status_code == 403
    assert desk(office.priya).client.get("/setup/roster/1").status_code == 403  # the admin


def test_one_persons_thread_shows_each_property_only_its_own_lines(office, desk):
    office.dana.emails("Is there zeppelin parking?")
    office.dana.emails("Is there a sauna?", to=ASPEN)
    path = f"/people/{office.all(Person)[0].id}"
    at_juniper, at_aspen = desk(office.maya).open(path).text, desk(office.leo).open(path).text
    assert "zeppelin" in at_juniper and "sauna" not in at_juniper
    assert "sauna" in at_aspen and "zeppelin" not in at_aspen


def test_a_digest_that_spans_properties_and_the_reply_to_it_are_for_those_who_work_at_both(office, desk):
    office.hires("Maya Chen", "leasing", "Juniper Court; Aspen Flats")
    office.dana.emails("Is there zeppelin parking?")
    office.tess.emails("Is there a sauna?")
    office.until(2)
    office.maya.last_mail().reply("1: Let me check.\n2: Let me check on the sauna.")
    reply = office.all(Message, Message.sender == office.maya.address)[0]

    assert "sauna" in desk(office.maya).open("/matters/1").text
    priya = desk(office.priya)
    for path in ("/matters/1", "/people/1", "/setup/export/messages.csv"):
        assert "sauna" not in priya.open(path).source
    assert priya.open(f"/messages/{reply.id}").status == 404


def test_no_token_and_no_sign_in_link_is_ever_shown(office, app, juniper, desk, stranger):
    stranger.open("/sign-in").press("Mail me a link", email=office.priya.address)
    office.tick()
    mail = office.priya.last_mail()
    secret = re.search(r"/sign-in/(\w+)", mail.text)[1]
    office.priya.emails(f"Away. You wrote: {mail.text}", headers={"Auto-Submitted": "auto-replied"}, proof="pass")
    with office.clara.db.write() as session:
        session.execute(sa.update(Outgoing).values(needs_look=True))
        session.execute(sa.update(Message).values(needs_look=True, html=f"<p>{mail.text}</p>"))

    ada = desk(office.ada)
    paths = [path for path, _ in routes(app, juniper, "GET")] + ["/waiting?show=stopped", "/waiting?show=skipped"]
    shown = "".join(ada.client.get(path).text for path in paths)
    assert "[hidden]" in shown
    assert secret not in shown and not tokens.found_in(shown)


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/matters/99999999999999999999", 404),
        ("/matters/9999999999", 404),
        ("/?page=x", 400),
        ("/?owner=1" + "0" * 30, 400),
        ("/?page=99999", 200),
        ("/?q=%00%25_'", 200),
        ("/?q=" + "a" * 10_001, 413),
        ("/waiting?show=x", 200),
        ("/scorecard?weeks=999", 200),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_mistyped_address_gets_a_plain_answer(office, desk, path, status):
    assert desk(office.maya).open(path).status == status
