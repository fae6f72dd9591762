"""What the SMTP server was handed and the database holds, against what was written."""

import json
import re
from collections import Counter, defaultdict

import sqlalchemy as sa

from clara.records import UNDER_WAY, Matter, Message, Outgoing, PolicyVersion, Standing, State, Wake, WakeState
from tests.faults.day import GAS, UNKNOWN
from tests.office import BIKES


def audit(stage, day):
    """Return some figures, and a line for each thing lost or doubled."""
    mails = [each.mail for each in stage.smtp.carried]
    copies = Counter(mail["Message-ID"] for mail in mails)
    once = list({mail["Message-ID"]: mail for mail in mails}.values())
    asked = Counter(letter.words for letter in day.letters)
    new = sum(asked[question] for question in UNKNOWN)
    with stage.clara.db.read() as session:
        cut_off = set(session.scalars(sa.select(Outgoing.mail_id).filter_by(resent=True)))
    requests = [mail for mail in once if mail["Subject"].startswith("Decision needed")]
    taught = PolicyVersion.answer.in_(UNKNOWN.values())
    counts = {
        "messages stored": (stage.count(Message), day.sent),
        "matters": (stage.count(Matter), new + asked[GAS]),
        "matters resolved": (stage.count(Matter, Matter.state == State.RESOLVED), new),
        "decision requests": (len(requests), new),
        "policies learned": (stage.count(PolicyVersion, taught, PolicyVersion.standing == Standing.LIVE), new),
        "policy versions": (stage.count(PolicyVersion, taught), new),
        "wakes not done": (stage.count(Wake, Wake.state != WakeState.DONE), 0),
        "mails not sent": (stage.count(Outgoing, Outgoing.state.in_(UNDER_WAY)), 0),
    }
    complaints = [f"{name}: {found}, not {wanted}" for name, (found, wanted) in counts.items() if found != wanted]
    complaints += [
        f"{mail_id} went {count} times" for mail_id, count in copies.items() if count > 1 + (mail_id in cut_off)
    ]
    complaints += [*_renters_complaints(day, once), *_log_complaints(stage)]
    figures = {name: found for name, (found, _) in counts.items()} | {
        "mails sent": len(once),
        "sent again under the same Message-ID": len(mails) - len(once),
        "workers started": len(stage.logs),
    }
    return figures, complaints


def _renters_complaints(day, mails):
    heard = defaultdict(list)
    for mail in mails:
        heard[mail["To"].addresses[0].addr_spec].append(mail.get_body(("plain",)).get_content())
    for letter in day.letters:
        texts = heard[letter.sender]
        answers = sum(letter.answer in text for text in texts)
        if answers != 1 or len(texts) > (1 if letter.words in (BIKES, GAS) else 2):
            yield f"{letter.sender} asked {letter.words!r}, and got {answers} answers in {len(texts)} mails"


def _log_complaints(stage):
    private = re.compile("|".join(["@", r"clara-\w{16}", stage.smtp.password, *map(re.escape, [*UNKNOWN, BIKES])]))
    for log in stage.logs:
        for line in log.read_text().splitlines():
            if private.search(line):
                yield f"{log.name} holds something private: {line}"
            elif line.startswith("{") and json.loads(line)["event"] in ("turn failed", "uncaught error"):
                yield f"{log.name}: {line}"
