"""The way in and the way out, chosen from the settings."""

from clara.errors import ClaraError
from clara.loop.clara import Clara
from clara.loop.couriers import Courier
from clara.mailbox.inbox import Inbox
from clara.mailbox.maildir import MaildirCourier, MaildirSource
from clara.mailbox.reading import Trust
from clara.mailbox.sources import Cursors, MailboxDown

__all__ = ["Inbox", "MailboxDown", "courier", "inbox"]


def inbox(clara: Clara) -> Inbox:
    settings = clara.settings
    if settings.mail_in.lower() == "maildir":
        cursors = Cursors(clara.db, "maildir")
        return Inbox(clara, MaildirSource(settings.home / "mail", cursors, Trust(settings.mail_authserv_id)))
    raise ClaraError("CLARA_MAIL_IN is wrong: use maildir.")


def courier(clara: Clara) -> Courier:
    if clara.settings.mail_out.lower() == "maildir":
        return MaildirCourier(clara.settings.home / "mail")
    raise ClaraError("CLARA_MAIL_OUT is wrong: use maildir.")
