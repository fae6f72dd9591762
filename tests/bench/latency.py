"""From arrival in Dovecot to the answer at the SMTP server, through `clara worker`."""

import time
from statistics import median

from tests.bench import common
from tests.servers.dovecot import Dovecot
from tests.servers.smtp import Smtp
from tests.servers.tls import Tls

MAILS = 40


def measure(folder):
    tls = Tls(folder)
    common.new_office(folder / "home")
    with Dovecot(tls, common.MAILBOX) as dovecot, Smtp(tls, common.MAILBOX) as smtp:
        settings = {"home": folder / "home"} | dovecot.settings | smtp.settings
        with common.running(folder / "log", settings, "worker", SSL_CERT_FILE=str(tls.authority)):
            time.sleep(5)  # what is in the mailbox at first connection is history
            waits = []
            for number in range(MAILS):
                time.sleep(0.1 * (number % 7))
                arrived = time.monotonic()
                dovecot.deliver(common.from_renter(number, common.KNOWN[0]))
                common.until(lambda: len(smtp.carried) > len(waits), 60)
                assert common.KNOWN[1].encode() in smtp.carried[-1].raw
                waits.append(smtp.carried[-1].at - arrived)
    yield (
        f"{MAILS} mails, one at a time",
        f"median {median(waits):.2f} s, p95 {common.p95(waits):.2f} s",
        common.p95(waits) < 2,
    )
