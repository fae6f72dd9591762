"""Gathers a mail's sentences into few asks: one for what it is mostly about, and one for each question."""

from dataclasses import dataclass

from clara.judges.builtin import questions
from clara.judges.builtin.sorting import GRIEVANCES, LIKELY, SURE, WANTED, Part
from clara.judges.readings import AskKind

HINT = 0.15  # of the whole mail, without which only a sure sentence is split off as a repair
_ONLY_ABOUT_A_MATTER = (AskKind.WITHDRAW, AskKind.ABOUT_CLARA, AskKind.STATUS)
_OF_MONEY = ("billing", "balance", "negotiation")  # whoever settles these would not think to mend anything
# Beside a repair, anything else is most likely part of it: anger, a time for the visit, a photo.
_NOT_FOR_MAINTENANCE = ("billing", "neighbours", "negotiation", "accommodation", "protection", "threat", "vacate")


@dataclass(frozen=True)
class Group:
    label: str
    parts: list[Part]  # the one that names it comes first


def main_label(parts: list[Part], whole: Part) -> str:
    """What these sentences are mostly about, by the clearest of them and by the whole mail."""

    def weight(label: str) -> tuple[float, float]:
        clearest, overall = max(part.weight_of(label) for part in parts), whole.weight_of(label)
        return clearest[0] + overall[0], clearest[1] + overall[1]

    return max(WANTED, key=weight)


def groups(parts: list[Part], whole: Part, main: str) -> list[Group]:
    found: list[Group] = []
    rest = Group(main, [])
    for part in parts:
        if not _stands_apart(part, whole, main):
            rest.parts.append(part)
        elif same := next((g for g in found if g.label == part.wanted != "question"), None):
            same.parts.append(part)
        else:
            found.append(Group(part.wanted, [part]))
    if found and main == "question":  # what is left is the story of the first question
        next((group for group in found if group.label == main), found[0]).parts.extend(rest.parts)
        return found
    return [rest, *found] if rest.parts else found


def _stands_apart(part: Part, whole: Part, main: str) -> bool:
    label, main_kind = part.wanted, WANTED[main][0]
    kind, odds = WANTED[label][0], part.weight_of(label)[0]
    if kind is AskKind.QUESTION:
        beside_it = odds >= SURE and main_kind not in GRIEVANCES and "?" in part.text
        return (main == "question" or beside_it) and not questions.leans_on_the_thread(part.text)
    if kind is main_kind:
        return False
    if kind is AskKind.REPAIR:  # it must not be lost in a mail about something else
        plausible = main in _OF_MONEY or (main_kind not in GRIEVANCES and whole.chance(kind) >= HINT)
        return odds >= (LIKELY if plausible else SURE)
    if main_kind is AskKind.REPAIR:
        return odds >= SURE and label in _NOT_FOR_MAINTENANCE
    return main_kind in _ONLY_ABOUT_A_MATTER or (main == "question" and odds >= SURE)
