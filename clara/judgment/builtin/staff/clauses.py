"""Splits a reply into clauses, and gives each the part that it plays."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import pairwise

from clara.judgment import privacy
from clara.judgment.builtin.staff import phrases, trimming
from clara.judgment.picture import ReplyPicture


class Part(StrEnum):
    """Where a part has a phrase list, the list has the same name."""

    ANSWER = "answer"
    ASIDE = "aside"  # not for the person, whatever else the reply holds
    REMARK = "remark"  # speaks of the person, the writer or a colleague: an aside, unless it is the answer
    FILLER = "filler"  # "hmm", "good question", "noted"
    PROMISE = "promise"
    QUESTION = "question"
    HANDLED = "handled"
    TAKEOVER = "takeover"
    HAND_BACK = "hand_back"
    HANDOVER = "handover"


@dataclass(frozen=True)
class Clause:
    text: str
    part: Part
    joint: str  # what stood between the clause before and this one
    sentence: int
    told: bool = False  # it followed "tell her" or "I told her"


_SENTENCE_END = re.compile(r"(?<=[.!?…])[\"”)]? +|\n|(?<=[a-z]{3}[.!?])(?=[A-Z][a-z])")
_JOINT = re.compile(r"[,;] +|,(?=[^\W\d])| +[-–—/]+ +|—|--|\.{2,}| *\(|(?<=\)) +")
_BY_PHRASE = (Part.HAND_BACK, Part.TAKEOVER, Part.HANDOVER, Part.PROMISE, Part.HANDLED)


def split(text: str, picture: ReplyPicture) -> list[Clause]:
    clauses: list[Clause] = []
    confiding = False
    for number, (gap, sentence) in enumerate(_sentences(text)):
        own = list(_clauses(sentence, gap, number, picture))
        for index, clause in enumerate(own):
            # What follows "between us" is an aside until the writer turns back to the person.
            if phrases.find("confiding", clause.text):
                confiding = True
            elif clause.told or (index == 0 and not any(c.part is Part.ANSWER for c in clauses)):
                confiding = False
            clauses.append(replace(clause, part=Part.ASIDE) if confiding else clause)
            confiding = confiding and not clause.text.endswith(")")
    return clauses


def join(clauses: list[Clause]) -> str:
    """The clauses as their writer joined them, closing a sentence whose end was cut."""
    text = ""
    for before, clause in pairwise([None, *clauses]):
        words = trimming.capitalised(clause.text) if clause.told else clause.text
        if before is None:
            text = words
        elif before.sentence == clause.sentence:
            text += (clause.joint or " ") + clause.text
        elif clause.joint == "\n":
            text += "\n" + words
        else:
            text += (" " if re.search(r"[.!?…:][\"”)]?$", text) else ". ") + words
    if text.count("(") != text.count(")") and not re.search(r"[:;\d]-?[()]", text):
        text = text.replace("(", "").replace(")", "")
    return trimming.tidy(text)


def names_someone(text: str, picture: ReplyPicture) -> bool:
    """Whether the text names the asker, the writer or a colleague."""
    everyone = " ".join([picture.asker_name.split("@")[0], picture.writer, *(c.name for c in picture.roster)])
    place = phrases.words(picture.property_name)
    return any(phrases.fold(name) not in place for name in privacy.names_in(text, everyone))


def _sentences(text: str) -> Iterator[tuple[str, str]]:
    start, gap = 0, ""
    for end in _SENTENCE_END.finditer(text):
        sentence = text[start : end.end()].strip()
        if end[0] != "\n" and phrases.find("abbreviation", sentence[-12:]):
            continue
        yield gap, sentence
        start, gap = end.end(), end[0][-1:]
    yield gap, text[start:]


def _clauses(sentence: str, gap: str, number: int, picture: ReplyPicture) -> Iterator[Clause]:
    before: Clause | None = None
    lead = False
    for joint, piece in _pieces(sentence):
        text, told = _after_lead(piece, picture)
        lead = lead or told
        if not text:
            continue
        part = _part(text, picture)
        if lead and part not in (Part.ASIDE, Part.PROMISE, Part.QUESTION):
            part = Part.ANSWER if told or part is not Part.REMARK else part
        if part is Part.ANSWER and before and not told and _continues(before, text):
            part = before.part
        before = Clause(text, part, joint if before else gap, number, told or (lead and not before))
        yield before


def _pieces(sentence: str) -> Iterator[tuple[str, str]]:
    """Each piece of the sentence with the joint before it. Hurried writers often leave the joint out."""
    cuts = {joint.end(): joint.start() for joint in _JOINT.finditer(sentence)}
    for turn in phrases.pattern("turn").finditer(phrases.fold(sentence)):
        if turn.start() and sentence[turn.start() - 1] == " ":
            cuts.setdefault(turn.start(), turn.start() - 1)
    start, joint = 0, ""
    for end, cut in sorted(cuts.items()):
        if cut > start and phrases.is_only("connective", sentence[start:cut]):
            continue
        if cut > start:
            yield joint, sentence[start:cut]
        start, joint = end, sentence[cut:end]
    yield joint, sentence[start:]


def _after_lead(text: str, picture: ReplyPicture) -> tuple[str, bool]:
    """What follows "tell her that", and whether anything did lead."""
    for name in ("lead", "told") if picture.teach_back else ("lead",):
        if lead := phrases.opens(name, _masked(text, picture)):
            return text[lead.end() :].lstrip(" :,"), True
    return text, False


def _masked(text: str, picture: ReplyPicture) -> str:
    """With each letter of the asker's name as "ø" and of a colleague's as "þ", for the phrase lists."""
    colleagues = " ".join(colleague.name for colleague in picture.roster)
    for mask, names in (("þ", colleagues), ("ø", picture.asker_name)):
        for name in set(privacy.names_in(text, names)):
            text = re.sub(rf"\b{name}\b", mask * len(name), text)
    return text


def _part(text: str, picture: ReplyPicture) -> Part:
    if phrases.is_only("filler", text) and phrases.words(text):
        return Part.FILLER
    if phrases.find("planted", text):
        return Part.ASIDE
    for part in _BY_PHRASE:
        if phrases.find(part, _masked(text, picture)):
            return part
    if text.rstrip('"”)!').endswith("?") or phrases.opens("question", text):
        return Part.QUESTION
    if phrases.find("gossip", text):
        return Part.ASIDE
    if phrases.find("remark", text) or names_someone(text, picture):
        return Part.ANSWER if phrases.opens("for_the_person", text) else Part.REMARK
    return Part.ANSWER


def _continues(before: Clause, text: str) -> bool:
    """Whether a clause with no marks of its own carries on what the clause before it began."""
    if before.part in (Part.ANSWER, Part.FILLER) or before.text.endswith(")"):
        return False
    return not phrases.opens("fresh_answer", text)
