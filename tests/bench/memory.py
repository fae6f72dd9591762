"""Resident memory of `clara serve` with the built-in judge, over 10,000 different messages."""

import mailbox
import re
from pathlib import Path
from urllib.request import urlopen

from clara.records import Wake, WakeKind, WakeState
from tests.bench import common
from tests.servers.tls import LOOPBACK, free_port

MESSAGES, STEP, BUILDINGS = 10_000, 500, 20


def measure(folder):
    clara, port = common.new_office(folder / "home", BUILDINGS), free_port()
    inbox, sizes = mailbox.Maildir(folder / "home" / "mail" / "inbox"), []
    done = (Wake.kind == WakeKind.MESSAGE, Wake.state == WakeState.DONE)
    with common.running(folder / "log", {"home": folder / "home"}, "serve", "--port", str(port)) as process:
        for sent in range(STEP, MESSAGES + 1, STEP):
            for n in range(sent - STEP, sent):
                question = common.KNOWN[0] if n % 4 else common.QUESTIONS[n // 4 % len(common.QUESTIONS)]
                inbox.add(common.from_renter(n, f"I saw listing {n} online. {question}", n // 4 % BUILDINGS))
            common.until(lambda sent=sent: common.count(clara, Wake, *done) >= sent, every=0.5)
            urlopen(f"http://{LOOPBACK}:{port}/chat/building-0").close()
            status = Path(f"/proc/{process.pid}/status").read_text()
            sizes.append(int(re.search(r"VmRSS:\s+(\d+)", status)[1]) / 1000)
    early, half, last = sizes[1], sizes[len(sizes) // 2 - 1], sizes[-1]
    yield "most", f"{max(sizes):.0f} MB", max(sizes) < 400
    yield "after 1,000, 5,000 and 10,000", f"{early:.0f}, {half:.0f} and {last:.0f} MB", last < 1.05 * half
