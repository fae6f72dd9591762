"""What the command line says after importing history."""

from collections.abc import Iterator

from clara.admin import proposal_reports
from clara.admin.history.importing import Imported
from clara.mailbox.earlier import MOST


def lines(found: Imported, *, dry_run: bool) -> Iterator[str]:
    mailbox = found.mailbox
    yield f"Since {found.since}: mails from people {len(mailbox.mails):,}, answered threads {found.answered:,}."
    counts = {
        "Automatic mail and Clara's own": mailbox.automatic,
        "Mail that could not be read, or has no date": mailbox.unreadable,
        f"Mail older than the newest {MOST:,} received or sent": mailbox.over_the_limit,
        "Replies whose question is not in the folders read (see CLARA_MAIL_FOLDERS)": found.without_a_question,
        "Threads whose property is unknown (--property NAME sets them apart under that one)": found.unplaced,
        "Threads about another property": found.elsewhere,
        "Threads with no general answer, or with something of a renter in it": found.not_general,
        "Older answers to the same question": found.merged,
    }
    if any(counts.values()):
        yield "Left out:"
    yield from (f"  {what}: {count:,}" for what, count in counts.items() if count)
    if mailbox.missing:
        yield mailbox.missing
    for name, outcome in found.outcomes.items():
        yield from proposal_reports.of_import(name, outcome, show_ready=dry_run)
    if not any(outcome.proposals for outcome in found.outcomes.values()):
        yield "There is nothing new to propose."
    elif dry_run:
        yield "This was a dry run: nothing was saved. Next: run it again without --dry-run."
    else:
        yield "Next: read them on the desk, or run `clara approve`."
