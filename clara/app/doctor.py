"""Trying each connection, and saying how to mend what fails. No mail is read, stored or answered."""

from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

import sqlalchemy as sa

from clara.admin.sync import status
from clara.errors import ClaraError
from clara.escalation import reach
from clara.mailbox import connect
from clara.mailbox.reading import read
from clara.mailbox.sendgrid.signatures import public_key
from clara.mailbox.servers import quoted
from clara.outbox.couriers import CutOff, Parcel, Refused, TryLater
from clara.phone import checkup
from clara.records import Channel, Company, Fault, Message, MessageKind, Property, Role, Staff, tokens
from clara.records.arrival import Proof
from clara.runtime import Clara
from clara.text import embedding


class Health(StrEnum):
    WELL = "ok"
    WEAK = "note"  # Clara works, but could work better
    FAILED = "FAILED"


@dataclass(frozen=True)
class Finding:
    subject: str
    health: Health
    text: str


Result = tuple[Health, str]


def examine(clara: Clara) -> Iterator[Finding]:
    settings = clara.settings
    checks: list[tuple[str, Callable[[Clara], Result], object]] = [
        ("Database", _database, True),
        ("Roster", _roster, True),
        ("Reading mail", _reading, True),
        ("Sending mail", _sending, True),
        ("Receipts", _receipts, settings.mail_out.lower() == "sendgrid"),
        ("Sender proof", _sender_proof, True),
        ("Built-in judge", _sentence_model, True),
        ("Claude", _claude, settings.anthropic_api_key),
        ("Twilio", _twilio, settings.twilio_account_sid),
        ("Buildium", _buildium, settings.buildium_client_id or settings.buildium_write),
    ]
    for subject, check, configured in checks:
        try:
            if configured:
                yield Finding(subject, *check(clara))
        except (ClaraError, TryLater, Refused, CutOff) as error:
            yield Finding(subject, Health.FAILED, str(error))
    with clara.db.read() as session:
        yield from (Finding("Records", *_source(source)) for source in status.of_all(session, settings))
        for fault in session.scalars(sa.select(Fault).order_by(Fault.since)):
            since = f"{fault.connection.capitalize()} has failed since {fault.since:%Y-%m-%d %H:%M} UTC"
            yield Finding("Worker", Health.WEAK, f"{since}: {fault.error}")


def _source(source: status.Status) -> Result:
    name = f"Reports from {source.name}" if source.by_mail else source.name
    never = "A report counts only if your mail server vouches for it." if source.by_mail else "Run `clara sync`."
    said = [
        f"{name}: last read {source.read_at:%Y-%m-%d %H:%M} UTC." if source.read_at else f"{name}: not read yet.",
        source.warning or ("" if source.read_at else never),
        f"Skipped, since Clara has no such property: {', '.join(source.skipped)}." if source.skipped else "",
    ]
    health = Health.FAILED if source.problem else Health.WEAK if any(said[1:]) else Health.WELL
    return health, " ".join(filter(None, said))


def _database(clara: Clara) -> Result:
    try:
        with clara.db.write() as session:
            session.execute(sa.update(Company).values(name=Company.name))
    except sa.exc.DatabaseError as error:
        raise ClaraError(f"It cannot be written ({quoted(str(error.orig))}): check its disk and permissions.") from None
    where = "PostgreSQL" if clara.db.is_postgres else f"SQLite at {clara.db.engine.url.database}"
    return Health.WELL, f"{where} can be written"


def _roster(clara: Clara) -> Result:
    with clara.db.read() as session:
        places = session.scalars(sa.select(Property).order_by(Property.name)).all()
        staff = session.scalars(sa.select(Staff).where(Staff.active)).all()
        uncovered = [place.name for place in places if not any(one.on_call and one.may_see(place.id) for one in staff)]
        gaps = reach.gaps(session)
    if not any(one.role is Role.ADMIN for one in staff):
        raise ClaraError("No admin is active, so alerts reach nobody: add one with `clara import staff FILE`.")
    if any(one.email == clara.company.address for one in staff):
        raise ClaraError("A colleague has Clara's own address: give them theirs with `clara import staff FILE`.")
    if gaps:
        raise ClaraError(" ".join(gap.words() for gap in gaps[:5]))
    if not places:
        return Health.WEAK, "There are no properties yet: run `clara import properties FILE`."
    if uncovered:
        named = ", ".join(uncovered[:3]) + (f" and {len(uncovered) - 3} more" if uncovered[3:] else "")
        return Health.WEAK, f"Nobody is on call at {named}: set on_call in the staff file, and import it."
    return Health.WELL, f"{len(staff)} staff, and someone on call at every property"


