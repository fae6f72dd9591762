import os
import re
import subprocess
import sys
from contextlib import contextmanager
from datetime import UTC, datetime
from urllib.parse import urlsplit

import pytest
import sqlalchemy as sa
import time_machine
from playwright.sync_api import expect

from clara.app import serving, wiring
from clara.app.demo import pages, running, week
from clara.app.web import create_app
from clara.errors import ClaraError
from clara.judges.builtin import BuiltinJudge
from clara.records import Matter, State, Wake, WakeState
from clara.text import embedding
from tests.desk.visitor import Visitor

expect.set_options(timeout=30_000)

SUNDAY_NIGHT = datetime(2027, 3, 15, 5, 30, tzinfo=UTC)  # in Denver, on the day that the clocks change
THANKSGIVING = datetime(2027, 11, 25, 18, tzinfo=UTC)


@contextmanager
def demo_process(**environment):
    command = [sys.executable, "-m", "clara", "demo", "--port", "0"]
    with subprocess.Popen(command, env=os.environ | environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield next(found[0] for line in process.stdout if (found := re.search(r"http://\S+", line)))
        finally:
            process.terminate()
    assert process.returncode == 0


def test_the_whole_tour_in_a_browser_whatever_the_environment_says(page, tmp_path):
    home, folders = tmp_path / "real-home", tmp_path / "folders"
    folders.mkdir()
    wrong = {"CLARA_DATABASE_URL": "none", "CLARA_MAIL_IN": "none", "CLARA_MAIL_OUT": "none", "CLARA_BASE_URL": "none"}
    with demo_process(CLARA_HOME=str(home), TMPDIR=str(folders), **wrong) as link:
        page.goto(link)
        renter, staff = page.locator("#renter"), page.locator("#staff")
        to_renter, to_staff = (pane.locator(".mails > details").first for pane in (renter, staff))
        expect(page.get_by_text("The company and its people are invented")).to_be_visible()

        renter.get_by_role("button", name="Send mail").click()
        expect(to_renter).to_contain_text("asking the team")
        expect(to_staff).to_contain_text("Decision needed, Juniper Court: Is there bike storage?")

        to_staff.get_by_role("button", name="Reply as Maya").click()
        expect(to_renter).to_contain_text("$10 a month")
        expect(to_staff).to_contain_text("Remembered for Juniper Court")

        renter.get_by_role("button", name="Someone new").click()
        expect(renter.get_by_label("Name")).to_be_visible()
        renter.get_by_role("button", name="Send mail").click()
        expect(to_renter).to_contain_text(re.compile(r"Hi Alex.*\$10 a month", re.DOTALL))
        expect(to_staff).to_contain_text("Remembered for Juniper Court")

        page.get_by_role("button", name="Jump to").click()
        expect(to_staff).to_contain_text("still waiting")
        expect(to_staff).to_contain_text("Cc priya@")
        expect(page.locator("#tour .done")).to_have_count(4)

        with page.expect_popup() as chat:
            page.get_by_role("link", name="Juniper Court").click()
        chat.value.get_by_label("Your message").fill("Is there a sauna?")
        chat.value.get_by_role("button", name="Send").click()
        page.bring_to_front()
        expect(to_staff).to_contain_text("Is there a sauna?")  # through the worker, with no reload
        assert len(list(folders.glob("clara-demo-*"))) == 1
    assert not home.exists() and not list(folders.glob("clara-demo-*"))


@pytest.mark.parametrize(("now", "model"), [(SUNDAY_NIGHT, True), (THANKSGIVING, False)])
def test_the_week_and_the_tour_are_the_same_on_any_day_with_the_model_or_without(post, monkeypatch, now, model):
    if not model:
        monkeypatch.setattr(embedding, "shared", lambda: None)
        monkeypatch.setattr(embedding, "trouble", lambda: "The model could not be loaded.")
        post.clara.judge = BuiltinJudge(lambda: None)
    with time_machine.travel(now):
        week.live(post)
        with post.clara.db.read() as session:
            states = set(session.scalars(sa.select(Matter.state)))
            assert not session.scalars(sa.select(Wake.outcome).where(Wake.state != WakeState.DONE)).all()
        assert states >= {State.WAITING_ON_STAFF, State.WAITING_ON_CUSTOMER, State.HUMAN_OWNED, State.RESOLVED}

        app, link = pages.create_app(post)
        screen = Visitor(app).open(urlsplit(link).path)
        for label in ("Send mail", "Reply as Maya", "Omar", "Send mail"):
            screen = screen.press(label)
        assert "$10 a month" in post.inbox_of("omar@example.net")[0].text
        if model:
            for name in ("Noor", "Noor", "Noor", "Omar", "Sam", "Omar", "Sam"):
                screen = screen.press(f"Write it as {name}")
            booked, _, homes = post.inbox_of("noor@example.org")
            done, still_coming = post.inbox_of("omar@example.net")[:2]
            assert "$1,805" in homes.text and "is booked" in booked.text
            assert "as done" in done.text and "visit" in still_coming.text
        for _ in range(12):  # longer than a session at the real desk
            screen = screen.press(screen.texts("//*[@id='clock']/button")[0])
        assert len(screen.tree.xpath("//*[@id='tour']/li[@class='done']")) == 4


def test_the_demos_pages_need_its_link(post):
    stranger = Visitor(pages.create_app(post)[0])
    assert stranger.open("/demo/enter/earlier").status == 410
    assert stranger.post("/demo/jump").location == stranger.client.get("/demo").location == "/sign-in"


def test_the_real_desk_has_no_panes_and_no_jump(clara):
    assert not [rule for rule in create_app(clara).url_map.iter_rules() if rule.rule.startswith("/demo")]


def test_a_key_in_the_environment_is_not_used(tmp_path, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "not-a-key")
    clara = week.found(tmp_path / "demo", "http://127.0.0.1:8000")
    clara.db.engine.dispose()
    assert isinstance(wiring.choose_judge(clara.settings), BuiltinJudge)


def test_a_busy_usual_port_gives_way_and_a_chosen_one_is_refused(monkeypatch):
    with serving.listen(running.HOST, 0) as taken:
        port = taken.getsockname()[1]
        monkeypatch.setattr(running, "USUAL_PORT", port)
        with running.reserve(None) as other:
            assert other.getsockname()[1] != port
        with pytest.raises(ClaraError, match="is in use"):
            running.reserve(port)
