# ruff: noqa: F811
import pytest
import sqlalchemy as sa
from click.testing import CliRunner

from clara.app.commands.doctor import command
from clara.app.doctor import Health, examine
from clara.errors import ClaraError
from clara.records import Cursor, Property, Staff, connections
from clara.text import embedding
from tests.doubles.anthropic import Anthropic
from tests.mailbox.ways import ADDRESS, ByMaildir, configure, letter, stored
from tests.office import BIKES, bounce_of
from tests.servers.dovecot import SENT
from tests.servers.fixtures import dovecot, graph, sendgrid, smtp, tls  # noqa: F401

pytestmark = pytest.mark.usefixtures("without_the_model")

ADA = "ada@frontrange.example"
PUBLIC = {"base_url": "https://clara.frontrange.example"}


@pytest.fixture
def without_the_model(monkeypatch):
    monkeypatch.setattr(embedding, "shared", lambda: None)


def findings(clara, **settings):
    configure(clara, **settings)
    return {finding.subject: finding for finding in examine(clara)}


def failures(clara, **settings):
    return {name: each.text for name, each in findings(clara, **settings).items() if each.health is Health.FAILED}


def test_a_new_home_passes_and_is_told_what_comes_next(clara):
    result = CliRunner().invoke(command)
    assert result.exit_code == 0
    assert "clara import properties" in result.output
    assert "reach huggingface.co" in result.output


def test_a_failure_ends_in_an_error_after_every_other_check(clara, monkeypatch):
    monkeypatch.setenv("CLARA_MAIL_IN", "pop3://mail.frontrange.example")
    result = CliRunner().invoke(command)
    assert isinstance(result.exception, ClaraError)
    assert "CLARA_MAIL_IN is wrong" in result.output
    assert "Built-in judge" in result.output


def test_imap_and_smtp_are_tried_without_reading_or_sending_mail(clara, dovecot, smtp):
    dovecot.deliver(letter("Is there parking?"))
    found = findings(clara, **dovecot.settings | smtp.settings)

    assert found["Reading mail"].health is found["Sending mail"].health is Health.WELL
    assert f"{SENT}, INBOX" in found["Reading mail"].text
    assert (smtp.carried, smtp.sign_ins, stored(clara)) == ([], 1, [])
    with clara.db.read() as session:
        assert session.scalar(sa.select(Cursor)) is None


def test_a_wrong_password_is_named_and_not_shown(clara, dovecot, smtp):
    failed = failures(clara, **dovecot.settings | smtp.settings | {"mail_password": "hunter2"})
    assert list(failed) == ["Reading mail", "Sending mail"]
    assert all("CLARA_MAIL_PASSWORD" in text and "hunter2" not in text for text in failed.values())


def test_a_misspelt_folder_is_shown_beside_those_that_exist(clara, dovecot):
    assert SENT in failures(clara, **dovecot.settings, mail_sent_folder="Snet")["Reading mail"]


def test_graph_is_tried_with_one_mail_to_clara_herself(clara, graph):
    assert failures(clara, mail_in="graph", mail_out="graph", **graph.settings) == {}
    assert [each.recipients for each in graph.carried] == [[ADDRESS]]

    graph.roles.clear()
    assert "Application Mail.Read" in failures(clara)["Reading mail"]
    assert "Application Mail.Send" in failures(clara)["Sending mail"]


def test_sendgrid_is_tried_in_its_sandbox_and_needs_its_event_hook(clara, sendgrid):
    assert "CLARA_BASE_URL" in failures(clara, mail_in="sendgrid", mail_out="sendgrid", **sendgrid.settings)["Receipts"]
    assert failures(clara, **PUBLIC) == {}
    assert "CLARA_SENDGRID_EVENTS_KEY" in failures(clara, sendgrid_events_key="")["Receipts"]
    assert sendgrid.carried == []


