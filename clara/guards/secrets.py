"""Whether an answer gives away something that opens a door or a network: a code, a password or a hidden key.

A figure that is a price, a phone number, an address or the like is set aside first. What is left is a code when
its shape, the subject or the act of entering it says so. A classifier reads what these rules let through.
Neither uses the sentence model, so an import and a reply agree.
"""

import re
from functools import lru_cache
from pathlib import Path

from clara.guards import exchanges
from clara.guards.grounding import numbers
from clara.text.phrasebook import Phrasebook, bare, entries, plain

_BOOK = Phrasebook(Path(__file__).with_name("secrets.toml"))
_phrases = _BOOK.phrases
_EVIDENT = re.compile("|".join(entries(_BOOK.data["evident"])), re.IGNORECASE)
_KEYPAD_SIGN = re.compile(r"[#*](?= ?\d)|(?<=\d)[#*]|(?<=\d )[#*]")
_AFTER_A_POUND = re.compile(r"# ?(\d{3,4})\b")
_SIGN_IN_A_PASSWORD = re.compile(r"(?<=[a-z])[!@$%&_+.-](?=\d)", re.IGNORECASE)
_EXPLAINED = "xfigurex"  # stands for such a figure until the text is plain
_NUMBER_WORD = "|".join([*" ".join(numbers.WORDS["numbers"].values()).split(), "oh"])
_SPELLED_RUN = re.compile(rf"\b(?:{_NUMBER_WORD})\b(?:(?:[ ,]| y )(?:{_NUMBER_WORD})\b){{1,11}}")
_NUMBER = re.compile(rf"\b{numbers.NUMBER}")
_PASSWORD_SHAPE = re.compile(r"[a-z][\d!@#$]{1,4}[a-z]|[a-z][!@#$]?\d", re.IGNORECASE)
LIKELY = 0.6
REACH = 60  # characters on either side of a figure that say what it is for


def _has(name: str, text: str) -> bool:
    return bool(_phrases(name).search(text))


@lru_cache(maxsize=1024)  # one lesson is checked at several steps
def holds_secret(question: str, answer: str) -> bool:
    """Whether the answer gives an actual code, password or hiding place, as opposed to saying how one is obtained."""
    asked, said = _read(question), _read(answer)
    rules = (_gives_what_was_asked, _gives_code, _gives_password, _gives_hiding_place)
    return any(gives(asked, said) for gives in rules) or _reads_like_a_secret(question, answer)


def without_keypad_codes(question: str, answer: str) -> str:
    """The answer without each "#7391" that it gives as a code. The number of a home is written the same way."""
    if not _AFTER_A_POUND.search(answer) or not holds_secret(question, answer):
        return answer
    both = _phrases("harmless").sub("_", _read(f"{question}.\n{answer}"))
    named, locked = _has("code", both) or _has("keying", both), _has("lock", both)

    def unless_a_code(mark: re.Match[str]) -> str:
        before, after = answer[max(0, mark.start() - REACH) : mark.start()], answer[mark.end() : mark.end() + REACH]
        in_place = plain(f"{before} {_EXPLAINED}{after}").replace(_EXPLAINED, "HERE")
        # Three digits are more often a home, so a door or a gate in the text is not enough for them.
        is_code = (named or (locked and len(mark[1]) > 3)) and _has("given_as_code", in_place)
        return "_" if is_code else mark[0]

    return _AFTER_A_POUND.sub(unless_a_code, answer)


def _reads_like_a_secret(question: str, answer: str) -> bool:
    return CLASSIFIER.odds(exchanges.joined(question, answer), None)["secret"] >= LIKELY


def _with_clues(text: str) -> tuple[str, set[str]]:
    words = _phrases("explained").sub("_", _phrases("harmless").sub("_", _read(text)))
    found = {name for name in _BOOK.data["clues"] if _has(name, words)}
    found |= {"long figure" if _could_be_a_code(each) else "short figure" for each in _phrases("figure").findall(words)}
    if _PASSWORD_SHAPE.search(_EVIDENT.sub(" ", text)):
        found.add("password shape")
    return words.replace("_", _EXPLAINED), found


CLASSIFIER = exchanges.classifier(Path(__file__).with_suffix(".npz"), _with_clues)


