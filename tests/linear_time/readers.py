"""Each way in which Clara reads a whole text, with a phrase of the sort that it looks for."""

from datetime import UTC, datetime
from typing import Any, NamedTuple

from clara.admin.erasing.traces import Traces
from clara.decisions.staff import fixed_forms
from clara.guards import fair_housing, grounding, privacy, promises
from clara.guards.life_safety import hazards_in, resemblance, spelling
from clara.judges import trimming
from clara.judges.builtin import details, explaining, questions, sorting
from clara.judges.builtin.judge import BuiltinJudge
from clara.judges.claude.checks import quotes
from clara.judges.picture import KnownPolicy, Mail, Picture, ReplyPicture, StaffPicture
from clara.mailbox.reading import read
from clara.mailbox.reading.learning import learn_signature
from clara.outbox import text_length
from clara.text import phone_words, phrasebook, sentences, spanish, wording
from clara.text.classifier import word_features
from tests.office import BIKES, IN_THE_GARAGE

NOW = datetime(2027, 3, 1, 17, tzinfo=UTC)
ASKING = Picture(NOW, name="Dana Ortiz", state="CO", policies=(KnownPolicy(1, 1, BIKES, IN_THE_GARAGE),))
REPLYING = ReplyPicture(NOW.date(), BIKES, BIKES, asker_name="Dana Ortiz", state="CO", writer="Maya Chen")
TELLING = StaffPicture(NOW.date(), "Maya Chen", ("Juniper Court",))
DANA = Traces([1], ["dana@example.net", "+13035550142"], ["Dana Ortiz"], ["Dana Ortiz"], ["is there bike storage"])
PROMISE, PROMISING = "We will call you on Monday.", ("we will call ", "I have sent it. ")
# The model reads only the start of a text, and its fixed cost would hide the growth of the rest.
JUDGE = BuiltinJudge(lambda: None)


class Reader(NamedTuple):
    read: Any
    phrases: tuple[str, ...] = ()


def mail(text, subject="Re: Bikes", sender="dana@example.net", kind="plain"):
    head = f"From: {sender}\nReply-To: dana@example.net\nSubject: {subject}\nContent-Type: text/{kind}; charset=utf-8"
    return read(f"{head}\n\n{text}".encode(), sent=lambda *_: [f"Maya, Dana asks:\n\n{BIKES}"])


READERS = {
    "mail": Reader(mail, (f"> {BIKES}\nYes.\n", "Thanks,\nDana\n", "On Monday, a@b.example wrote:\n", "From: a\n")),
    "html mail": Reader(lambda text: mail(text, kind="html"), ("<div>", "<blockquote>a", "<a href=", "&amp", "<br>")),
    "lead": Reader(lambda text: mail(text, "New lead", "lead@apartments.com"), ("Name: Dana\n", 'Message: "a\n')),
    "subject": Reader(lambda text: mail("Hello", subject=text), ("Re: ", "[EXTERNAL] ", "=?utf-8?q?a?= ")),
    "signature": Reader(lambda text: learn_signature([f"Yes.\n{text}", f"No.\n{text}"]), ("Maya Chen\n",)),
    "life safety": Reader(hazards_in, ("no gas smell ", "if I smell gas, ", "water ", "smoke last year. ")),
    "resemblance": Reader(lambda text: resemblance.closest(text, None), ("huele a gas ", "It is wet. ")),
    "message": Reader(lambda text: JUDGE.read_message(ASKING, Mail(text)), (f"{BIKES} ", "and ", "thanks again ")),
    "subject and enclosure": Reader(lambda text: JUDGE.read_message(ASKING, Mail("See below.", text, text))),
    "explaining": Reader(lambda text: explaining.explain(Mail(text), None)),
    "sentences": Reader(sentences.split, ("Apt. ", "1. a\n", f"{'a ' * 30}\n")),
    "pieces": Reader(sorting.pieces, ("gym, and how ", "gym; ")),
    "features": Reader(word_features),
    "details": Reader(
        lambda text: (details.unit(text), details.may_enter(text), details.habitability(text)), ("if I'm not home ",)
    ),
    "general wording": Reader(
        lambda text: questions.general(text, name="Dana Ortiz", unit="204", property_name="Juniper Court"), ("hi, ",)
    ),
    "phrase spans": Reader(lambda text: phrasebook.spans(trimming.BOOK.named["once"], text), ("just this once ",)),
    # Claude's checks trim a reply of any length up to their own limit, which is far above the built-in judge's.
    "trimming": Reader(
        lambda text: trimming.for_the_person(text, "Maya Chen", "Dana Ortiz"),
        ("just this once ", "tell her, ", "Thanks,\nMaya\n", "Dana "),
    ),
    "reply": Reader(lambda text: JUDGE.read_reply(REPLYING, text), (f"{IN_THE_GARAGE} ", "until Monday ", "but ")),
    "instruction": Reader(lambda text: JUDGE.read_instruction(TELLING, f"Remember: {text}"), ("at Juniper, ", "mon ")),
    "screen": Reader(
        lambda text: fair_housing.screen(f"Is there a pet fee? Are children welcome? {text}", text, "CO"),
        ("no children ", "the pet deposit is $900, ", "service animals are welcome. ", "$50 "),
    ),
    "personal": Reader(lambda text: privacy.personal_in(text, name="May Ortiz", unit="204"), ("may ", "unit ")),
    "secret": Reader(lambda text: privacy.holds_secret(text, text), ("the password is ", "gate code ")),
    "grounding": Reader(
        lambda text: grounding.ungrounded(f"It is $7. {text}", [text]), ("$10 a month. Or ", "9 to 5, ", "one ", "May ")
    ),
    "promises": Reader(lambda text: promises.for_someone_else(text, [PROMISE], ["Maya Chen"]), PROMISING),
    "promises' sources": Reader(lambda text: promises.for_someone_else(PROMISE, [text], ["Maya Chen"]), PROMISING),
    "quoting": Reader(lambda text: quotes.span(f"{text[: len(text) // 2]} zebra", text)),
    "subjects": Reader(wording.subjects, ("ing", "ed")),
    "spanish": Reader(lambda text: (spanish.in_english(text), spanish.language_of(text)), ("el agua caliente ",)),
    "spelling": Reader(spelling.mend, ("parkng ",)),
    "greeting": Reader(lambda text: wording.without_greeting(text, "Dana Ortiz"), ("Dana ", "hi ")),
    "opting out": Reader(phone_words.only_opts_out, ("stop ", "stop all these ")),
    "texting": Reader(lambda text: text_length.parts(text_length.compact(text))),
    "staff words": Reader(
        lambda text: (
            fixed_forms.command_in(f"send\nMaya Chen{fixed_forms.without_note(text)}", "Maya Chen"),
            fixed_forms.by_number(text, [(text, text)], [BIKES]),
        ),
        ("1: yes\n", "note "),
    ),
    "erasing": Reader(DANA.without_hints, ("Dana ", "303 555 ")),
}
