"""`clara read`: how Clara reads a mail, without a home and changing nothing."""

import json
from dataclasses import asdict
from pathlib import Path
from textwrap import indent
from typing import TYPE_CHECKING, Any

import click

from clara.errors import ClaraError

if TYPE_CHECKING:
    from clara.records.arrival import Arrival


@click.command("read")
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each file.")
@click.option("--why", is_flag=True, help="Also show what the built-in judge makes of it, and the evidence.")
def command(files: tuple[str, ...], as_json: bool, why: bool) -> None:
    """Show how Clara reads each .eml file. Nothing is changed or sent."""
    from clara.mailbox.letters import noting_what_is_missing
    from clara.mailbox.reading import read
    from clara.mailbox.sources import Letter, pieces_of

    failures = []
    for name in files:
        try:
            with Path(name).open("rb") as file:
                letter = Letter.of(pieces_of(file))
        except OSError as error:
            failures.append(f"{name} ({error.strerror})")
            continue
        arrival = noting_what_is_missing(read(letter.raw), letter.left_behind)
        reasons = _why(arrival) if why else []
        if as_json:
            click.echo(json.dumps(_fields(name, arrival) | ({"why": reasons} if why else {})))
        else:
            click.echo(_summary(name, arrival) + "".join(f"  {line}\n" for line in reasons))
    if failures:
        raise ClaraError(f"Cannot open {', '.join(failures)}.")


def _why(arrival: "Arrival") -> list[str]:
    from clara import clock
    from clara.guards import life_safety
    from clara.judges.builtin import BuiltinJudge, explaining
    from clara.judges.picture import Mail, Picture
    from clara.loop.hazards import reported_in
    from clara.text import embedding

    text = arrival.lead.text if arrival.lead else arrival.text
    enclosed = arrival.forwarded.text if arrival.forwarded else arrival.unseen_quote
    files = tuple(file.name for file in arrival.files)
    mail = Mail(text or arrival.subject, arrival.subject if text else "", enclosed, files, arrival.no_reply)
    asks = BuiltinJudge().read_message(Picture(clock.now()), mail).asks
    return [
        f"Emergency: {', '.join(reported_in(arrival)) or 'no'}",
        *(f"  {line}" for line in life_safety.evidence(mail.words, embedding.shared())),
        "Sorted as: " + "; ".join(f"{ask.kind}, {ask.urgency}, for {ask.role}" for ask in asks),
        *(f"  {line}" for line in explaining.explain(mail, embedding.shared())),
    ]


def _fields(name: str, arrival: "Arrival") -> dict[str, Any]:
    return {
        "file": name,
        "kind": arrival.kind,
        "text": arrival.text,
        "reason": arrival.reason,
        "sender": arrival.sender,
        "subject": arrival.subject,
        "inline": arrival.inline,
        "trimmed": arrival.trimmed,
        "doubtful": arrival.doubtful,
        "attachments": [file.name for file in arrival.files],
        "lead": arrival.lead and asdict(arrival.lead),
        "forwarded": arrival.forwarded and asdict(arrival.forwarded),
        "bounce": arrival.bounce and asdict(arrival.bounce),
    }


def _summary(name: str, arrival: "Arrival") -> str:
    lead, forwarded, bounce = arrival.lead, arrival.forwarded, arrival.bounce
    facts = {
        "Kind": f"{arrival.kind}: {arrival.reason}" if arrival.reason else arrival.kind,
        "From": arrival.sender,
        "Subject": arrival.subject,
        "Lead": lead and f"{lead.name} <{lead.address}> by {lead.source}".strip(),
        "Not delivered to": bounce and ", ".join(bounce.addresses),
        "Attachments": ", ".join(file.name for file in arrival.files),
        "Doubt": arrival.doubtful and "the new words could not be told from the rest for certain",
    }
    lines = [name, *(f"  {label}: {value}" for label, value in facts.items() if value)]
    lines += ["  New words:", indent(arrival.text or "(none)", "    ")]
    if forwarded:
        lines += [f"  Forwarded from {forwarded.address or forwarded.name}:", indent(forwarded.text, "    ")]
    return "\n".join([*lines, ""])
