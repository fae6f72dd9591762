import re
from datetime import timedelta

import pytest
from click.testing import CliRunner

from clara.app.cli import cli
from clara.app.web import create_app
from clara.errors import ClaraError
from clara.records import Key
from tests.desk.visitor import Visitor


def ask(visitor, address):
    return visitor.open("/sign-in").press("Mail me a link", email=address)


def mailed_link(office, colleague):
    office.tick()
    return re.search(r"/sign-in/\w+", colleague.last_mail().text)[0]


def test_a_mailed_link_survives_a_scanner_and_leads_to_the_page_that_was_wanted(office, app, stranger):
    stranger.open("/policy").press("Mail me a link", email=" Maya@FrontRange.example ")
    link = mailed_link(office, office.maya)
    scanner = Visitor(app)
    assert scanner.open(link).status == 200
    assert scanner.client.get("/").status_code == 302

    assert stranger.open(link).press("Sign in").texts("//h1") == ["Policy"]
    assert link.rpartition("/")[2] not in {key.digest for key in office.all(Key)}


def test_a_link_works_once(office, app, stranger):
    link = stranger.link_for(office.maya.address)
    first, second = stranger.open(link), Visitor(app).open(link)
    assert first.press("Sign in").status == 200
    assert second.press("Sign in").status == 410
    assert second.visitor.client.get("/").status_code == 302


def test_links_and_sessions_expire(office, stranger, desk, frozen):
    maya, button = desk(office.maya), stranger.open(stranger.link_for(office.leo.address))
    frozen.shift(timedelta(minutes=31))
    assert "has expired" in button.press("Sign in").text
    assert maya.client.get("/").status_code == 200
    frozen.shift(timedelta(days=14))
    assert maya.client.get("/").status_code == 302


def test_signing_out_ends_a_copied_cookie_too(office, desk, stranger):
    maya = desk(office.maya)
    stranger.client.set_cookie("clara", maya.client.get_cookie("clara").value)
    assert stranger.client.get("/").status_code == 200
    maya.open("/").press("Sign out")
    assert stranger.client.get("/").status_code == 302


def test_a_colleague_who_left_is_out_at_once(office, desk):
    maya = desk(office.maya)
    office.hires("Maya Chen", "leasing", "Juniper Court", active="no")
    assert maya.client.get("/").status_code == 302


def test_the_answer_does_not_tell_who_is_staff(office, stranger):
    assert ask(stranger, office.maya.address).source == ask(stranger, "nobody@example.net").source
    office.tick()
    assert [mail.to for mail in office.outbox] == [[office.maya.address]]


def test_asking_again_and_again_fills_no_inbox_and_is_slowed(office, stranger):
    statuses = [ask(stranger, office.maya.address).status for _ in range(11)]
    office.tick()
    assert statuses == [200] * 10 + [429]
    assert len(office.maya.mails) == 3


def test_a_form_without_its_token_is_refused(office, desk):
    assert desk(office.priya).client.post("/setup/pause", data={"action": "pause"}).status_code == 400


def test_pages_allow_no_inline_script_and_no_framing(stranger):
    policy = stranger.open("/").response.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy


@pytest.mark.parametrize("path", ["/desk/sign-in", "/sign-in"], ids=["proxy keeps the prefix", "proxy strips it"])
def test_behind_a_proxy_links_and_cookies_follow_the_base_url(clara, path):
    clara.settings.base_url = "https://office.example/desk"
    response = create_app(clara).test_client().get(path)
    assert 'action="/desk/sign-in"' in response.text and '"/desk/static/base.css"' in response.text
    assert all(flag in response.headers["Set-Cookie"] for flag in ("Secure", "HttpOnly", "SameSite=Lax"))


def test_a_forged_host_never_reaches_a_mailed_link(office, stranger):
    stranger.client.environ_base["HTTP_X_FORWARDED_HOST"] = "elsewhere.example"
    ask(stranger, office.maya.address)
    office.tick()
    assert "http://127.0.0.1:8000/sign-in/" in office.maya.last_mail().text


def test_clara_login_prints_a_link_that_works(stranger):
    printed = CliRunner().invoke(cli, ["login", "ADA@frontrange.example"]).output
    assert stranger.open(printed.strip().removeprefix("http://127.0.0.1:8000")).press("Sign in").texts("//h1") == [
        "Matters"
    ]
    assert isinstance(CliRunner().invoke(cli, ["login", "nobody@example.net"]).exception, ClaraError)