def _read(text: str) -> str:
    """Plain words, with spelled-out digits as digits and with "_" for each figure that is plainly something else."""
    text = _SIGN_IN_A_PASSWORD.sub("", _EVIDENT.sub(f" {_EXPLAINED} ", bare(text)))
    text = plain(_KEYPAD_SIGN.sub(" pound ", text).replace("/", " slash "))
    return _SPELLED_RUN.sub(_in_digits, text).replace(_EXPLAINED, "_")


def _in_digits(run: re.Match[str]) -> str:
    return "".join(f"{numbers.value(number):f}" for number in _NUMBER.findall(run[0].replace("oh", "zero")))


def _gives_what_was_asked(asked: str, said: str) -> bool:
    """Whatever its shape: a door code may look like a phone number."""
    asks_for_it = _has("asks_for_it", _phrases("harmless").sub("_", asked))
    return asks_for_it and _has("few_words", said) and not _has("way_to_get_it", said)


def _gives_code(asked: str, said: str) -> bool:
    of_an_offer = _has("offer", f"{asked}\n{said}")
    of_a_quantity = _has("quantity", asked)
    of_another_number = _has("harmless", asked) or _has("reference", asked)
    asked, said = (_phrases("harmless").sub("_", text) for text in (asked, said))
    said = _phrases("explained").sub("_", said)
    figures = list(_phrases("figure").finditer(said))
    if not figures:
        return False
    both = f"{asked}\n{said}"
    named, locked = _has("code", both), _has("lock", both) or _has("network", both)
    if (of_an_offer or of_another_number) and not locked:
        return False
    for figure in figures:
        before = said[max(0, figure.start() - REACH) : figure.start()].rpartition("\n")[2]
        after = said[figure.end() : figure.end() + REACH].partition("\n")[0]
        if of_an_offer and _has("offer", f"{before} {after}") and not _has("lock", f"{before} {after}"):
            continue
        if not _could_be_a_code(figure[0]):
            continue
        numbered = _has("payment", before) or (before.endswith("pound ") and len(figure[0]) == 3)  # a check, a home
        if numbered and not (named or locked or _has("keying", before) or after.startswith(" pound")):
            continue
        keyed = _has("keyed", f"{before}HERE{after}")
        if named or keyed or (not of_a_quantity and _stands_alone(figure[0], before, after, locked=locked)):
            return True
    return False


def _could_be_a_code(figure: str) -> bool:
    """Three digits or more, or a word with digits in it. A unit such as 12B is neither."""
    digits = sum(character.isdigit() for character in figure)
    return digits >= 3 or (figure.isalnum() and len(figure) >= 5) or _has("word_with_digits", figure)


def _stands_alone(figure: str, before: str, after: str, *, locked: bool) -> bool:
    """Whether nothing but a code would stand there. The less it looks like one, the more its company must show."""
    uncounted = _has("uncounted", f"HERE{after}")
    if not figure.isalnum():
        groups = re.findall(r"\d+", figure)
        is_a_range = len(groups) == 2 and max(map(len, groups)) < 3 and max(map(int, groups)) <= 24  # "open 6-10"
        return locked and uncounted and not is_a_range
    if not locked and _has("quantity", f"{before} {after}"):
        return False
    telling = len(figure) >= 4 if figure.isdigit() else _has("word_with_digits", figure)
    return (locked or uncounted) if telling else (locked and uncounted)


def _gives_password(asked: str, said: str) -> bool:
    asked, said = (_phrases("harmless").sub("_", text) for text in (asked, said))
    both = f"{asked}\n{said}"
    if _has("stated", said) or (_has("password", asked) and _has("whole_answer", said)):
        return True
    if _has("typed", said) and (_has("network", both) or _has("code", both) or _has("keypad", both)):
        return True
    return _has("typed_to_join", said) and (_has("network", both) or _has("password", both))


def _gives_hiding_place(asked: str, said: str) -> bool:
    if not _has("a_key", f"{asked}\n{said}"):
        return False
    asked_for = _has("a_key", asked) and not _has("not_hiding", asked)
    sentences = said.split("\n")
    return any(
        _has("hidden", sentence)
        and (asked_for or _has("a_key", f"{earlier} {sentence}"))
        and not _has("not_hiding", sentence)
        for earlier, sentence in zip(["", *sentences], sentences, strict=False)
    )
