"""`clara erase` from end to end: the mailbox, the records, the Maildirs and the database's own files."""

from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import replace
from email.parser import BytesHeaderParser
from email.utils import parseaddr
from pathlib import Path

from clara.admin import erasing, sync
from clara.admin.backup import maildirs
from clara.admin.erasing import compacting, whom
from clara.errors import ClaraError
from clara.loop import turn
from clara.mailbox import connect
from clara.mailbox.sources import MailboxDown
from clara.phone import missed
from clara.runtime import Clara


def erase(clara: Clara, typed: str) -> erasing.Erased:
    with clara.db.read() as session:
        address = whom.address_in(clara, session, typed)
    # Unread mail may be theirs, report an emergency, or quote them while it answers somebody else.
    with suppress(MailboxDown), closing(connect.inbox(clara)) as inbox:
        inbox.fetch()
    missed.fetch(clara)
    turn.run_due(clara)
    sync.run_waiting(clara)  # a workbook that still waited could not be searched
    erased = erasing.erase(clara, address)
    copies = list(_copies(clara.settings.home / "mail", erased))
    for path in copies:
        path.unlink(missing_ok=True)
    if not (erased.found or copies):
        raise ClaraError(f"Clara has no record of {address}.")
    return replace(erased, compacted=compacting.run(clara.db))


def _copies(root: Path, erased: erasing.Erased) -> Iterator[Path]:
    for folder in ("inbox", "sent", "outbox"):
        for path in maildirs.files(root / folder, "new", "cur", "tmp"):
            with suppress(FileNotFoundError):
                raw = path.read_bytes()
                headers = BytesHeaderParser().parsebytes(raw)
                if folder != "outbox" and not maildirs.is_stored(path):  # somebody else's is still to be read
                    goes = parseaddr(str(headers["From"]))[1].lower() in erased.traces.addresses
                else:
                    goes = str(headers["Message-ID"]).strip() in erased.mail_ids or erased.traces.named_in(raw)
                if goes:
                    yield path
