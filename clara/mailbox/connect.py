"""The way in and the way out, chosen from the settings. A provider's library is loaded only when it is chosen."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from clara.errors import ClaraError
from clara.mailbox.inbox import Inbox
from clara.mailbox.maildir import MaildirCourier, MaildirSource
from clara.mailbox.reading import Trust
from clara.mailbox.resend_without_files import Lightening, MailCourier
from clara.mailbox.servers import server_at
from clara.mailbox.sources import Cursors, MailboxDown, Source
from clara.runtime import Clara
from clara.settings import Settings

__all__ = ["Inbox", "MailCourier", "MailboxDown", "courier", "inbox", "onlooker"]

_EXCHANGE = Trust("mx.microsoft.com", exchange=True)
_GMAIL = Trust("mx.google.com")
_PROVIDERS = {
    "imap.fastmail.com": Trust("messagingengine.com"),
    "imap.gmail.com": _GMAIL,
    "imap.googlemail.com": _GMAIL,
    "outlook.office.com": _EXCHANGE,
    "outlook.office365.com": _EXCHANGE,
}


def inbox(clara: Clara) -> Inbox:
    return Inbox(clara, _source(clara), partial(onlooker, clara))


def onlooker(clara: Clara) -> Source[Any]:
    """A connection that saves no cursor."""
    return _source(clara, read_only=True)


def courier(clara: Clara) -> MailCourier:
    return Lightening(clara, _courier(clara))


def _courier(clara: Clara) -> MailCourier:
    settings = clara.settings
    match settings.mail_out.lower().partition("://"):
        case ("maildir", "", ""):
            return MaildirCourier(settings.home / "mail")
        case ("smtp" | "smtps", "://", _):
            from clara.mailbox.smtp import SmtpCourier

            server = server_at(settings.mail_out, "CLARA_MAIL_OUT")
            if server.user and not settings.mail_password and not server.is_loopback:
                raise ClaraError("CLARA_MAIL_OUT names a user: set CLARA_MAIL_PASSWORD too.")
            return SmtpCourier(server, settings.mail_password.get_secret_value() if settings.mail_password else "")
        case ("graph", "", ""):
            from clara.mailbox.microsoft.graph import Graph
            from clara.mailbox.microsoft.sending import GraphCourier

            return GraphCourier(Graph(settings, clara.company.address))
        case ("sendgrid", "", ""):
            from clara.mailbox.sendgrid.sending import SendGridCourier

            return SendGridCourier(settings)
    raise ClaraError(
        "CLARA_MAIL_OUT is wrong: use maildir, smtp://user@host:587, smtps://user@host:465, graph or sendgrid."
    )


def _source(clara: Clara, *, read_only: bool = False) -> Source[Any]:
    settings, address = clara.settings, clara.company.address
    cursors_of = partial(Cursors, clara.db, read_only=read_only)
    match settings.mail_in.lower().partition("://"):
        case ("maildir", "", ""):
            return MaildirSource(settings.home / "mail", cursors_of("maildir"), _trust(settings, Trust()))
        case ("imaps", "://", _):
            return _imap_source(clara, cursors_of)
        case ("graph", "", ""):
            from clara.mailbox.microsoft.fetching import GraphSource
            from clara.mailbox.microsoft.graph import Graph

            cursors, trust = cursors_of(f"graph://{address}"), _trust(settings, _EXCHANGE)
            return GraphSource(Graph(settings, address), cursors, trust, settings.mail_sent_folder, _further(settings))
        case ("sendgrid", "", ""):
            from clara.mailbox.sendgrid.inbound import PostedSource

            return PostedSource(settings)
    raise ClaraError("CLARA_MAIL_IN is wrong: use maildir, imaps://user@host:993, graph or sendgrid.")


def _imap_source(clara: Clara, cursors_of: Callable[[str], Cursors]) -> Source[Any]:
    from clara.mailbox.imap.account import Account
    from clara.mailbox.imap.fetching import ImapSource

    settings = clara.settings
    server = server_at(settings.mail_in, "CLARA_MAIL_IN")
    user, provider = server.user or clara.company.address, _PROVIDERS.get(server.host, Trust())
    # Exchange Online takes no passwords over IMAP.
    if provider.exchange or (settings.microsoft_client_id and not settings.mail_password):
        from clara.mailbox.microsoft.sign_in import IMAP_SCOPE, SignIn

        account = Account(server, user, token=SignIn(settings, IMAP_SCOPE).token)
    elif settings.mail_password:
        account = Account(server, user, password=settings.mail_password.get_secret_value())
    else:
        raise ClaraError("CLARA_MAIL_IN names an IMAP server: set CLARA_MAIL_PASSWORD too.")
    cursors = cursors_of(f"imaps://{user.lower()}@{server.host}")
    return ImapSource(account, cursors, _trust(settings, provider), settings.mail_sent_folder, _further(settings))


def _trust(settings: Settings, provider: Trust) -> Trust:
    named = settings.mail_authserv_id.lower()
    return provider if named in {"", provider.authserv_id} else Trust(named)


def _further(settings: Settings) -> list[str]:
    """Separated by semicolons, which lets a name hold a comma, or else by commas."""
    names = re.split(";" if ";" in settings.mail_folders else ",", settings.mail_folders)
    read_anyway = {"", "inbox", settings.mail_sent_folder.lower()}
    return list(dict.fromkeys(name.strip() for name in names if name.strip().lower() not in read_anyway))
