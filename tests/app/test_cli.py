"""The command as a script would use it: in its own process, through the Maildirs."""

import json
import mailbox
import os
import stat
import subprocess
import sys
from email.message import EmailMessage

import pytest

INIT = ("init", "--company", "Front Range", "--address", "office@example.com", "--admin", "ada@example.com")


def clara(*arguments, **settings):
    command = [sys.executable, "-m", "clara", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | settings, check=False)


def test_from_init_to_a_remembered_answer(tmp_path):
    home = tmp_path / "home"
    (tmp_path / "properties.csv").write_text("name,state,timezone,mode\nJuniper Court,CO,America/Denver,live\n")
    assert clara(*INIT).returncode == clara("import", "properties", tmp_path / "properties.csv").returncode == 0

    def arrives(sender, to, text):
        mail = EmailMessage()
        mail["From"], mail["To"], mail["Subject"] = sender, to, "Bikes"
        mail.set_content(text)
        mailbox.Maildir(home / "mail" / "inbox").add(mail)
        assert clara("tick").returncode == 0

    arrives("dana@example.net", "office@example.com", "Is there bike storage?")
    (request,) = (mail for mail in mailbox.Maildir(home / "mail" / "outbox") if "ada@" in mail["To"])
    arrives("ada@example.com", request["Reply-To"], "Yes, in the garage, $10 a month.")

    policy = json.loads(clara("export", "policies", "--json").stdout)
    assert (policy["answer"], policy["taught_by"]) == ("Yes, in the garage, $10 a month.", "ada@example.com")
    assert not any(stat.S_IMODE(path.stat().st_mode) & 0o077 for path in (home, home / "clara.env", home / "clara.db"))
    assert "already set up" in clara(*INIT).stderr


@pytest.mark.parametrize(
    ("arguments", "settings", "cause"),
    [
        (["tick"], {}, "clara init"),
        (["tick"], {"CLARA_DATABASE_URL": "mysql://db"}, "CLARA_DATABASE_URL"),
        (["tick"], {"CLARA_BASE_URL": "example.com"}, "CLARA_BASE_URL"),
        ([*INIT[:-1], "ada"], {}, "not an email address"),
        (["tock"], {}, "No such command"),
    ],
)
def test_a_mistake_gets_one_line_that_names_the_cause(arguments, settings, cause):
    done = clara(*arguments, **settings)
    (line,) = done.stderr.splitlines()
    assert done.returncode != 0 and cause in line