def test_a_missing_maildir_is_named(clara):
    (clara.settings.home / "mail/outbox/tmp").rmdir()
    assert "outbox/tmp is missing" in failures(clara)["Sending mail"]


@pytest.mark.parametrize(("verdict", "health"), [("pass", Health.WELL), ("fail", Health.FAILED)])
def test_sender_proof_is_tried_on_a_colleagues_latest_mail(clara, verdict, health):
    assert "have a colleague mail" in findings(clara)["Sender proof"].text
    way = ByMaildir(clara)
    results = f"mx.frontrange.example; dmarc={verdict} header.from=frontrange.example"
    way.arrive(letter("Hello", sender=ADA, **{"Authentication-Results": results}))
    way.inbox.fetch()

    mend = "CLARA_MAIL_AUTHSERV_ID" if verdict == "pass" else "SPF and DKIM"  # a fail counts from any server
    assert mend in findings(clara)["Sender proof"].text
    assert findings(clara, mail_authserv_id="mx.frontrange.example")["Sender proof"].health is health


def test_claude_is_tried_with_the_key_and_both_models(clara):
    with Anthropic() as api:
        assert failures(clara, anthropic_api_key=api.key, anthropic_base_url=api.url) == {}
        assert len(api.requests) == 2
        assert "no model called claude-none" in failures(clara, light_model="claude-none")["Claude"]
        assert "ANTHROPIC_API_KEY" in failures(clara, anthropic_api_key="wrong")["Claude"]


def test_claude_is_sent_a_real_jobs_request_for_each_model(clara):
    with Anthropic() as api:
        assert failures(clara, anthropic_api_key=api.key, anthropic_base_url=api.url) == {}
        assert {each.body["model"] for each in api.requests if each.job} == {"claude-sonnet-5-5", "claude-haiku-5-5"}
        assert failures(clara, light_model="claude-haiku-4-5") == {}  # which has no effort levels
        api.script("*", "malformed")
        assert "could not be read" in failures(clara)["Claude"]


def test_an_identity_linked_key_and_a_spend_cap_get_the_right_advice(clara):
    with Anthropic() as api:
        linked = failures(clara, anthropic_api_key=f"{api.key}-linked", anthropic_base_url=api.url)
        assert "set ANTHROPIC_WORKSPACE_ID" in linked["Claude"]
        assert failures(clara, anthropic_workspace_id="wrkspc_1") == {}
        assert "spending limit" in failures(clara, anthropic_api_key=f"{api.key}-capped")["Claude"]


def test_the_roster_needs_an_admin_and_wants_someone_on_call(clara):
    with clara.db.write() as session:
        session.add(Property(name="Juniper Court", slug="juniper-court", state="CO", timezone="America/Denver"))
    assert "Nobody is on call at Juniper Court" in findings(clara)["Roster"].text

    for change, health in [({"on_call": True}, Health.WELL), ({"active": False}, Health.FAILED)]:
        with clara.db.write() as session:
            session.execute(sa.update(Staff).values(change))
        assert findings(clara)["Roster"].health is health


def test_a_database_that_cannot_be_written_fails(clara):
    read_only = "SET TRANSACTION READ ONLY" if clara.db.is_postgres else "PRAGMA query_only=ON"
    sa.event.listen(clara.db.engine, "checkout", lambda connection, *_: connection.execute(read_only))
    assert "readonly" in failures(clara)["Database"].replace("-", "")


def test_a_fault_that_the_worker_has_met_is_shown(clara):
    connections.report(clara.db, connections.READING_MAIL, "It timed out.")
    assert findings(clara)["Worker"].text.endswith("UTC: It timed out.")


def test_a_colleague_who_cannot_be_reached_fails_the_roster(office):
    office.dana.emails(BIKES)
    office.arrives(bounce_of(office.maya.last_mail()))
    assert "Mail to Maya Chen bounces" in failures(office.clara)["Roster"]