def _reading(clara: Clara) -> Result:
    with closing(connect.inbox(clara)) as inbox:
        found = inbox.source.check()
    if clara.settings.mail_in.lower() == "sendgrid":
        _need_public_address(clara, "SendGrid")
    return Health.WELL, found


def _sending(clara: Clara) -> Result:
    address, text = clara.company.address, "`clara doctor` sent this to test the mailbox. It needs no answer."
    with closing(connect.courier(clara)) as courier:
        return Health.WELL, courier.check(Parcel(tokens.new(), address, "Clara", address, text, subject="Test mail"))


def _receipts(clara: Clara) -> Result:
    """SendGrid sends no bounce mail, so without its events a failed delivery would go unseen."""
    public_key(clara.settings.sendgrid_events_key, "CLARA_SENDGRID_EVENTS_KEY")
    _need_public_address(clara, "SendGrid")
    return Health.WELL, f"SendGrid is to post events to {clara.settings.base_url}/hooks/sendgrid/events"


def _sender_proof(clara: Clara) -> Result:
    try:
        trust = connect.inbox(clara).source.trust
    except ClaraError:
        return Health.WEAK, "It cannot be tried until the settings for reading mail are mended."
    from_staff = sa.select(Message).where(
        Message.staff_id.is_not(None), Message.channel == Channel.EMAIL, Message.kind == MessageKind.MESSAGE
    )
    with clara.db.read() as session:
        latest = session.scalars(from_staff.order_by(Message.id.desc()).limit(20))
        mail = next((each for each in latest if each.raw and not each.from_sent_folder), None)
        if mail is None:
            return Health.WEAK, f"Not tried yet: have a colleague mail {clara.company.address}, then run this again."
        proofs = {mail.proof, read(mail.raw, trust=trust).proof}  # the settings may have changed since
    if Proof.VOUCHED in proofs:
        return Health.WELL, f"the mail server vouched for the latest mail from {mail.sender}"
    if Proof.FAILED in proofs:
        mend = "if they did write it, set up SPF and DKIM for their domain"
        raise ClaraError(f"The latest mail from {mail.sender} failed the mail server's checks: {mend}.")
    mend = "set CLARA_MAIL_AUTHSERV_ID to the first word of the Authentication-Results header that your server adds"
    if trust.authserv_id or clara.settings.mail_in.lower() == "sendgrid":
        mend = "set up DKIM for their domain"
    unproved = f"Nothing vouched for the latest mail from {mail.sender}, so only replies to Clara's own mail count"
    return Health.WEAK, f"{unproved}. To let staff write to her unprompted, {mend}."


def _sentence_model(clara: Clara) -> Result:
    if embedding.shared():
        return Health.WELL, f"{embedding.MODEL} is loaded"
    mend = "let this machine reach huggingface.co once"
    return Health.WEAK, f"{embedding.MODEL} cannot be loaded, so Clara answers only exact repeats: {mend}."


def _claude(clara: Clara) -> Result:
    import anthropic

    from clara.judges.claude import jobs
    from clara.judges.claude.briefs import Brief
    from clara.judges.claude.calls import Caller

    settings = clara.settings
    key = settings.anthropic_api_key.get_secret_value().strip() if settings.anthropic_api_key else ""
    # A model may answer a bare "Say OK" and still refuse the schema or the effort that every job sends.
    trials: dict[str, tuple[jobs.Job[Any], str]] = {
        settings.light_model: (jobs.READ_INSTRUCTION, '<mail>"Anything piling up?"</mail>'),
        settings.model: (jobs.SCREEN, '<exchange>{"question": "Is there parking?", "answer": "Yes."}</exchange>'),
    }
    url, headers = settings.anthropic_base_url, settings.anthropic_headers
    with anthropic.Anthropic(api_key=key, base_url=url, default_headers=headers, timeout=45, max_retries=0) as client:
        for model, (job, text) in trials.items():
            claude = Caller(client, model, model)
            claude.call(job, Brief(text))
            if fault := claude.fault():
                raise ClaraError(fault)
    return Health.WELL, f"{' and '.join(reversed(trials))} answered"


def _twilio(clara: Clara) -> Result:
    _need_public_address(clara, "Twilio")
    if notes := checkup.check(clara):
        return Health.WEAK, notes
    return Health.WELL, "the account is active, and each number's texts and calls come to Clara"


def _buildium(clara: Clara) -> Result:
    from clara.pms.buildium.reading import Buildium

    return Health.WELL, Buildium(clara.settings).check()


def _need_public_address(clara: Clara, provider: str) -> None:
    if not clara.settings.base_url.startswith("https://"):
        raise ClaraError(
            f"{provider} must be able to post to Clara: set CLARA_BASE_URL to her public https:// address."
        )
