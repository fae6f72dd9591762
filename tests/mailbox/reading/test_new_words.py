import textwrap

import pytest

from tests.mailbox.reading.mails import DIGEST, GMAIL, OUTLOOK, REQUEST, TOKEN, arrival, quoted, reply

ANSWER = "Yes, in the garage, $10 a month."


@pytest.mark.parametrize("known", [REQUEST, None])
@pytest.mark.parametrize(
    "body",
    [
        f"{ANSWER}\n\n{GMAIL}{quoted(REQUEST)}",
        f"{GMAIL}{quoted(REQUEST)}\n{ANSWER}",
        f"{ANSWER}\n{OUTLOOK}{REQUEST}",
        f"{ANSWER}\n\nSent from my iPhone\n\n{quoted(GMAIL + REQUEST)}",
        f"{ANSWER}\n{quoted(REQUEST)}",
        f"{ANSWER}\n\n{GMAIL}{quoted(REQUEST)}\n\n-- \nMaya Chen\nLove where you live!",
        f"{ANSWER}\n\n{GMAIL}{quoted(REQUEST)}\nThanks,\nMaya",
    ],
)
def test_only_the_answer_is_new(body, known):
    read = reply(body, to=known)
    assert (read.text, read.doubtful, read.forwarded) == (ANSWER, False, None)


@pytest.mark.parametrize("copy", [REQUEST, textwrap.fill(REQUEST, 41), REQUEST.replace("'", "’").replace("\n", "\n\n")])
def test_her_own_text_is_subtracted_when_nothing_marks_it(copy):
    assert reply(f"{ANSWER}\n\n{copy}", to=REQUEST).text == ANSWER
    assert reply(f"{copy}\n\n{ANSWER}", to=REQUEST).text == ANSWER


def test_a_quoted_line_wrapped_without_its_mark_is_still_hers():
    quote = quoted(REQUEST).replace("it for Juniper", "it for\nJuniper").replace("between us", "between\nus")
    assert reply(f"{ANSWER}\n\n{GMAIL}{quote}", to=REQUEST).text == ANSWER


def test_links_that_outlook_adds_to_her_text_are_not_answers():
    sent = REQUEST.replace("What should", "See https://office.example/matters/7 for more. What should")
    quote = sent.replace("dana@example.net", "dana@example.net<mailto:dana@example.net>").replace(
        "/7", "/7<https://links.example/?url=x>"
    )
    read = reply(f"{ANSWER}\n{OUTLOOK}[EXTERNAL] Do not click links.\n\n{quote}", to=sent)
    assert (read.text, read.doubtful) == (ANSWER, False)


def test_an_answer_may_repeat_her_words():
    sent = REQUEST.replace("What should", f"1. {ANSWER}\n\nWhat should")
    assert reply(ANSWER, to=sent).text == ANSWER
    assert reply(f"{ANSWER}\n{OUTLOOK}{sent}", to=sent).text == ANSWER
    assert reply(OUTLOOK + sent.replace('two."\n', f'two."\n{ANSWER}\n'), to=sent).text == ANSWER


@pytest.mark.parametrize("style", [lambda text: OUTLOOK + text, lambda text: GMAIL + quoted(text), str])
@pytest.mark.parametrize("gap", [" ", "\n"])
def test_answers_typed_inside_a_digest_are_paired_with_their_items(style, gap):
    answered = DIGEST.replace("storage?", f"storage?{gap}Yes, $10.").replace("key?", f"key?{gap}$25 (cash)")
    read = reply(style(answered), to=DIGEST)
    assert read.text == "Yes, $10.\n\n$25 (cash)"
    assert read.inline == (
        ("1. Dana Ortiz, Juniper Court: Is there bike storage?", "Yes, $10."),
        ("3. Lee Park, Aspen Row: How much is a second key?", "$25 (cash)"),
    )
    assert not read.doubtful


@pytest.mark.parametrize("known", [DIGEST, None])
def test_answers_between_quoted_lines_are_kept(known):
    read = reply(GMAIL + quoted(DIGEST).replace("bedroom?\n", "bedroom?\n\nWhite only.\n\n"), to=known)
    assert read.inline == (("2. Omar Haddad, Juniper Court: Can I paint the bedroom?", "White only."),)


