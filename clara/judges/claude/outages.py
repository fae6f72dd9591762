"""Claude's two jobs on an outage: what it is sent, and the check of its answers."""

from dataclasses import replace

from clara.judges.claude import briefs, jobs
from clara.judges.claude.calls import Caller
from clara.judges.claude.checks import quotes
from clara.judges.outages import OutageNews, OutageReport
from clara.judges.readings import Judge
from clara.records.vocabulary import Service


def read_report(claude: Caller, fallback: Judge, text: str, in_hand: Service | None) -> OutageReport:
    heard, call = claude.call(jobs.READ_OUTAGE_REPORT, briefs.outage(text, in_hand))
    if heard is None:
        return replace(fallback.read_outage_report(text, in_hand), calls=(call,))
    besides = [quotes.own(words, text) or text for words in heard.besides]  # a misquoted need is still a need
    return OutageReport(
        heard.service, heard.says if heard.service else "nothing", (*dict.fromkeys(besides),), calls=(call,)
    )


def read_news(claude: Caller, fallback: Judge, text: str) -> OutageNews:
    heard, call = claude.call(jobs.READ_OUTAGE_NEWS, briefs.outage(text, None))
    if heard is None:
        return replace(fallback.read_outage_news(text), calls=(call,))
    return OutageNews(heard.service, heard.says, (call,))
