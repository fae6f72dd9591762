"""Finds a document's headings, marked or not, and gives every other block the headings that it stands under."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from clara.documents.blocks import BULLET, LABEL, NUMBER, Block, Part, Table, ends_sentence, is_unfinished, unnumbered
from clara.documents.contents import without_contents
from clara.documents.tables import rows_of, with_typed_tables
from clara.documents.words import listed
from clara.text.wording import has_figure

LARGE = 1.12  # times the body's type
MOST_WORDS = 10
UNMARKED, RUN_IN, QUESTION = 10, 20, 30  # ranks, below those of marked headings
_FIGURE = re.compile(r"[$€£]|\d ?(?:%|[ap]\.?m\b)|\d{3}[-. ]\d{4}|: ?#?\d|@|://", re.IGNORECASE)
_COUNTER = re.compile(r"\b(?:\d{1,3}|[A-Za-z])(?=[.):]? $)")
_ASKED = re.compile(r"(?:Q\d{0,2}|Question)[:.)] ?")
_ANSWERED = re.compile(r"(?:A\d{0,2}|Answer)[:.)] ")
_QUESTION = re.compile(r"(?:[^?.!]{1,100}[.] )?[^?.!]{6,160}\?(?= |$)")
_CLAUSE_TITLE = re.compile(r"[A-Z][^.:!?]{1,90}?(?:[.:]| [-–—])(?= [^a-z])")


@dataclass
class _Heading:
    text: str
    rank: tuple[float, ...]  # lower is further out
    source: Block
    used: bool = False


def outlined(parts: list[Part]) -> Iterator[Block]:
    blocks: list[Block] = []
    for part in without_contents(list(with_typed_tables(parts))):
        blocks.extend(rows_of(part) if isinstance(part, Table) else [part])
    above: list[_Heading] = []
    last_item = ""
    for at, block in enumerate(blocks):
        _mark_item(block)
        if above and above[-1].rank[0] == QUESTION and (answer := _ANSWERED.match(block.text)):
            block = _after(block, answer.end())
        heading, rest = _divided(block, next((each for each in blocks[at + 1 : at + 2] if each.text), None))
        if number := NUMBER.match(block.text):
            # The next clause ends the one before, even if it has no title of its own.
            ended = [at for at, outer in enumerate(above) if _is_next(outer.source.text, number[0])]
            while ended and not _is_next(last_item, number[0]) and len(above) > ended[-1]:
                yield from _closed(above)
            last_item = "" if heading else block.text
        if heading:
            while above and (above[-1].rank >= heading.rank or above[-1].text[-1:] == heading.text[-1:] == "?"):
                yield from _closed(above)
            for outer in above:
                outer.used = True
            if at > 2 or above or has_figure(heading.text[:1]) or not listed("title").search(heading.text):
                above.append(heading)
        if rest:
            for outer in above:
                outer.used = True
            yield replace(rest, heading=(*(outer.text for outer in above), *(rest.heading or _label(rest))))
    while above:
        yield from _closed(above)


def _is_next(earlier: str, number: str) -> bool:
    """Whether a number such as "5." or "c)" comes straight after the one that opens an earlier text."""
    before = NUMBER.match(earlier)
    counter = _COUNTER.search(before[0]) if before else None
    if not before or not counter:
        return False
    following = str(int(counter[0]) + 1) if counter[0].isdecimal() else chr(ord(counter[0]) + 1)
    return number == before[0][: counter.start()] + following + before[0][counter.end() :]


def _closed(above: list[_Heading]) -> Iterator[Block]:
    """What looked like a heading but had nothing under it was a statement, such as "NO GLASS AT THE POOL"."""
    last = above.pop()
    if not last.used and (above or len(last.text.split()) > 2) and not last.text.endswith("?"):
        yield replace(last.source, role="line", level=0, heading=tuple(outer.text for outer in above))


def _mark_item(block: Block) -> None:
    if block.role not in ("text", "item"):
        return
    if bullet := BULLET.match(block.text):
        block.text, block.bold, block.role = block.text[bullet.end() :], max(0, block.bold - bullet.end()), "item"
    elif number := NUMBER.match(block.text):
        block.role, block.level = "item", block.level + number[0].islower()


def _after(block: Block, start: int) -> Block:
    text = block.text[start:].lstrip(" .:–—")
    return replace(block, text=text, role="text", level=0, bold=max(0, block.bold - len(block.text) + len(text)))


def _divided(block: Block, following: Block | None) -> tuple[_Heading | None, Block | None]:
    """The heading that a block is or opens with, and what is left of the block."""
    if block.role in ("row", "quotation"):
        return None, block
    text = unnumbered(block.text)
    number = block.text[: len(block.text) - len(text)]
    if asked := _ASKED.match(text):
        text = text[asked.end() :]
    start = len(block.text) - len(text)
    depth = len(re.findall(r"\d+", number)) + 3 * number.islower() or (0.5 if number else 3)

    rank: tuple[float, ...]
    if _is_heading(block, text, following):
        rank = (UNMARKED, -round(max(block.size, 1), 1), not text.isupper(), depth, block.bold == 0)
        return _Heading(text.rstrip(" :."), (block.level,) if block.role == "heading" else rank, block), None
    question = _QUESTION.match(text)
    if question and (block.role != "item" or number or block.bold or asked) and (following or question[0] != text):
        rest = _after(block, start + question.end())
        if answer := _ANSWERED.match(rest.text):
            rest = _after(rest, answer.end())
        marked = block.role == "heading"
        return _Heading(question[0], (block.level if marked else QUESTION,), block), rest if rest.text else None
    if title := _run_in(block, text, start):
        rest = _after(block, start + len(title))
        rank = (UNMARKED, -1, not text[: len(title)].isupper(), depth, False) if number else (RUN_IN,)
        # "Late fee: $50" says nothing without its first words.
        whole = replace(block, text=text, role="text", bold=0, level=0)
        return _Heading(title.rstrip(" .:-–—"), rank, block), rest if _is_sentence(rest.text) else whole
    return None, replace(block, role="text", level=0) if block.role == "heading" else block


def _is_sentence(text: str) -> bool:
    return text[:1].isupper() and len(text.split()) > 4 and not listed("points_back").match(text)


def _is_heading(block: Block, text: str, following: Block | None) -> bool:
    words = text.split()
    if not any(map(str.isalpha, text)) or _FIGURE.search(text) or "__" in text or _is_alert(text):
        return False
    if block.role == "heading":
        return len(words) <= 2 * MOST_WORDS and not (text.endswith(".") and len(words) > 5)
    if text.endswith("?"):
        return block.size >= LARGE and len(words) <= 2 * MOST_WORDS
    if len(words) > MOST_WORDS or listed("rule").search(text) or is_unfinished(text) or text.endswith((",", ";")):
        return False
    numbered = bool(NUMBER.match(block.text))
    if ends_sentence(text) and (
        (len(words) > 4 and not (numbered and _is_titled(text) and not text.isupper()))
        or text.lower().startswith("no ")
    ):
        return False
    if block.size >= LARGE:
        return True
    goes_deeper = following is not None and (following.role != "item" or following.level > block.level)
    if block.role == "item" and not numbered and not goes_deeper:
        return False
    if block.bold >= len(block.text.rstrip(":.")) or (text.isupper() and len(text) > 3):
        return block.role != "item" or numbered or block.bold > 0
    if (
        following is None
        or (ends_sentence(text) and not numbered)
        or has_figure(text)
        or LABEL.match(text)
        or text.endswith(":")
    ):
        return False
    # With nothing to set it off, a heading is a few words above a sentence, a list or a table.
    body = ends_sentence(following.text) or following.text.endswith(":") or following.role != "text"
    body = body or bool(BULLET.match(following.text))
    if block.role == "item":
        below = NUMBER.match(following.text)
        beside = following.role == "item" or (below and below[0].count(".") < 2 and below[0].strip()[-1] in ".)")
        return numbered and _is_titled(text) and body and not (beside and not (below and below[0].islower()))
    return (
        body and text[0].isupper() and (len(words) <= 3 or (len(words) <= 6 and _is_titled(text))) and "," not in text
    )


def _is_titled(text: str) -> bool:
    words = (word for word in text.split() if len(word) > 3 and not listed("unfinished").fullmatch(word))
    return not any(word[0].islower() for word in words)


def _is_alert(text: str) -> bool:
    text = text.strip(" :.!-–—")
    return bool(listed("alert").fullmatch(text) or listed("exception").fullmatch(text))


def _run_in(block: Block, text: str, start: int) -> str:
    """The title that opens a paragraph or a numbered clause, and also heads the paragraphs after it."""
    if block.role == "item" and not start:
        return ""
    bold = block.text[start : block.bold].rstrip()
    after = text[len(bold) :]
    found = _CLAUSE_TITLE.match(text)
    if (
        bold
        and after
        and (bold.endswith(".") or after.startswith(". ") or (start and not after.lstrip()[:1].islower()))
    ):
        title = bold
    elif found and (found[0].isupper() or (start and _is_titled(found[0]) and len(found[0].split()) <= 12)):
        title = found[0]
    else:
        return ""
    plain = not (_FIGURE.search(title) or _is_alert(title) or listed("rule").search(title))
    says_no = title.lower().startswith("no ")
    return title if plain and not says_no and len(title) > 3 and len(title.split()) <= (12 if start else 7) else ""


def _label(block: Block) -> tuple[str, ...]:
    """The words before the colon in "Parking: $50 a month", which head that paragraph alone."""
    text = unnumbered(block.text)
    bold = block.text[len(block.text) - len(text) : block.bold].strip()
    after = text[len(bold) :].lstrip()
    if found := LABEL.match(text):
        label = found[1]
    elif bold and after and (after[0].isupper() or after[0] in "-–—" or bold[-1] in ".-–—"):
        label = bold.rstrip(" .-–—")
    else:
        return ()
    unfit = len(label.split()) > 4 or _FIGURE.search(label) or _is_alert(label) or listed("detail").match(label)
    return () if unfit or block.role != "text" or listed("unfinished").search(label.split()[-1]) else (label,)