def test_an_answer_below_the_whole_digest_belongs_to_no_item():
    [(above, words)] = reply(f"{GMAIL}{quoted(DIGEST)}\n1: yes", to=DIGEST).inline
    assert words == "1: yes"
    assert "Lee Park" not in above
    sent = DIGEST.replace("Ref:", "Answer any of them.\n\nRef:")
    assert reply(OUTLOOK + sent.replace("them.", "them.\n1: yes"), to=sent).inline == (
        ("Answer any of them.", "1: yes"),
    )


def test_words_typed_into_the_middle_of_her_sentence_are_kept_with_doubt():
    read = reply(OUTLOOK + DIGEST.replace("paint the", "paint [white only] the"), to=DIGEST)
    assert (read.text, read.doubtful) == ("[white only]", True)


def test_an_answer_under_a_shortened_quote_is_kept_with_doubt():
    read = reply(f"{OUTLOOK}2. Omar Haddad, Juniper Court: Can I paint the bedroom?\nWhite only.", to=DIGEST)
    assert (read.text, read.doubtful) == ("White only.", True)


def test_see_below_is_in_doubt_when_her_text_is_unknown():
    assert reply(f"See below.\n{OUTLOOK}{REQUEST}").doubtful
    assert not reply(f"See below.\n{OUTLOOK}{REQUEST}", to=REQUEST).doubtful


def test_what_a_colleague_typed_earlier_in_the_thread_is_not_new():
    earlier = f"She pays late.\n{OUTLOOK}" + REQUEST.replace('two."', 'two." Say no.')
    assert reply(f"{ANSWER}\n{OUTLOOK.replace('Clara <clara', 'Sam <sam')}{earlier}", to=REQUEST).text == ANSWER


def test_a_token_never_stays_in_the_words():
    read = reply(f"{ANSWER}\nRef: {TOKEN.upper()}")
    assert (read.text, read.tokens) == (ANSWER, (TOKEN,))


@pytest.mark.parametrize(
    "text",
    [
        "On March 3, 2026 at 9:00, your manager wrote:\n\nThe pool opens in May.\n\nIs that still true?",
        "My sink:\n> leaks\n> smells\nPlease come.",
        "I need a lease\nFrom: March 1, 2026\nTo: August 31, 2026\nIs that possible?",
        "On Monday I called.\nOn Tuesday I wrote:\nplease fix the door",
    ],
)
def test_a_first_mail_that_looks_like_a_quote_loses_nothing(text):
    assert arrival(text).text == text


@pytest.mark.parametrize("text", [">$50 needs my approval", "On weekdays only", "1. yes\n2. no", "At 9:00 is fine"])
def test_an_answer_just_above_the_quote_is_not_part_of_its_introduction(text):
    assert reply(f"{text}\n{GMAIL}{quoted(REQUEST)}").text == text


def test_html_lists_indents_and_links_are_the_senders_own():
    html = (
        '<div style="display:none">preview</div><ol><li>Yes</li>'
        '<li>See <a href="https://office.example/pets">the rules</a></li></ol>'
        '<blockquote style="margin:0 0 0 40px;border:none">Rent &lt; $900</blockquote>'
        '<blockquote type="cite">Hers</blockquote>'
    )
    assert reply(html=html).text == "1. Yes\n2. See the rules<https://office.example/pets>\n\nRent < $900"


@pytest.mark.parametrize(
    "introduction",
    [
        "On Jan 5, 2026, Clara wrote:\n\n",
        "On Mon, Jan 5, 2026 at 9:00 AM Clara at Juniper Mgmt.\n<clara@office.example> wrote:\n",
        "-------- Original message --------From: Clara <clara@office.example> Date: 1/5/26 9:00 AM Subject: Hi ",
        "From: Clara\n\nSent: Monday, January 5, 2026 9:00 AM\n\nTo: Maya\n\nSubject: Decision needed\n\n",
    ],
)
def test_an_unmarked_quote_is_known_by_its_introduction(introduction):
    assert reply(f"{ANSWER}\n\n{introduction}{REQUEST}").text == ANSWER


def test_the_end_of_a_wrapped_subject_is_not_an_answer():
    header = OUTLOOK.replace(
        "Decision needed", "Decision needed, Juniper Court Apartments: Is there any covered\nstorage?"
    )
    assert reply(header + REQUEST, to=REQUEST).text == ""


def test_html_is_read_where_the_plain_part_has_lost_its_line_breaks():
    assert reply("YesSent from my Galaxy", html="<div>Yes</div><div>Sent from my Galaxy</div>").text == "Yes"
