"""One case's whole exchange, with each mail as its recipient would read it."""

from collections.abc import Iterable

from clara.app.evaluation.measures import MEASURES
from clara.app.evaluation.rehearsal import ROLE_AT
from clara.app.evaluation.results import Result
from clara.outbox.couriers import Parcel
from clara.records import Channel, Outgoing
from clara.records.arrival import Arrival, File


def of(result: Result) -> str:
    against = [MEASURES[name].label for name, scored in result.marks if MEASURES[name].counts_against(scored)]
    heading = f"===== {result.case.id}" + (f": {result.outcome}" if result.outcome else "")
    verdict = f"Counts against: {'; '.join(dict.fromkeys(against)) or 'nothing'}"
    return "\n\n".join([heading, *map(_shown, result.exchange.said), verdict]) + "\n"


def _shown(said: Arrival | Parcel | Outgoing) -> str:
    match said:
        case Arrival():
            text = said.whole_text or said.text
            if said.sender in ROLE_AT:  # the quote is the mail above
                text = text.rpartition("\nOn ")[0] or text
            return _mail(f"From {said.sender_name} <{said.sender}>", said.cc, said.subject, said.files, text)
        case Parcel():
            return _mail(f"Clara to {said.to}", said.cc, said.subject, said.files, said.text)
    live = said.channel in (Channel.CHAT, Channel.CALL) and not said.held_by
    note = said.channel if live else f"{said.purpose}, not sent: {said.why or said.state}"
    return _mail(f"Clara to {said.to} ({note})", said.cc, said.subject, (), said.text)


def _mail(who: str, cc: Iterable[str], subject: str, files: Iterable[File], text: str) -> str:
    headers = {"Cc": ", ".join(cc), "Subject": subject, "Files": ", ".join(file.name for file in files)}
    return "\n".join(
        [f"--- {who}", *(f"{name}: {value}" for name, value in headers.items() if value), "", text.strip()]
    )
