"""One question: what answers it, how anyone might ask it, and which open matter it repeats."""

import re

from clara.guards import fair_housing, privacy
from clara.judges import trimming
from clara.judges.builtin import matching
from clara.judges.builtin.details import BOOK
from clara.judges.picture import KnownPolicy, Picture
from clara.records.vocabulary import MatterKind
from clara.text import phrasebook, spanish, wording

MOST_WORDS = 30  # in a general wording
FOLLOW_UP_WORDS = 7
_NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+ [A-Z][a-z]+|\b(?:[Mm]y|[Oo]ur|[Mm]i) [a-z]+ [A-Z][a-z]+|\w@\w")


def bare(question: str) -> str:
    """Without "Hi there," before it or "thanks" after it."""
    rest = BOOK.after("lead_in", question) or question
    ending = phrasebook.spans(BOOK.named["closing"], rest)
    return (rest[: ending[0][0]] if ending else rest).strip(" ,;:-–—!.") or question


def leans_on_the_thread(question: str) -> bool:
    """Whether it means nothing by itself, like "And for cats?" or "How much is it?"."""
    subjects, short = wording.subjects(question), len(question.split()) <= FOLLOW_UP_WORDS
    return not subjects or (
        short and (BOOK.opens("continuing", question) or (BOOK.has("pointer", question) and len(subjects) < 2))
    )


def settling(question: str, story: str, picture: Picture, index: matching.Index) -> list[KnownPolicy]:
    earlier = next((said.text for said in reversed(picture.thread) if said.by == "person"), "")
    if not leans_on_the_thread(question):
        return index.settling(_unplaced(bare(question), picture.property_name), story, picture.stage)
    found = [index.settling(spelled, story, picture.stage) for spelled in _spelled_out(question, story or earlier)]
    found = [policies for policies in found if policies]
    return found[0] if len({policies[0].id for policies in found}) == 1 else index.repeated(f"{story} {question}")


def general(question: str, *, name: str, unit: str, property_name: str) -> str | None:
    """Their own question, if it holds nothing of them. It is never reworded: a yes fits only the words that got it."""
    text = _unplaced(" ".join(bare(question).split()), property_name)
    personal = privacy.personal_in(text, name=name, unit=unit) or _NAME.search(text) or privacy.unfit_to_repeat(text)
    particular = BOOK.has("particular", text) or (
        BOOK.has("of_themselves", text) and fair_housing.protected_topic(text)
    )
    if personal or particular or leans_on_the_thread(question) or len(text.split()) > MOST_WORDS:
        return None
    text = re.sub(r"\bi\b", "I", text.capitalize() if text.isupper() else text).strip("¿?! ")
    return f"{'¿' * (spanish.language_of(text) == 'es')}{trimming.capitalised(text)}?"


def repeated_matter(words: str, general: str | None, picture: Picture, index: matching.Index) -> int | None:
    """Their own matter on this very question, or else someone else's that one answer would settle too."""
    for matter in sorted(picture.matters, key=lambda matter: (not matter.own, matter.resolved, -matter.id)):
        wordings = [words, general] if matter.own else [general] if matter.kind is MatterKind.QUESTION else []
        if any(text and matching.repeats(bare(text), bare(matter.question), index.embedder) for text in wordings):
            return matter.id
    return None


def _spelled_out(follow_up: str, earlier: str) -> list[str]:
    """The questions that a follow-up may stand for: the earlier one with a word swapped, or its own with "it" named."""
    words = wording.key(bare(earlier)).split()
    named = [place for place, word in enumerate(words) if wording.subjects(word)]
    if len(words) > MOST_WORDS or not named:
        return []
    if pointers := phrasebook.spans(BOOK.named["pointer"], follow_up):
        (start, end), subject = pointers[0], " ".join(words[place] for place in named)
        return [f"{follow_up[:start]}{subject}{follow_up[end:]}"]
    new = " ".join(word for word in wording.key(follow_up).split() if wording.subjects(word))
    return [" ".join([*words[:place], new, *words[place + 1 :]]) for place in named] if new else []


def _unplaced(text: str, property_name: str) -> str:
    """The property's name adds nothing to a question that is put to it."""
    name = r"\s+".join(map(re.escape, property_name.removeprefix("The ").split()))
    return re.sub(rf"(?i)\b(?:the )?{name}(?: apartments)?\b", "the property", text) if name else text
