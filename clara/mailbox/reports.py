"""Taking the property-management system's scheduled reports out of the mail, to be imported later by `admin.sync`."""

import hashlib
from dataclasses import replace

import sqlalchemy as sa

from clara import clock
from clara.loop.hazards import reported_in
from clara.mailbox.reading.quotes import FORWARD_SUBJECT
from clara.records import PmsRead, ReadState
from clara.records.arrival import Arrival, File, Proof
from clara.records.office import staff_at
from clara.records.pms_reads import report_senders
from clara.runtime import Clara
from clara.text.no_reply import takes_no_replies

_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xls")  # the last only so that a manager hears that it cannot be read
_TYPES = ("text/csv", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet")
_COVERING_NOTE = 15  # words
_UNVOUCHED = (
    "Your mail server did not vouch for its sender, so anybody could have sent it. If it is genuine, ask whoever runs"
    " your mail to check that sender's SPF and DKIM, and Clara's CLARA_MAIL_AUTHSERV_ID."
)


def take_from(clara: Clara, arrival: Arrival) -> Arrival | None:
    """Keep any reports in this mail. Return what is left for the loop to read, if anything is."""
    tables = [file for file in arrival.files if _is_a_table(file)]
    if not (tables and _is_from_the_system(clara, arrival)):
        return arrival
    forwarded = bool(arrival.forwarded or FORWARD_SUBJECT.match(arrival.subject))
    made_at = min(arrival.written_at or clock.now(), clock.now())
    with clara.db.exclusive("mailed-reports"), clara.db.write() as session:
        for file in tables:
            kept = {"content": file.content} if arrival.proof is Proof.VOUCHED else {"reason": _UNVOUCHED}
            key = hashlib.sha256(f"{arrival.key} {arrival.proof}".encode() + file.content).hexdigest()
            if not session.scalar(sa.select(PmsRead.id).filter_by(key=key)):
                mailed = {"file_name": file.name, "subject": arrival.subject, "forwarded": forwarded, **kept}
                session.add(PmsRead(source=arrival.sender, state=ReadState.WAITING, key=key, made_at=made_at, **mailed))
        from_a_colleague = staff_at(session, arrival.sender) is not None
    # Its bytes hold the files, with every column that Clara has no use for.
    rest = replace(arrival, raw=b"", files=tuple(file for file in arrival.files if not _is_a_table(file)))
    text = f"{rest.text} {rest.forwarded.text if rest.forwarded else ''}"
    says_more = bool(rest.files) or "?" in text or len(text.split()) > _COVERING_NOTE
    return rest if (from_a_colleague and says_more) or reported_in(rest) else None


def _is_a_table(file: File) -> bool:
    return file.name.lower().endswith(_SUFFIXES) or file.content_type in _TYPES


def _is_from_the_system(clara: Clara, arrival: Arrival) -> bool:
    """Sent under a listed address, and neither an answer to Clara nor a person's mail that is passed on."""
    listed, first = report_senders(clara.settings), arrival.forwarded
    a_persons = arrival.lead or (first and first.address not in listed and not takes_no_replies(first.address))
    return arrival.sender in listed and not (arrival.history or arrival.from_sent_folder or arrival.tokens or a_persons)
