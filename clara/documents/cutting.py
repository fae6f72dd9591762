"""Cuts a document's blocks into passages. A list keeps its introduction, and a rule keeps its exceptions."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from clara.documents import limits, sentences
from clara.documents.blocks import LABEL, NUMBER, Block, Part, ends_sentence, unnumbered
from clara.documents.outline import outlined
from clara.documents.passage import Passage
from clara.documents.sentences import SHORT
from clara.documents.words import listed

NEAREST_HEADINGS = 3
_GROUPED = ("item", "line", "row")
_NAME = re.compile(r"[A-Z][a-z]{1,20}(?: (?:&|and|[A-Z]\.?|[A-Z][a-z]{1,20})){0,3}(?:,|$)")


@dataclass
class _Draft:
    source: Block
    lines: list[str] = field(default_factory=list)

    def passage(self) -> Passage:
        text, block = "\n".join(self.lines), self.source
        heading = " > ".join(list(dict.fromkeys(block.heading))[-NEAREST_HEADINGS:])
        return Passage(text, heading, block.page, "quotation" if block.role == "quotation" else "text")


def passages_from(parts: list[Part]) -> list[Passage]:
    drafts: list[_Draft] = []
    latest: list[_Draft] = []  # what an exception in the next paragraph would be an exception to
    size = 0
    for group in _groups(outlined(parts)):
        block = group[0]
        if block.role in _GROUPED:
            introduced = len(latest) == 1 and _introduces(latest[0], block)
            opening = drafts.pop().lines if introduced else []
            if introduced and (rest := _shortened(opening)):
                drafts.append(_Draft(latest[0].source, rest))
            if block.role == "row":
                latest = [_Draft(row, [*opening, row.text]) for row in group]
            else:
                latest = list(_listed(opening, group))
            drafts += latest
            size += sum(len(line) for draft in latest for line in draft.lines)
        else:
            found = sentences.split(block.text)
            texts = [block.text] if block.role == "quotation" else sentences.grouped(found, headed=bool(block.heading))
            if texts and (rules := _qualified(latest, block, found[0] if found else "")):
                for rule in rules:
                    rule.lines.append(texts[0])
                size += len(texts.pop(0)) * len(rules)
            if texts:
                drafts += [_Draft(block, [text]) for text in texts]
                latest = drafts[-1:]
                size += len(block.text)
        limits.check_length(size)
    passages = (draft.passage() for draft in drafts)
    unique = {
        (each.text, each.heading): each for each in reversed([each for each in passages if _says_something(each)])
    }
    return list(reversed(unique.values()))


def _groups(blocks: Iterator[Block]) -> list[list[Block]]:
    """Each paragraph alone; the items of a list, and the rows of a table, together."""
    groups: list[list[Block]] = []
    for block in blocks:
        before = groups[-1][-1] if groups else Block("")
        if block.role == "text" and _is_quoted(block.text):
            block = replace(block, role="quotation")
        if before.role == "quotation" and block.text.startswith(("—", "–", "~")) and len(block.text) < 80:
            before.text += f" {block.text}"
            continue
        if before.role == "quotation" and _signs(block, before):
            before.text += f" — {block.text}"
            continue
        if block.role == "text" and _is_fragment(block):
            block = replace(block, role="line")
        if block.role in _GROUPED:
            block = replace(block, text=" ".join(sentences.split(block.text)))
            if not block.text:
                continue
        end = -1 if block.role == "row" else None  # a row's last heading is its own label
        if block.role == before.role and block.role in _GROUPED and block.heading[:end] == before.heading[:end]:
            groups[-1].append(block)
        else:
            groups.append([block])
    return groups


def _is_quoted(text: str) -> bool:
    """Wholly within quotation marks, but for a name after them, or opened by a rating."""
    if text.startswith(("★★★", "⭐⭐⭐")):
        return True
    words = text.lstrip("★☆⭐ ")
    end = max(words.rfind("”"), words.rfind('"'))
    after = words[end + 1 :].strip()
    return words.startswith(('"', "“")) and end > 20 and (not after or (len(after) < 80 and after[0] in "-–—~"))


def _signs(block: Block, quotation: Block) -> bool:
    """Whether it is the name under a quotation, as in "Tom B., resident since 2024"."""
    near = block.heading == quotation.heading and block.role in ("text", "item") and "— " not in quotation.text[-80:]
    is_rule = ends_sentence(block.text) and len(block.text.rpartition(" ")[2]) > 2
    return near and len(block.text) < 60 and not is_rule and bool(_NAME.match(block.text))


def _is_fragment(block: Block) -> bool:
    """A line of an address or of opening hours, which means little without the lines around it."""
    text = block.text
    labelled = (label := LABEL.match(text)) and block.heading[-1:] == (label[1],)
    loose = 0 < len(text) < 60 and not ends_sentence(text) and not text.endswith(":")
    return loose and not labelled and not sentences.qualifies(text)


def _is_under(block: Block, other: Block) -> bool:
    return block.heading[: len(other.heading)] == other.heading


def _introduces(draft: _Draft, first: Block) -> bool:
    if draft.source.role != "text" or not _is_under(first, draft.source):
        return False
    last = draft.lines[-1]
    announces = last.endswith(":") or not ends_sentence(last) or listed("announces").search(last)
    return bool(announces) or (first.role == "item" and not ends_sentence(first.text))


def _shortened(opening: list[str]) -> list[str]:
    """Cuts a long introduction down to its last sentence, and gives back the rest."""
    *earlier, last = sentences.split(opening[-1]) or [""]
    if not earlier or sum(map(len, opening)) < SHORT // 2 or sentences.qualifies(last):
        return []
    rest, opening[:] = [*opening[:-1], " ".join(earlier)], [last]
    return rest


def _listed(opening: list[str], items: list[Block]) -> Iterator[_Draft]:
    """Items that are whole rules stand apart, unless they complete a short introduction. Each part repeats that."""
    entries: list[_Draft] = []
    for item in items:
        line = item.text if item.role == "line" or NUMBER.match(item.text) else f"- {item.text}"
        if entries and item.level > entries[-1].source.level:
            entries[-1].lines.append(f"  {line}")
        elif entries and sentences.qualifies(item.text) and ends_sentence(item.text):
            entries[-1].lines.append(line)
        else:
            entries.append(_Draft(item, [line]))
    room = max(SHORT - sum(map(len, opening)), SHORT // 2)
    short = bool(opening) and sum(len(item.text) for item in items) <= room
    packs: list[_Draft] = []
    size, alone = 0, True
    for entry in entries:
        length, text = sum(map(len, entry.lines)), entry.source.text
        whole = not short and (len(entry.lines) > 1 or (ends_sentence(text) and len(text.split()) > 3))
        if alone or whole or size + length > room:
            packs.append(entry)
            size = 0
        else:
            packs[-1].lines += entry.lines
        size, alone = size + length, whole
    for pack in packs:
        if len(pack.lines) > 1:
            yield _Draft(pack.source, [*opening, *pack.lines])
        else:
            for text in sentences.grouped(sentences.split(unnumbered(pack.source.text)), headed=True):
                yield _Draft(pack.source, [*opening, f"- {text}" if opening and pack.source.role == "item" else text])


def _qualified(latest: list[_Draft], block: Block, opening: str) -> list[_Draft]:
    """The passages that a paragraph's opening sentence belongs to, if it cannot stand alone."""
    if not latest or "quotation" in (block.role, latest[0].source.role) or not sentences.qualifies(opening):
        return []
    heading = latest[-1].source.heading
    if block.heading not in (heading, heading[:-1]) or (
        heading and not block.heading and latest[0].source.role != "row"
    ):
        return []
    mark = opening[0] if opening[0] in "*†" else None
    return [draft for draft in latest if mark and any(mark in line for line in draft.lines)] or latest


def _says_something(passage: Passage) -> bool:
    enough = bool(passage.heading) or len(passage.text.split()) > 1 or ends_sentence(passage.text)
    return enough and any(map(str.isalnum, passage.text))
