"""Whether a person wrote this mail. A sign counts only if no person's own mail program would give it."""

from clara.mailbox.reading.headers import Address, Headers
from clara.mailbox.reading.mime import Part
from clara.mailbox.reading.phrases import Phrases
from clara.mailbox.reading.quotes import FORWARD_SUBJECT, REPLY_SUBJECT
from clara.records.messages import BY_A_LIST
from clara.records.vocabulary import MessageKind
from clara.text.no_reply import takes_no_replies

Verdict = tuple[MessageKind, str]

_PHRASES = Phrases("automatic")
_AUTO_REPLY_SUBJECT = _PHRASES.pattern(r"\W{0,2}%auto_reply_subject% ?(?:[:\])-]|$|re:)")
_AWAY_SUBJECT = _PHRASES.pattern(r"\W{0,2}%away_subject% ?(?:[:\])-]|$|re:)")
_AUTO_REPLY_TEXT = _PHRASES.pattern(r"\W{0,4}%auto_reply_text%")
_AWAY_TEXT = _PHRASES.pattern("%away_text%")
_RECEIPT_SUBJECT = _PHRASES.pattern("%receipt_subject% ?[:-]")
_RECEIPT_TEXT = _PHRASES.pattern("%receipt_text%")
_REACTION = _PHRASES.pattern("%reaction%")
_NEWSLETTER = _PHRASES.pattern("%newsletter%")
_FOR_ANY_SENDER = _PHRASES.pattern("%for_any_sender%")
_RECALL_SUBJECT = _PHRASES.pattern("%recall_subject%(?: ?:| for )")
_RECALL_TEXT = _PHRASES.pattern("%recall_text%")
_LIST_PROGRAM = _PHRASES.pattern("%list_program%")

_REACTION_TYPE = "text/vnd.google.email-reaction+json"
_RESPONDER_HEADERS = ("x-autoreply", "x-autorespond", "x-autoresponder", "x-autoreply-from", "x-vacation")
_GROUP_HEADERS = ("x-google-group-id", "x-beenthere", "mailing-list", "x-mailman-version")


def response(mail: Part, subject: str, words: str) -> Verdict | None:
    """A machine's answer to our mail, other than a bounce."""
    headers, parts = mail.headers, list(mail.leaves())
    marked = any(part.type == _REACTION_TYPE or part.disposition == "reaction" for part in parts)
    if marked or (len(words) < 2_500 and _REACTION.fullmatch(words)):
        return MessageKind.REACTION, "it is an emoji reaction"
    if mail.type == "multipart/report" or any(p.type.endswith("disposition-notification") for p in parts):
        return MessageKind.RECEIPT, "it is a read or delivery receipt"
    if _RECEIPT_SUBJECT.match(subject) and _RECEIPT_TEXT.search(words[:1_000]):
        return MessageKind.RECEIPT, "it is a read or delivery receipt"
    if _RECALL_SUBJECT.match(subject) and _RECALL_TEXT.search(words[:400]):
        return MessageKind.RECEIPT, "it is a notice that a mail was recalled"
    answers = "in-reply-to" in headers or has_no_return_path(headers)
    # A notice, too, may have no return path.
    replies = "in-reply-to" in headers or (answers and REPLY_SUBJECT.match(subject))
    for_any_sender = "?" not in words and _FOR_ANY_SENDER.search(words[:1_000])
    if (
        _submitted(headers) == "auto-replied"
        or any(headers.first(name).lower() not in {"", "no", "false"} for name in _RESPONDER_HEADERS)
        or headers.first("precedence").lower().replace("-", "_") == "auto_reply"
        or headers.first("x-apple-action").lower() == "vacation"
        or _AUTO_REPLY_SUBJECT.match(subject)
        or (headers.first("x-auto-response-suppress").lower() == "all" and _AWAY_TEXT.search(words[:300]))
        or (_generated(headers) and (replies or (answers and _AWAY_TEXT.search(words[:300]))))
        or (_AWAY_SUBJECT.match(subject) and (answers or for_any_sender))
        or (answers and _AUTO_REPLY_TEXT.match(words))
    ):
        return MessageKind.AUTO_REPLY, "it is an automatic reply"
    return None


def bulk(headers: Headers, sender: Address, words: str, *, answers_us: bool) -> Verdict | None:
    """A newsletter or a notification."""
    precedence = headers.first("precedence").lower()
    listed = "list-unsubscribe" in headers or "list-id" in headers or precedence in {"bulk", "junk", "list"}
    if "x-list-administrivia" in headers or (
        (listed or through_group(headers)) and _LIST_PROGRAM.fullmatch(sender.mailbox)
    ):
        return MessageKind.BULK, BY_A_LIST
    if takes_no_replies(sender.address):
        return MessageKind.BULK, "it comes from an address that takes no replies"
    if _generated(headers):
        return MessageKind.BULK, "it is an automatic notification"
    # A group stamps list headers on everything that people send through it, and so do some firms' mailers.
    relayed = through_group(headers) or precedence == "list" or not (precedence or "list-unsubscribe" in headers)
    if not listed or answers_us or (relayed and not _NEWSLETTER.search(words)):
        return None
    return MessageKind.BULK, "it is a newsletter or other mass mail"


def through_group(headers: Headers) -> bool:
    return any(name in headers for name in _GROUP_HEADERS) or "mailto:" in headers.first("list-post")


def has_no_return_path(headers: Headers) -> bool:
    return "return-path" in headers and "@" not in headers.first("return-path")


def _submitted(headers: Headers) -> str:
    return headers.with_parameters("auto-submitted")[0]


def _generated(headers: Headers) -> bool:
    # An Exchange rule stamps this on a person's mail when it passes it on.
    passed_on = "x-ms-exchange-inbox-rules-loop" in headers and (
        "resent-from" in headers or FORWARD_SUBJECT.match(headers.text("subject"))
    )
    return _submitted(headers) not in {"", "no", "auto-forwarded"} and not passed_on
